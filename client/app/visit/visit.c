#include "client/app/visit/visit.h"

#include "common/base/memory.h"

enum { CROWD = 24 };     /* with more players, comings and goings would drown the chat */
#define THROW_LEAD_S 3.5 /* before its result, so that the throw itself is seen */

void visit_end(visit *v)
{
    session_destroy(v->session);
    playback_close(v->playback);
    memset(v, 0, sizeof *v);
}

static bool is_worth_a_line(const visit *v, const room_event *event)
{
    switch (event->kind) {
    case EVENT_JOINED:
    case EVENT_LEFT:
    case EVENT_SAT:
    case EVENT_STOOD:
        return v->has_picture && visit_player_count(v) <= CROWD;
    case EVENT_CHAT:
    case EVENT_NOTICE:
    case EVENT_LEVEL_CHANGED:
    case EVENT_GAME_STARTED:
    case EVENT_GAME_PAUSED:
    case EVENT_GAME_RESUMED:
    case EVENT_TURN_SKIPPED:
        return true;
    default:
        return false;
    }
}

static void remember(visit *v, const room_event *event)
{
    if (event->kind == EVENT_RESULT) {
        v->result = event->result;
        v->has_result = v->saw_result = true;
        v->result_tick = event->tick;
    }
    if (!is_worth_a_line(v, event))
        return;
    if (v->log_count == VISIT_LOG_MAX)
        memmove(v->log, v->log + 1, --v->log_count * sizeof *v->log);
    v->log[v->log_count++] = *event;
}

static void keep_result(visit *v)
{
    if (v->has_picture && v->picture.game->has_result && !v->picture.game->rolling) {
        v->result = v->picture.game->throw;
        v->has_result = true;
    }
}

static void update_live(visit *v, uint64_t now_ns)
{
    session_update(v->session, now_ns);
    v->has_picture = session_picture(v->session, now_ns, &v->picture);
    while (v->news_count < VISIT_NEWS_MAX &&
           session_next_event(v->session, &v->news[v->news_count]))
        remember(v, &v->news[v->news_count++]);
}

static void update_recorded(visit *v, double elapsed_s)
{
    playback_update(v->playback, elapsed_s);
    v->picture = playback_picture(v->playback);
    v->has_picture = true;
    uint32_t count;
    const room_event *events = playback_events(v->playback, &count);
    for (uint32_t i = 0; i < count; i++) {
        remember(v, &events[i]);
        if (v->news_count < VISIT_NEWS_MAX)
            v->news[v->news_count++] = events[i];
    }
}

void visit_update(visit *v, uint64_t now_ns, double elapsed_s)
{
    v->news_count = 0;
    if (v->session)
        update_live(v, now_ns);
    if (v->playback)
        update_recorded(v, elapsed_s);
    keep_result(v);
}

/* How many of a recording's results have come by `ahead_s` from now. */
static uint32_t marks_passed(const visit *v, double ahead_s)
{
    uint32_t low = 0, high;
    const playback_mark *marks = playback_marks(v->playback, &high);
    double time_s = playback_time_s(v->playback) + ahead_s;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (marks[middle].time_s <= time_s)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void after_jump(visit *v, uint32_t passed_before)
{
    v->picture = playback_picture(v->playback);
    v->has_result = v->has_result && marks_passed(v, TICK_S / 2) == passed_before;
    keep_result(v);
}

void visit_seek(visit *v, double time_s)
{
    uint32_t passed = marks_passed(v, TICK_S / 2);
    playback_seek(v->playback, time_s);
    after_jump(v, passed);
}

void visit_step(visit *v, int32_t ticks)
{
    uint32_t passed = marks_passed(v, TICK_S / 2);
    playback_step(v->playback, ticks);
    after_jump(v, passed);
}

void visit_toggle_pause(visit *v)
{
    uint32_t passed = marks_passed(v, TICK_S / 2);
    playback_set_paused(v->playback, !playback_paused(v->playback));
    after_jump(v, passed);
}

void visit_seek_throw(visit *v, int direction)
{
    uint32_t count;
    const playback_mark *marks = playback_marks(v->playback, &count);
    /* The slack lets a second press go further, though the recording has played on meanwhile. */
    double slack_s = direction > 0 ? 0.1 : -1.0;
    uint32_t passed = marks_passed(v, THROW_LEAD_S + slack_s);
    if (direction > 0 && passed < count)
        visit_seek(v, marks[passed].time_s - THROW_LEAD_S);
    if (direction < 0)
        visit_seek(v, passed > 0 ? marks[passed - 1].time_s - THROW_LEAD_S : 0);
}

void visit_change_speed(visit *v, int direction)
{
    static const double speeds[] = {PLAYBACK_SPEED_MIN, 0.25, 0.5, 1, 2, 4, 8, PLAYBACK_SPEED_MAX};
    int at = 0, last = COUNT_OF(speeds) - 1;
    while (at < last && speeds[at] < playback_speed(v->playback))
        at++;
    playback_set_speed(v->playback, speeds[MIN(MAX(at + direction, 0), last)]);
}

control_role visit_role(const visit *v)
{
    return v->playback ? AS_REPLAY : v->spectating ? AS_SPECTATOR : AS_PLAYER;
}

const room_event *visit_log(const visit *v, uint32_t *count)
{
    *count = v->log_count;
    return v->playback ? playback_chat(v->playback, count) : v->log;
}

float visit_age_s(const visit *v, uint32_t tick)
{
    /* A tick far in the future is from before the room restarted. */
    int32_t ticks = (int32_t)(v->picture.poses->tick - tick);
    return ticks < -TICK_HZ ? INFINITY : MAX(ticks, 0) * TICK_S;
}

float visit_result_age_s(const visit *v)
{
    if (!v->has_result)
        return INFINITY;
    if (!v->playback)
        return v->saw_result ? visit_age_s(v, v->result_tick) : INFINITY;
    uint32_t count;
    const playback_mark *marks = playback_marks(v->playback, &count);
    double now_s = playback_time_s(v->playback);
    uint32_t passed = marks_passed(v, TICK_S);
    return passed > 0 ? max_f((float)(now_s - marks[passed - 1].time_s), 0) : INFINITY;
}

uint32_t visit_player_count(const visit *v)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < v->picture.poses->slot_count; slot++)
        count += v->picture.roster[slot].in_use;
    return count;
}

bool visit_is_present(const visit *v, uint16_t slot)
{
    const view_snapshot *poses = v->picture.poses;
    return slot < poses->slot_count && poses->players[slot].flags & POSE_PRESENT;
}

bool visit_at_bowl(const visit *v, uint16_t slot)
{
    const view_setup *setup = v->picture.setup;
    return visit_is_present(v, slot) &&
           view_at_bowl(&setup->bowl, setup->bowl_reach_m, v->picture.poses->players[slot].feet);
}

uint8_t visit_seat_of(const visit *v, uint16_t slot)
{
    const game_state *game = v->picture.game;
    for (uint8_t seat = 0; slot != SLOT_NONE && seat < game->seat_count; seat++)
        if (game->seats[seat].slot == slot)
            return seat;
    return SEAT_NONE;
}

bool visit_is_own_turn(const visit *v)
{
    const game_state *game = v->picture.game;
    return game->phase == GAME_PLAYING && game->turn != SEAT_NONE &&
           game->turn == visit_seat_of(v, v->picture.self);
}
