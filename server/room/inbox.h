/* What clients send: it is decoded, held to its rate limit, and passed to the part that acts on it.
 * A client that sends anything malformed is dismissed. */
#pragma once

#include "server/room/admin/requests.h"
#include "server/room/witness/witness_rounds.h"

typedef struct inbox inbox;

/* All borrowed. */
typedef struct {
    const world *world;
    link_hub *link;
    level_server *level_server;
    command_queue *commands;
    input_table *inputs;
    send_schedule *schedule;
    announcer *announcer;
    roster *roster;
    admission *admission;
    seats *seats;
    const moderation *moderation;
    requests *requests;
    room_facts *facts;
    witness_rounds *witnessing;
} inbox_config;

inbox *inbox_create(const inbox_config *config);
void inbox_destroy(inbox *self);

/* Takes what has arrived, until the next frame has as many commands as it can hold. */
void inbox_receive(inbox *self, uint64_t now_ns);
/* Passes the world's EVENT_REFUSED on to the device that asked. */
void inbox_report_refusal(inbox *self, const room_event *refused);
uint64_t inbox_dropped_count(const inbox *self); /* messages that were over a rate limit */
