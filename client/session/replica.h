/* What the room has said of itself on the control channel: its setup, who is there, each table's
 * summary, the games of the tables that are followed, and events. */
#pragma once

#include "proto/messages/message.h"

typedef struct replica replica;

typedef enum {
    REPLICA_FULL,
    REPLICA_DELAYED, /* games and events wait until the picture reaches their tick */
    REPLICA_LIGHT,   /* keeps no other player, and few events */
} replica_kind;

replica *replica_create(replica_kind kind, client_role role);
void replica_destroy(replica *self);

/* Ignores a message that is not of the room's state. False if it cannot follow what came before. */
bool replica_take(replica *self, const room_message *message);
void replica_add_event(replica *self, const room_event *event);
void replica_set_watch(replica *self, watch_message watch);

/* The tick that is drawn now. With none, nothing waits. */
void replica_show_until(replica *self, bool drawing, double tick);
bool replica_next_event(replica *self, room_event *event);

const welcome_message *replica_welcome(const replica *self); /* kept up to date */
const setup_message *replica_setup(const replica *self);     /* NULL before the first */
const room_info *replica_info(const replica *self);
const room_health *replica_health(const replica *self);
const table_layout *replica_layout(const replica *self);
const table_summary *replica_summaries(const replica *self); /* by table */
/* Rises with whatever may have changed the evening's results. */
uint32_t replica_results_revision(const replica *self);
const roster_entry *replica_roster(const replica *self, uint32_t *slot_count);

watch_message replica_watch(const replica *self);
uint8_t replica_own_table(const replica *self); /* or TABLE_NONE */
uint8_t
replica_viewed_table(const replica *self); /* the one watched, else its own, else the first */
bool replica_follows(const replica *self, uint8_t table);
/* These two are NULL until the room has sent that table's game. */
const game_state *replica_latest_game(const replica *self, uint8_t table);
const game_state *replica_shown_game(const replica *self, uint8_t table);
