#include "client/session/live/snapshot_stream.h"

#include "client/session/live/baselines.h"
#include "client/session/live/room_clocks.h"
#include "client/session/live/tick_clock.h"
#include "common/base/memory.h"
#include "proto/messages/codec.h"

#include <stdlib.h>

enum { CATCH_UP_TICKS_MAX = 30 };

#define LOSS_SMOOTHING 0.05f
#define CORRECTION_NOTICED_M 0.01f
#define FIRST_SILENCE_S 20.0f
#define SILENCE_S 4.0f
#define UPDATE_GAP_S_MOST 0.25f /* of a longer one, the rest was not spent listening */

/* All that starts afresh with each connection and each epoch. */
typedef struct {
    bool started;
    baselines baselines;
    uint32_t tick, period_ticks; /* of the newest snapshot */
    room_clocks clocks;
    float silence_s;
    uint64_t woke_ns; /* 0 once the room has answered something that was sent since */
    uint32_t sampled_tick, sent_tick;
    uint64_t sent_ns;
    input_log inputs;
    bool has_own_pose;
    player_pose own_pose;
} stream_run;

struct snapshot_stream {
    connection *room;
    replica *state;
    picture_builder *pictures;
    stream_run run;
    uint64_t updated_ns;

    character_input input;
    bool has_input, jump_waiting;
    bool has_viewpoint;
    v3 viewpoint;

    float loss;
    uint64_t snapshots, ticks_predicted, corrections;
};

snapshot_stream *snapshot_stream_create(connection *room, replica *state, picture_builder *pictures)
{
    snapshot_stream *self = memory_zeroed(1, sizeof *self);
    self->room = room;
    self->state = state;
    self->pictures = pictures;
    return self;
}

void snapshot_stream_destroy(snapshot_stream *self)
{
    baselines_free(&self->run.baselines);
    free(self);
}

static uint32_t epoch_of(const snapshot_stream *self)
{
    return replica_setup(self->state)->view.epoch;
}

static uint16_t own_slot(const snapshot_stream *self)
{
    return replica_welcome(self->state)->slot;
}

void snapshot_stream_stop(snapshot_stream *self)
{
    baselines_free(&self->run.baselines);
    self->run = (stream_run){0};
    self->jump_waiting = false;
}

void snapshot_stream_start(snapshot_stream *self)
{
    snapshot_stream_stop(self);
    self->run.started = true;
    connection_say(self->room, &(client_message){.kind = SAYS_READY, .epoch = epoch_of(self)});
}

bool snapshot_stream_started(const snapshot_stream *self)
{
    return self->run.started;
}

bool snapshot_stream_live(const snapshot_stream *self)
{
    return self->run.clocks.running;
}

void snapshot_stream_set_input(snapshot_stream *self, character_input input)
{
    self->jump_waiting |= (input.buttons & BUTTON_JUMP) != 0;
    self->has_input = true;
    self->input = input;
    self->input.buttons &= BUTTONS_ALL & ~BUTTON_JUMP;
    self->input.throttle = MIN(input.throttle, THROTTLE_FULL);
}

void snapshot_stream_set_viewpoint(snapshot_stream *self, v3 place)
{
    self->has_viewpoint = v3_within(place, VIEWPOINT_REACH_M);
    self->viewpoint = self->has_viewpoint ? place : (v3){0};
}

bool snapshot_stream_own_pose(const snapshot_stream *self, player_pose *pose)
{
    *pose = self->run.own_pose;
    return snapshot_stream_live(self) && pose->flags & POSE_PRESENT;
}

static void take_impacts(snapshot_stream *self, const snapshot_head *head)
{
    for (const snapshot_table *at = head->tables; at < head->tables + head->table_count; at++)
        for (uint8_t i = at->impact_count; i-- > 0;)
            replica_add_event(self->state,
                              &(room_event){.tick = head->tick - at->impacts[i].age_ticks,
                                            .kind = EVENT_IMPACT,
                                            .table = at->table,
                                            .slot = SLOT_NONE,
                                            .impact = at->impacts[i].impact});
}

/* Returns whether the world has put the avatar somewhere. */
static bool take_own_pose(snapshot_stream *self, const player_pose *pose)
{
    stream_run *run = &self->run;
    bool teleported = run->own_pose.teleports != pose->teleports;
    if (teleported && run->has_own_pose)
        self->input.facing = pose->facing;
    run->has_own_pose = true;
    run->own_pose = *pose;
    return teleported;
}

static bool take_players(snapshot_stream *self, const snapshot *packet, bool newest)
{
    bool teleported = false;
    for (uint32_t i = 0; i < packet->player_count; i++) {
        const snapshot_player *player = &packet->players[i];
        bool own = player->slot == own_slot(self);
        if (!own && !self->pictures)
            continue;
        player_pose pose = baselines_resolve(&self->run.baselines, &packet->head, player,
                                             self->pictures ? player->slot : 0);
        if (own && newest)
            teleported = take_own_pose(self, &pose);
        if (self->pictures)
            picture_builder_add_pose(self->pictures, &packet->head, player->slot, &pose);
    }
    return teleported;
}

/* The share of the 32 before the newest that never came, once there have been so many. */
static void measure_loss(snapshot_stream *self)
{
    if (self->run.clocks.down.samples < 32)
        return;
    float missing = (float)__builtin_popcount(~self->run.baselines.acks.earlier >> 4) / 28;
    self->loss = lerp_f(self->loss, missing, LOSS_SMOOTHING);
}

