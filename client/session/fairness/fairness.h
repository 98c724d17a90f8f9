/* A client's part in fair throws: it witnesses them, checks them, and computes each game's code. */
#pragma once

#include "client/session/connection.h"
#include "client/session/fairness/throw_check.h"
#include "client/session/replica.h"
#include "common/witness/game_code.h"

typedef struct fairness fairness;

/* Borrows both. One that does not `check` still witnesses. */
fairness *fairness_create(connection *room, const replica *state, bool checks);
void fairness_destroy(fairness *self);

/* For each message, after the replica has taken it. */
void fairness_take(fairness *self, const room_message *message, uint64_t now_ns);
void fairness_set_level(fairness *self, loaded_level *arena); /* borrows it; may be NULL */
void fairness_end_packet(fairness *self);
void fairness_wake(fairness *self, uint64_t now_ns); /* the device has not been listening */
void fairness_disconnect(fairness *self, uint64_t now_ns);

const throw_check *fairness_check_at(const fairness *self, uint32_t index);
bool fairness_next_alarm(fairness *self, throw_check *check);
bool fairness_game_code(const fairness *self, uint8_t table, game_code *code);
