/* Two clocks follow the room's ticks. The input clock runs ahead of the room, by the trip there and
 * the buffer that the room asks for. The view clock runs behind the snapshots, by a margin measured
 * here. Both are set from time stamps rather than from how full a buffer is, so neither hunts. */
#include "client/session/session_internal.h"

#include "client/session/live/tick_clock.h"
#include "common/base/memory.h"

enum { CATCH_UP_TICKS_MAX = 30, SPAN_PERIODS_MAX = 4 };

#define LEAP_TICKS 30.0
#define SMOOTHING 0.05f
#define CORRECTION_NOTICED_M 0.01f

void stream_begin(session *s)
{
    baselines_free(&s->stream.baselines);
    s->stream = (stream){.heard_ns = s->now_ns};
    s->jump_waiting = false;
    if (s->display)
        display_begin(s);
}

void session_set_input(session *s, character_input input)
{
    s->jump_waiting |= (input.buttons & BUTTON_JUMP) != 0;
    s->has_input = true;
    s->input = input;
    s->input.buttons &= BUTTONS_ALL & ~BUTTON_JUMP;
    s->input.throttle = MIN(input.throttle, THROTTLE_FULL);
}

void session_set_viewpoint(session *s, v3 place)
{
    s->has_viewpoint = s->hello.role == ROLE_SPECTATOR && v3_within(place, VIEWPOINT_REACH_M);
    s->viewpoint = place;
}

bool session_own_pose(const session *s, player_pose *pose)
{
    *pose = s->stream.own_pose;
    return s->phase == PHASE_LIVE && pose->flags & POSE_PRESENT;
}

static uint16_t stamp_ms(uint64_t now_ns)
{
    return (uint16_t)(now_ns / MILLISECOND_NS);
}

/* One tick more than the room asks, since an input is sampled up to a tick before it is sent. */
static double input_clock_target(const stream *flow, uint64_t now_ns)
{
    return ticks_of_ns(now_ns) + flow->up.transit + flow->buffer_ticks + 1;
}

static double view_clock_target(const stream *flow, uint64_t now_ns)
{
    return ticks_of_ns(now_ns) - flow->down.transit - flow->down.margin;
}

void stream_advance_view_clock(stream *flow, uint64_t now_ns)
{
    if (now_ns <= flow->view_clock_ns)
        return;
    flow->view_clock =
        tick_clock_follow(flow->view_clock, ticks_of_ns(now_ns - flow->view_clock_ns),
                          view_clock_target(flow, now_ns), LEAP_TICKS);
    flow->view_clock_ns = now_ns;
}

static void start_clocks(session *s)
{
    stream *flow = &s->stream;
    flow->input_clock = input_clock_target(flow, s->now_ns);
    flow->view_clock = view_clock_target(flow, s->now_ns);
    flow->input_clock_ns = flow->view_clock_ns = s->now_ns;
    session_enter(s, PHASE_LIVE);
}

static void take_echo(session *s, const snapshot_head *head)
{
    stream *flow = &s->stream;
    uint32_t arrival_tick = head->tick - head->echo.age_ticks;
    if (!head->echo.present || arrival_tick == flow->echoed_tick)
        return;
    flow->echoed_tick = arrival_tick;
    flow->buffer_ticks = (float)head->echo.buffer_steps / BUFFER_STEPS_PER_TICK;

    uint64_t ago_ns = (uint16_t)(stamp_ms(s->now_ns) - head->echo.sent_ms) * MILLISECOND_NS;
    jitter_gauge_add(&flow->up, arrival_tick - (ticks_of_ns(s->now_ns) - ticks_of_ns(ago_ns)), 0);
    float round_trip_s = max_f((float)ago_ns / SECOND_NS - (float)head->echo.age_ticks * TICK_S, 0);
    s->stats.round_trip_s =
        lerp_f(s->stats.round_trip_s, round_trip_s, s->phase == PHASE_LIVE ? SMOOTHING : 1);
}

static void take_impacts(session *s, const snapshot_head *head)
{
    for (uint8_t i = head->tables[0].impact_count; i-- > 0;)
        session_queue_event(s,
                            &(room_event){.tick = head->tick - head->tables[0].impacts[i].age_ticks,
                                          .kind = EVENT_IMPACT,
                                          .slot = SLOT_NONE,
                                          .impact = head->tables[0].impacts[i].impact});
}

static void take_players(session *s, const snapshot *packet, bool newest)
{
    const snapshot_head *head = &packet->head;
    for (uint32_t i = 0; i < packet->player_count; i++) {
        const snapshot_player *player = &packet->players[i];
        bool own = player->slot == s->status.slot;
        if (!own && !s->display)
            continue;
        player_pose pose =
            baselines_resolve(&s->stream.baselines, head, player, s->display ? player->slot : 0);
        if (own && newest)
            s->stream.own_pose = pose;
        if (s->display)
            display_add_pose(s, player->slot, head->tick, &pose);
    }
}

/* The share of the 32 before the newest that never came, once there have been so many. */
static void measure_loss(session *s)
{
    const baselines *known = &s->stream.baselines;
    if (s->stream.down.samples < 32)
        return;
    float missing = (float)__builtin_popcount(~known->acks.earlier >> 4) / 28;
    s->stats.loss = lerp_f(s->stats.loss, missing, SMOOTHING);
}

