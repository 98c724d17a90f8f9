/* The room's part in a witnessed throw; common/witness/witness.h gives the scheme. For each throw
 * that the world announces, it challenges the table, gathers the shares, and releases the dice. */
#pragma once

#include "server/room/roster/roster.h"
#include "server/sim/throw_source.h"

typedef struct witness_rounds witness_rounds;

/* Pointers are borrowed. */
typedef struct {
    const world *world;
    const roster *roster;
    const announcer *announcer;
    broadcast *broadcast;
    command_queue *commands;
    throw_source throws;
    bool predictable;
} witness_rounds_config;

/* A throw that was announced before a restart is void, since its shares may be known. */
witness_rounds *witness_rounds_create(const witness_rounds_config *config);
void witness_rounds_destroy(witness_rounds *self);

/* Both are for a player. A commitment lasts for one challenge, and no longer than its connection.
 */
void witness_rounds_commit(witness_rounds *self, const member *from,
                           const witness_commitment *commitment);
void witness_rounds_reveal(witness_rounds *self, const member *from, const reveal_message *reveal);

/* Call after each step, once the roster and the games have been announced. */
void witness_rounds_challenge(witness_rounds *self);
/* Call before each step, once messages have been received. */
void witness_rounds_release(witness_rounds *self);
