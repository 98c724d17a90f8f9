#include "server/room/replication/send_schedule.h"

#include "common/base/memory.h"
#include "server/room/replication/snapshot_sender.h"

#include <assert.h>
#include <stdlib.h>

enum { CROWD_PLAYERS = 256, CROWD_MESSAGE_TURNS = 5 };

typedef struct {
    bool present, has_snapshots;
    uint16_t slot;
    table_focus focus;
    const protocol_codec *codec;
    v3 viewpoint;            /* a spectator's */
    snapshot_sender *sender; /* NULL for a console */
    /* The newest acknowledgements are held until the sender's turn, which saves a cache miss. */
    bool has_acks;
    snapshot_acks acks;
} recipient;

struct send_schedule {
    send_schedule_config uses;
    recipient *recipients; /* by peer */
    uint32_t peer_end;     /* none from here on */
    uint32_t player_count, sender_count;
    view_snapshot view;
    snapshot_history history;
    uint64_t snapshots_sent;
};

send_schedule *send_schedule_create(const send_schedule_config *config)
{
    send_schedule *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    self->recipients = memory_zeroed(link_capacity(config->link), sizeof *self->recipients);
    snapshot_history_init(&self->history, world_settings(config->world)->players_max);
    return self;
}

void send_schedule_destroy(send_schedule *self)
{
    for (peer_id peer = 0; peer < self->peer_end; peer++)
        send_schedule_remove(self, peer);
    snapshot_history_free(&self->history);
    free(self->recipients);
    free(self);
}

void send_schedule_add(send_schedule *self, peer_id peer, const protocol_codec *codec,
                       client_role role, uint16_t slot)
{
    recipient *to = &self->recipients[peer];
    assert(!to->present && (slot != SLOT_NONE) == (role == ROLE_PLAYER));
    *to = (recipient){.present = true, .slot = slot, .codec = codec};
    if (role != ROLE_CONSOLE)
        to->sender = snapshot_sender_create(world_settings(self->uses.world)->players_max);
    self->player_count += slot != SLOT_NONE;
    self->sender_count += to->sender != NULL;
    self->peer_end = MAX(self->peer_end, peer + 1);
}

void send_schedule_remove(send_schedule *self, peer_id peer)
{
    recipient *to = &self->recipients[peer];
    if (!to->present)
        return;
    self->player_count -= to->slot != SLOT_NONE;
    self->sender_count -= to->sender != NULL;
    snapshot_sender_destroy(to->sender);
    *to = (recipient){0};
}

void send_schedule_start_snapshots(send_schedule *self, peer_id peer, v3 viewpoint)
{
    recipient *to = &self->recipients[peer];
    assert(to->sender);
    to->has_snapshots = true;
    to->has_acks = false;
    to->viewpoint = viewpoint;
    snapshot_sender_forget(to->sender);
}

void send_schedule_stop_all_snapshots(send_schedule *self)
{
    for (peer_id peer = 0; peer < self->peer_end; peer++)
        self->recipients[peer].has_snapshots = false;
}

bool send_schedule_has_snapshots(const send_schedule *self, peer_id peer)
{
    return self->recipients[peer].has_snapshots;
}

void send_schedule_set_focus(send_schedule *self, peer_id peer, table_focus focus)
{
    self->recipients[peer].focus = focus;
}

static void pass_on_acks(recipient *to)
{
    if (to->has_acks)
        snapshot_sender_acknowledge(to->sender, to->acks);
    to->has_acks = false;
}

void send_schedule_acknowledge(send_schedule *self, peer_id peer, const input_packet *packet)
{
    recipient *to = &self->recipients[peer];
    assert(to->has_snapshots);
    pass_on_acks(to);
    to->acks = packet->acks;
    to->has_acks = true;
    const int32_t *metres = packet->viewpoint_m;
    if (packet->has_viewpoint)
        to->viewpoint = (v3){(float)metres[0], (float)metres[1], (float)metres[2]};
}