/* Once an update, so that what piled up during a long frame counts as one hiccup. */
static void time_snapshots(stream *flow, uint64_t now_ns)
{
    if (flow->tick == flow->timed_tick)
        return;
    uint32_t span = flow->timed_tick ? flow->tick - flow->timed_tick : flow->period_ticks;
    jitter_gauge_add(&flow->down, ticks_of_ns(now_ns) - flow->tick,
                     (float)MIN(span, SPAN_PERIODS_MAX * flow->period_ticks));
    flow->timed_tick = flow->tick;
}

static void take_newest_head(session *s, const snapshot_head *head)
{
    stream *flow = &s->stream;
    flow->heard_ns = s->now_ns;
    flow->period_ticks = head->period_ticks;
    s->status.tick = flow->tick = head->tick;
    take_echo(s, head);
    measure_loss(s);
}

bool stream_take_snapshot(session *s, const uint8_t *data, size_t size)
{
    snapshot packet;
    const snapshot_head *head = &packet.head;
    wire w = wire_reader(data, size);
    if (!snapshot_serialize(&w, &packet, s->codec->snapshot_head_serialize))
        return false;
    if (head->epoch != (uint8_t)s->setup.epoch)
        return true;
    snapshot_standing standing = baselines_take(&s->stream.baselines, &packet);
    if (standing == SNAPSHOT_USELESS)
        return true;

    s->stats.snapshots++;
    if (standing == SNAPSHOT_NEWEST)
        take_newest_head(s, head);
    uint8_t teleports = s->stream.own_pose.teleports;
    take_players(s, &packet, standing == SNAPSHOT_NEWEST);
    take_impacts(s, head);
    if (standing != SNAPSHOT_NEWEST)
        return true;

    if (head->own.present)
        input_log_acknowledge(&s->stream.inputs, head->tick + (uint32_t)head->own.inputs_ahead);
    if (s->display) {
        dice_track_add(&s->display->dice, head->tick, &head->tables[0].dice, s->setup.die_size_m);
        s->stats.corrections +=
            display_correct(s, head, teleports != s->stream.own_pose.teleports) >
            CORRECTION_NOTICED_M;
    }
    return true;
}

/* A press goes on the newest tick, which has the best chance of being in time. */
static void sample_inputs(session *s)
{
    stream *flow = &s->stream;
    flow->input_clock =
        tick_clock_follow(flow->input_clock, ticks_of_ns(s->now_ns - flow->input_clock_ns),
                          input_clock_target(flow, s->now_ns), LEAP_TICKS);
    flow->input_clock_ns = s->now_ns;

    double latest = fmin((double)flow->tick + INPUT_LEAD_TICKS_MAX, UINT32_MAX);
    uint32_t due = (uint32_t)fmin(fmax(flow->input_clock, 1), latest);
    if (due > flow->input_tick && due - flow->input_tick > CATCH_UP_TICKS_MAX)
        flow->input_tick = due - 1;
    while (flow->input_tick < due) {
        character_input input =
            s->has_input ? s->input : (character_input){.facing = flow->own_pose.facing};
        if (++flow->input_tick == due && s->jump_waiting) {
            input.buttons |= BUTTON_JUMP;
            s->jump_waiting = false;
        }
        if (s->hello.role == ROLE_PLAYER)
            input_log_add(&flow->inputs, flow->input_tick, input);
    }
    if (s->display)
        s->stats.ticks_predicted += prediction_advance(&s->display->prediction, &flow->inputs);
}

static void send_inputs(session *s)
{
    stream *flow = &s->stream;
    input_packet packet = {.epoch = (uint8_t)s->setup.epoch,
                           .sent_ms = stamp_ms(s->now_ns),
                           .acks = flow->baselines.acks,
                           .has_viewpoint = s->has_viewpoint,
                           .viewpoint_m = {round_to_int(s->viewpoint.x),
                                           round_to_int(s->viewpoint.y),
                                           round_to_int(s->viewpoint.z)}};
    uint8_t bytes[INPUT_PACKET_BYTES_MAX];
    size_t size = input_log_write(&flow->inputs, &packet, bytes);
    link_send(s->link, s->peer, CHANNEL_STATE, bytes, size);
    flow->sent_tick = flow->input_tick;
    flow->sent_ns = s->now_ns;
}

void stream_update(session *s)
{
    stream *flow = &s->stream;
    if (!flow->baselines.any)
        return;
    time_snapshots(flow, s->now_ns);
    if (s->phase == PHASE_TUNING && flow->up.samples > 0)
        start_clocks(s);
    if (s->phase == PHASE_LIVE) {
        sample_inputs(s);
        stream_advance_view_clock(flow, s->now_ns);
    }
    /* Acknowledgements must go on while the input clock stands still. */
    if (flow->input_tick - flow->sent_tick >= flow->period_ticks ||
        ticks_of_ns(s->now_ns - flow->sent_ns) > flow->period_ticks + 1.5)
        send_inputs(s);
}
