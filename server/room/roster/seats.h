/* What the room adds to the world's seats: guests with no device, who follow their owner to a
 * table; codes that move a seat to another device; and throws for players who are long away. */
#pragma once

#include "server/room/roster/admission.h"

enum { SEAT_SECRET_BYTES = 32 };

typedef struct seats seats;

/* Pointers are borrowed. */
typedef struct {
    const world *world;
    roster *roster;
    admission *admission;
    auth *auth;
    command_queue *commands;
    /* Codes and guests' keys derive from it, so they outlast a restart. NULL draws one. */
    const uint8_t *secret;
} seats_config;

seats *seats_create(const seats_config *config);
void seats_destroy(seats *self);

/* The same owner and name give the same key, so a guest who is added again has their prizes. */
answer_code seats_add_guest(seats *self, uint16_t owner, const char *name, player_look look,
                            uint16_t *slot);
/* For a player who has just joined: brings back the guests who left with them in mid-game. */
void seats_restore_guests(seats *self, uint16_t owner);

void seats_code_of(const seats *self, const player_key *key, char code[SEAT_CODE_BYTES]);
/* Finds whose code was typed. A wrong one counts against the address. */
answer_code seats_find_code(seats *self, const char *typed, net_host host, uint64_t now_ns,
                            player_key *holder);

/* Call before each step, with the frame complete. */
void seats_note_frame(seats *self);
/* Call after each step, once the roster has adopted it. */
void seats_step(seats *self, world_events events);
