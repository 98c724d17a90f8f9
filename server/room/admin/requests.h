/* Carries out each kind of request, and sees that it is answered once. */
#pragma once

#include "server/room/admin/exports.h"
#include "server/room/admin/orders.h"
#include "server/room/room_facts.h"
#include "server/room/roster/seats.h"

typedef struct requests requests;

/* Pointers are borrowed. */
typedef struct {
    const world *world;
    const link_hub *link;
    roster *roster;
    seats *seats;
    auth *auth;
    moderation *moderation;
    orders *orders;
    exports *exports;
    announcer *announcer;
    broadcast *broadcast;
    room_facts *facts;
    const char *data_dir; /* may be NULL */
    bool synchronous;
} requests_config;

typedef struct {
    uint32_t password_changes;
    bool close_wanted;
} requests_outcome;

requests *requests_create(const requests_config *config);
void requests_destroy(requests *self); /* waits for the disk */

/* The asker may be gone afterwards: administrators can kick themselves. */
void requests_handle(requests *self, const member *asker, const request_message *request,
                     uint64_t now_ns);
/* The player takes over the seat of `holder`, if that is the `verdict` of seats_find_code. */
void requests_claim_seat(requests *self, const member *asker, answer_code verdict,
                         const player_key *holder, reply out);
/* Each tick: answers those whose change has been saved. */
void requests_step(requests *self);
requests_outcome requests_get_outcome(const requests *self);
