/* Clients take turns to be sent their snapshot and their reliable messages, so that every tick has
 * the same share of the work. */
#pragma once

#include "server/room/input/input_table.h"
#include "server/room/replication/broadcast.h"
#include "server/room/replication/dice_sender.h"
#include "server/sim/world.h"

typedef struct send_schedule send_schedule;

/* All borrowed. */
typedef struct {
    const world *world;
    link_hub *link;
    broadcast *broadcast;
    const input_table *inputs;
} send_schedule_config;

typedef struct {
    uint64_t snapshots_sent;
    float loss, round_trip_s; /* means over the players and spectators */
} send_stats;

send_schedule *send_schedule_create(const send_schedule_config *config);
void send_schedule_destroy(send_schedule *self);

/* `slot` is SLOT_NONE unless a player. Removing a peer that was never added does nothing. */
void send_schedule_add(send_schedule *self, peer_id peer, const protocol_codec *codec,
                       client_role role, uint16_t slot);
void send_schedule_remove(send_schedule *self, peer_id peer);

/* Snapshots run from when a client has the level until the level changes. */
void send_schedule_start_snapshots(send_schedule *self, peer_id peer, v3 viewpoint);
void send_schedule_stop_all_snapshots(send_schedule *self);
bool send_schedule_has_snapshots(const send_schedule *self, peer_id peer);
void send_schedule_set_focus(send_schedule *self, peer_id peer, table_focus focus);
/* Takes the packet's acknowledgements and viewpoint. */
void send_schedule_acknowledge(send_schedule *self, peer_id peer, const input_packet *packet);

/* Call after each step, with its events. */
void send_schedule_step(send_schedule *self, const view_setup *setup, world_events events);
send_stats send_schedule_statistics(const send_schedule *self);