static void take_newest_head(snapshot_stream *self, const snapshot_head *head, bool teleported,
                             uint64_t now_ns)
{
    stream_run *run = &self->run;
    /* What waited in a socket while the device slept is no sign of life. */
    if (head->echo.present &&
        room_clocks_age_ns(head->echo.sent_ms, now_ns) <= now_ns - run->woke_ns)
        run->woke_ns = 0;
    if (!run->woke_ns)
        run->silence_s = 0;
    run->tick = head->tick;
    run->period_ticks = head->period_ticks;
    room_clocks_take_echo(&run->clocks, head, now_ns);
    measure_loss(self);
    if (head->own.present)
        input_log_acknowledge(&run->inputs, head->tick + (uint32_t)head->own.inputs_ahead);
    if (self->pictures)
        self->corrections += picture_builder_add_head(self->pictures, head, &run->inputs,
                                                      teleported) > CORRECTION_NOTICED_M;
}

bool snapshot_stream_take(snapshot_stream *self, const uint8_t *data, size_t size, uint64_t now_ns)
{
    if (!self->run.started)
        return true;
    snapshot packet;
    wire w = wire_reader(data, size);
    const protocol_codec *codec = protocol_codec_for(connection_protocol(self->room));
    if (!snapshot_serialize(&w, &packet, codec->snapshot_head_serialize))
        return false;
    if (packet.head.epoch != (uint8_t)epoch_of(self))
        return true;
    snapshot_standing standing = baselines_take(&self->run.baselines, &packet);
    if (standing == SNAPSHOT_USELESS)
        return true;

    self->snapshots++;
    bool teleported = take_players(self, &packet, standing == SNAPSHOT_NEWEST);
    take_impacts(self, &packet.head);
    if (standing == SNAPSHOT_NEWEST)
        take_newest_head(self, &packet.head, teleported, now_ns);
    return true;
}

/* A press goes on the newest tick, which has the best chance of being in time. */
static void sample_inputs(snapshot_stream *self, uint64_t now_ns)
{
    stream_run *run = &self->run;
    double latest = fmin((double)run->tick + INPUT_LEAD_TICKS_MAX, UINT32_MAX);
    uint32_t due = (uint32_t)fmin(fmax(room_clocks_input(&run->clocks, now_ns), 1), latest);
    if (due > run->sampled_tick && due - run->sampled_tick > CATCH_UP_TICKS_MAX)
        run->sampled_tick = due - 1;
    while (run->sampled_tick < due) {
        character_input input =
            self->has_input ? self->input : (character_input){.facing = run->own_pose.facing};
        if (++run->sampled_tick == due && self->jump_waiting) {
            input.buttons |= BUTTON_JUMP;
            self->jump_waiting = false;
        }
        if (own_slot(self) != SLOT_NONE)
            input_log_add(&run->inputs, run->sampled_tick, input);
    }
    if (self->pictures)
        self->ticks_predicted += picture_builder_predict(self->pictures, &run->inputs);
}

static void send_inputs(snapshot_stream *self, uint64_t now_ns)
{
    stream_run *run = &self->run;
    input_packet packet = {.epoch = (uint8_t)epoch_of(self),
                           .sent_ms = room_clocks_stamp(now_ns),
                           .acks = run->baselines.acks,
                           .has_viewpoint = self->has_viewpoint && own_slot(self) == SLOT_NONE,
                           .viewpoint_m = {round_to_int(self->viewpoint.x),
                                           round_to_int(self->viewpoint.y),
                                           round_to_int(self->viewpoint.z)}};
    uint8_t bytes[INPUT_PACKET_BYTES_MAX];
    connection_send_state(self->room, bytes, input_log_write(&run->inputs, &packet, bytes));
    run->sent_tick = run->sampled_tick;
    run->sent_ns = now_ns;
}

static float silence_limit_s(const snapshot_stream *self)
{
    return snapshot_stream_live(self) ? SILENCE_S : FIRST_SILENCE_S;
}

void snapshot_stream_wake(snapshot_stream *self, uint64_t now_ns)
{
    if (!snapshot_stream_live(self))
        return;
    self->run.woke_ns = now_ns;
    self->run.silence_s = max_f(self->run.silence_s, SILENCE_S - 1);
}

bool snapshot_stream_update(snapshot_stream *self, uint64_t now_ns)
{
    stream_run *run = &self->run;
    if (run->silence_s > silence_limit_s(self))
        return false;
    run->silence_s += min_f((float)(now_ns - self->updated_ns) / SECOND_NS, UPDATE_GAP_S_MOST);
    self->updated_ns = now_ns;
    if (!run->baselines.any)
        return true;
    room_clocks_time_snapshot(&run->clocks, run->tick, run->period_ticks, now_ns);
    if (run->clocks.running)
        sample_inputs(self, now_ns);
    /* Acknowledgements must go on while the input clock stands still. */
    if (run->sampled_tick - run->sent_tick >= run->period_ticks ||
        ticks_of_ns(now_ns - run->sent_ns) > run->period_ticks + 1.5)
        send_inputs(self, now_ns);
    return true;
}

picture_time snapshot_stream_time(snapshot_stream *self, uint64_t now_ns)
{
    room_clocks *clocks = &self->run.clocks;
    return (picture_time){now_ns, room_clocks_view(clocks, now_ns),
                          clocks->input_tick + ticks_of_ns(now_ns - clocks->input_ns)};
}

uint32_t snapshot_stream_tick(const snapshot_stream *self)
{
    return self->run.tick;
}

void snapshot_stream_statistics(const snapshot_stream *self, session_stats *stats)
{
    const room_clocks *clocks = &self->run.clocks;
    stats->round_trip_s = clocks->round_trip_s;
    stats->delay_s = clocks->down.margin * TICK_S;
    stats->input_tick = clocks->input_tick;
    stats->view_tick = clocks->view_tick;
    stats->loss = self->loss;
    stats->snapshots = self->snapshots;
    stats->ticks_predicted = self->ticks_predicted;
    stats->corrections = self->corrections;
}
