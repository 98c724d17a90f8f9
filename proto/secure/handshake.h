/* The order of the Noise messages on a new connection. It takes and gives bytes, and knows nothing
 * of peers or time. */
#pragma once

#include "proto/secure/link_seal.h"

typedef enum {
    HANDSHAKE_AWAITS_FIRST,
    HANDSHAKE_OWES_SECOND, /* the costly step, which a room may put off */
    HANDSHAKE_AWAITS_SECOND,
    HANDSHAKE_AWAITS_THIRD,
    HANDSHAKE_DONE,
    HANDSHAKE_FORGED,
    HANDSHAKE_WRONG_KEY,
} handshake_step;

typedef struct {
    handshake_step step;
    bool initiator;
    noise_handshake noise;
} handshake;

/* To be sent on the control channel, unless its size is 0. */
typedef struct {
    size_t size;
    uint8_t bytes[NOISE_SECOND_BYTES];
} handshake_message;

handshake_message handshake_initiate(handshake *self, uint32_t version);
void handshake_accept(handshake *self, uint32_t version);
/* With `expected`, an initiator stops before it has shown its own key to any other. */
handshake_message handshake_receive(handshake *self, const key_pair *own,
                                    const player_key *expected, const uint8_t *data, size_t size);
handshake_message handshake_answer(handshake *self, const key_pair *own); /* the second message */

/* Proven once the step is HANDSHAKE_DONE or HANDSHAKE_WRONG_KEY. */
player_key handshake_remote_key(const handshake *self);
/* Gives the keys of a handshake that is done, and wipes its secrets. */
void handshake_finish(handshake *self, link_seal *seal);
