#include "client/controller/room_source.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { EVENTS_MAX = 256 }; /* of one update; a session keeps the rest for the next */
#define THROW_LEAD_S 3.5   /* before its result, so that the throw itself is seen */

struct room_source {
    session *live;
    playback *recorded;
    bool has_picture;
    room_picture picture;
    room_event events[EVENTS_MAX];
    uint32_t event_count;
    room_history history;

    int32_t listed_game; /* the last whose code was taken from the results */
    game_code listed_code;
};

static void after_jump(room_source *self, const playback_mark *last_before);

room_source *room_source_create(session *live, playback *recorded)
{
    room_source *self = memory_zeroed(1, sizeof *self);
    self->live = live;
    self->recorded = recorded;
    if (recorded)
        after_jump(self, NULL);
    return self;
}

void room_source_destroy(room_source *self)
{
    free(self);
}

static void update_live(room_source *self, uint64_t now_ns)
{
    session_update(self->live, now_ns);
    self->has_picture = session_picture(self->live, now_ns, &self->picture);
    while (self->has_picture && self->event_count < EVENTS_MAX &&
           session_next_event(self->live, &self->events[self->event_count]))
        history_note_event(&self->history, &self->picture, &self->events[self->event_count++]);
}

static void update_recorded(room_source *self, double elapsed_s)
{
    playback_update(self->recorded, elapsed_s);
    self->picture = playback_picture(self->recorded);
    uint32_t count;
    const room_event *events = playback_events(self->recorded, &count);
    for (uint32_t i = 0; i < count; i++) {
        history_note_event(&self->history, &self->picture, &events[i]);
        bool heard =
            events[i].kind != EVENT_IMPACT || events[i].table == self->picture.viewed_table;
        if (heard && self->event_count < EVENTS_MAX)
            self->events[self->event_count++] = events[i];
    }
}

void room_source_update(room_source *self, uint64_t now_ns, double elapsed_s)
{
    self->event_count = 0;
    if (self->live)
        update_live(self, now_ns);
    else
        update_recorded(self, elapsed_s);
    if (self->has_picture)
        history_note_picture(&self->history, &self->picture);
}

const room_picture *room_source_picture(const room_source *self)
{
    return self->has_picture ? &self->picture : NULL;
}

const room_event *room_source_events(const room_source *self, uint32_t *count)
{
    *count = self->event_count;
    return self->events;
}

const room_history *room_source_history(const room_source *self)
{
    return &self->history;
}

const results *room_source_results(room_source *self)
{
    return self->live ? session_results(self->live) : playback_results(self->recorded);
}

screen_code room_source_code(room_source *self, uint8_t table, uint32_t number)
{
    screen_code found = {0};
    const game_state *game = self->live ? session_table_game(self->live, table) : NULL;
    if (game && game->number == number && session_game_code(self->live, table, &found.code))
        return (screen_code){true, true, found.code};

    /* Kept, so that a hall of guests does not go on fetching the results for it. */
    if (self->listed_game != game_id(table, number)) {
        const results *list = room_source_results(self);
        const results_game *listed = list ? results_find_game(list, table, number) : NULL;
        if (!listed || listed->phase != GAME_OVER)
            return found;
        self->listed_game = game_id(table, number);
        self->listed_code = listed->tally.code;
    }
    return (screen_code){true, false, self->listed_code};
}

/* The viewed table's last result up to `ahead_s` from now, or else its first one after that. */
static const playback_mark *find_mark(const room_source *self, double ahead_s, bool after)
{
    uint32_t count;
    const playback_mark *marks = playback_marks(self->recorded, &count), *last = NULL;
    double time_s = playback_time_s(self->recorded) + ahead_s;
    for (size_t i = 0; i < count; i++) {
        const playback_mark *mark = &marks[i];
        if (mark->table != self->picture.viewed_table)
            continue;
        if (mark->time_s > time_s)
            return after ? mark : last;
        last = mark;
    }
    return after ? NULL : last;
}

static const playback_mark *last_mark(const room_source *self)
{
    return find_mark(self, TICK_S / 2, false);
}

static void after_jump(room_source *self, const playback_mark *last_before)
{
    self->picture = playback_picture(self->recorded);
    self->has_picture = true;
    uint32_t count;
    const room_event *chat = playback_chat(self->recorded, &count);
    const playback_mark *last = last_mark(self);
    history_restart(&self->history, last && last == last_before, chat, count);
    history_note_picture(&self->history, &self->picture);
    if (!last)
        return;
    double age_s = fmax(playback_time_s(self->recorded) - last->time_s, 0);
    history_date_result(&self->history,
                        self->picture.poses->tick - (uint32_t)lround(age_s * TICK_HZ));
}

void room_source_watch(room_source *self, uint8_t table)
{
    if (self->live)
        session_watch_table(self->live, table);
    else
        playback_watch_table(self->recorded, table);
}

hud_timeline room_source_timeline(const room_source *self)
{
    const playback *p = self->recorded;
    return p ? (hud_timeline){true, playback_paused(p), playback_time_s(p), playback_duration_s(p),
                              playback_speed(p)}
             : (hud_timeline){0};
}

static void seek_throw(room_source *self, bool next)
{
    /* The slack lets a second press go further, though the recording has played on meanwhile. */
    const playback_mark *mark = find_mark(self, THROW_LEAD_S + (next ? 0.1 : -1.0), next);
    if (mark || !next)
        playback_seek(self->recorded, mark ? mark->time_s - THROW_LEAD_S : 0);
}

static void change_speed(playback *p, bool faster)
{
    static const double speeds[] = {PLAYBACK_SPEED_MIN, 0.25, 0.5, 1, 2, 4, 8, PLAYBACK_SPEED_MAX};
    int at = 0, last = COUNT_OF(speeds) - 1;
    while (at < last && speeds[at] < playback_speed(p))
        at++;
    playback_set_speed(p, speeds[faster ? MIN(at + 1, last) : MAX(at - 1, 0)]);
}

bool room_source_apply(room_source *self, ui_action action)
{
    playback *p = self->recorded;
    if (!p)
        return false;
    const playback_mark *last = last_mark(self);
    double before_s = playback_time_s(p);
    switch (action.kind) {
    case DO_SPEED:
        change_speed(p, action.index > 0);
        return true;
    case DO_PAUSE:
        playback_set_paused(p, !playback_paused(p));
        break;
    case DO_SEEK:
        playback_seek(p, isfinite(action.number) ? action.number : 0);
        break;
    case DO_SKIP:
        playback_seek(p, before_s + action.index);
        break;
    case DO_STEP:
        playback_step(p, MIN(MAX(action.index, -TICK_HZ), TICK_HZ));
        break;
    case DO_SEEK_THROW:
        seek_throw(self, action.index > 0);
        break;
    default:
        return false;
    }
    self->picture = playback_picture(p);
    if (playback_time_s(p) != before_s)
        after_jump(self, last);
    return true;
}
