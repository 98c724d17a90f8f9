/* A session's link to its room: whom to trust there, the hello, and when to dial again. */
#pragma once

#include "client/session/session_config.h"
#include "client/session/session_status.h"
#include "proto/messages/message.h"

typedef struct connection connection;

typedef enum {
    CONNECTION_WAITING, /* to dial again */
    CONNECTION_DIALING,
    CONNECTION_GREETING, /* hello is sent, and the room's greeting has not ended */
    CONNECTION_ADMITTED,
    CONNECTION_FAILED,
} connection_phase;

/* Borrows the config's transport and storage. A failure shows in the phase. */
connection *connection_create(const session_config *config, uint64_t now_ns);
void connection_destroy(connection *self);

/* Each update: poll until it is false, send, and then flush. It yields only LINK_MESSAGE. */
bool connection_poll(connection *self, uint64_t now_ns, link_event *message);
bool connection_say(connection *self, const client_message *message);
void connection_send_state(connection *self, const uint8_t *data, size_t size);
void connection_flush(connection *self);

void connection_admit(connection *self);   /* the greeting has ended */
void connection_recover(connection *self); /* the session is live, so any outage is over */
/* Dials again, if that is worth it for this reason. */
void connection_hang_up(connection *self, close_reason reason);
void connection_fail(connection *self, session_failure failure, const error_info *why);
void connection_hurry(connection *self, uint64_t now_ns); /* ends a wait to dial again */

connection_phase connection_get_phase(const connection *self);
bool connection_in_outage(const connection *self);
/* FAILURE_NONE unless it has failed, or it is dialling a room that closed. */
session_failure connection_failure(const connection *self, error_info *why);
const player_key *connection_own_key(const connection *self);
const player_key *connection_room_key(const connection *self);
uint32_t connection_protocol(const connection *self);
transfer_route connection_route(const connection *self);
peer_stats connection_path(const connection *self); /* zero unless admitted */
/* Fills in the traffic, the reconnections and the kind of transport. */
void connection_statistics(const connection *self, session_stats *stats);