/* `turn` comes with what all clients share. */
static void send_snapshot(send_schedule *self, peer_id peer, snapshot_sender_turn turn)
{
    recipient *to = &self->recipients[peer];
    pass_on_acks(to);
    const input_buffer *inputs = input_table_buffer(self->uses.inputs, peer);
    turn.echo = input_buffer_echo(inputs, self->history.tick);
    turn.head_serialize = to->codec->snapshot_head_serialize;
    turn.focus = to->focus;
    turn.viewpoint = to->viewpoint;
    world_player player;
    if (to->slot != SLOT_NONE && world_get_player(self->uses.world, to->slot, &player)) {
        turn.own = player.character;
        turn.viewpoint = character_feet(player.character);
        turn.slot = to->slot;
        turn.latest_input_tick = inputs->latest_tick;
    }
    uint8_t packet[SNAPSHOT_SENDER_BUFFER_BYTES];
    size_t size = snapshot_sender_write(to->sender, &self->history, &turn, packet);
    link_send(self->uses.link, peer, CHANNEL_STATE, packet, size);
    self->snapshots_sent++;
}

static const snapshot_sender *active_sender(const send_schedule *self, uint32_t peer)
{
    return peer < self->peer_end && self->recipients[peer].has_snapshots
               ? self->recipients[peer].sender
               : NULL;
}

/* The second step needs pointers that the first has loaded, so they run a turn apart. */
static void prefetch_turns(const send_schedule *self, peer_id peer, uint32_t stride)
{
    const snapshot_sender *second = active_sender(self, peer + 2 * stride),
                          *next = active_sender(self, peer + stride);
    if (second) {
        snapshot_sender_prefetch_head(second);
        input_buffer_prefetch_echo(input_table_buffer(self->uses.inputs, peer + 2 * stride));
    }
    if (next)
        snapshot_sender_prefetch_rest(next, &self->history);
}

static void take_turn(send_schedule *self, peer_id peer, const snapshot_sender_turn *turn)
{
    const recipient *to = &self->recipients[peer];
    /* While a crowd arrives, telling everyone at every turn would treble the room's packets. */
    uint32_t turn_number = (world_tick(self->uses.world) + peer) / turn->budget.period_ticks;
    bool urgent_only = self->player_count > CROWD_PLAYERS && turn_number % CROWD_MESSAGE_TURNS != 0;
    size_t message_bytes = broadcast_send(self->uses.broadcast, peer, urgent_only);
    if (!to->has_snapshots)
        return;
    if (message_bytes > 0)
        snapshot_sender_charge(to->sender, message_bytes + LINK_STATE_OVERHEAD_BYTES);
    send_snapshot(self, peer, *turn);
}

void send_schedule_step(send_schedule *self, const view_setup *setup, world_events events)
{
    uint32_t tick = world_tick(self->uses.world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == EVENT_IMPACT)
            snapshot_history_add_impact(&self->history, tick, events.items[i].table,
                                        events.items[i].impact);
    if (self->sender_count > 0) {
        world_snapshot(self->uses.world, &self->view);
        snapshot_history_add(&self->history, &self->view, setup->die_size_m);
    }

    snapshot_sender_turn turn = {.epoch = (uint8_t)setup->epoch,
                                 .layout = world_layout(self->uses.world)};
    turn.budget = snapshot_sender_budget_for(self->player_count, turn.layout->count);
    uint32_t period = turn.budget.period_ticks;
    for (peer_id peer = tick % period; peer < self->peer_end; peer += period) {
        prefetch_turns(self, peer, period);
        if (self->recipients[peer].present)
            take_turn(self, peer, &turn);
    }
}

send_stats send_schedule_statistics(const send_schedule *self)
{
    send_stats stats = {.snapshots_sent = self->snapshots_sent};
    float share = 1.0f / (float)MAX(self->sender_count, 1);
    for (peer_id peer = 0; peer < self->peer_end; peer++) {
        const snapshot_sender *sender = self->recipients[peer].sender;
        if (!sender)
            continue;
        float round_trip_s = (float)link_peer_stats(self->uses.link, peer).round_trip_ms / 1000;
        stats.loss += snapshot_sender_loss(sender) * share;
        stats.round_trip_s += round_trip_s * share;
    }
    return stats;
}
