/* A player's part as a witness: one secret share at a time, revealed for one challenge only. */
#pragma once

#include "proto/messages/message.h"

/* Zero has committed to nothing. */
typedef struct {
    bool committed;
    witness_share share;
    witness_commitment commitment;
    uint64_t committed_ns;
} share_keeper;

/* For each new connection. The share before is forgotten, so no later room can ask for it. */
client_message share_keeper_commit(share_keeper *self, uint64_t now_ns);
/* True, with the message to send, if the challenge names this player and its present commitment. */
bool share_keeper_reveal(share_keeper *self, const throw_challenge *challenge, uint16_t slot,
                         uint64_t now_ns, client_message *reveal);
