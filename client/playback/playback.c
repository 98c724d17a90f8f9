#include "client/playback/playback.h"

#include "client/playback/playback_chat.h"
#include "client/playback/playback_poses.h"
#include "client/playback/playback_results.h"
#include "client/playback/playback_tables.h"
#include "common/base/memory.h"

#include <stdlib.h>

enum { PASSED_EVENTS_MAX = 8192, MARKS_MAX = 1 << 18 };

struct playback {
    mrec_reader *reader;
    uint32_t last_tick;
    double position; /* in ticks */
    double speed;
    bool paused;
    bool has_problem;
    error_info problem;

    mrec_cursor now;
    pose_blender *blender;
    chat_window chat;
    results_so_far results;
    mrec_event_list passed;
    playback_mark *marks;
    size_t mark_count, mark_capacity;

    view_setup setup; /* that the loaded levels below belong to */
    loaded_level *level, *die_model;
    playback_tables *tables;
    uint8_t watched_table;
};

static double seconds_at(const playback *p, double tick)
{
    return (tick - p->reader->first_tick) / TICK_HZ;
}

/* The recording is now known to be good only as far as `tick`. */
static void end_at(playback *p, uint32_t tick)
{
    p->last_tick = MIN(p->last_tick, MAX(tick, p->reader->first_tick));
    p->has_problem = p->reader->ending.kind != MREC_COMPLETE;
    mrec_describe_ending(p->reader, p->last_tick, &p->problem);
    while (p->mark_count > 0 && p->marks[p->mark_count - 1].time_s > seconds_at(p, p->last_tick))
        p->mark_count--;
}

static void add_mark(playback *p, const room_event *event)
{
    const throw_result *result = &event->result;
    p->marks = memory_reserve(p->marks, &p->mark_capacity, p->mark_count + 1, sizeof *p->marks);
    playback_mark *mark = &p->marks[p->mark_count++];
    *mark = (playback_mark){seconds_at(p, event->tick), result->takes_title, result->outcome,
                            result->rank, result->table};
    memcpy(mark->name, result->player.name, NAME_BYTES);
}

static void find_marks(playback *p)
{
    mrec_event_list throws = {0};
    for (size_t i = 0; i < p->reader->index.count && p->mark_count < MARKS_MAX; i++) {
        const mrec_chunk *entry = &p->reader->index.entries[i];
        if (entry->kind != MREC_TICKS || !(entry->flags & MREC_HAS_THROWS))
            continue;
        if (!mrec_events_read(p->reader, entry->offset, MREC_HAS_THROWS, &throws)) {
            end_at(p, entry->tick);
            break;
        }
        for (size_t k = 0; k < throws.count && p->mark_count < MARKS_MAX; k++)
            add_mark(p, &throws.items[k]);
    }
    mrec_event_list_free(&throws);
}

static bool load_level(playback *p, loaded_level **held, const level_hash *hash)
{
    if (*held && level_hash_equal(&(*held)->hash, hash))
        return true;
    loaded_level *loaded = mrec_read_level(p->reader, hash, LEVEL_DRAWN, p->now.chunk.offset);
    if (!loaded)
        return false;
    loaded_level_release(*held);
    *held = loaded;
    return true;
}

static bool load_levels(playback *p)
{
    const view_setup *setup = &mrec_cursor_view(&p->now)->setup;
    if (!load_level(p, &p->level, &setup->level))
        return false;
    /* The built-in die stands in for a model that is damaged. */
    if (!level_hash_equal(&setup->die_model, &p->setup.die_model) &&
        (level_hash_equal(&setup->die_model, &(level_hash){0}) ||
         !load_level(p, &p->die_model, &setup->die_model))) {
        loaded_level_release(p->die_model);
        p->die_model = NULL;
        end_at(p, p->last_tick);
    }
    playback_tables_update(p->tables, &p->now, p->level);
    p->setup = *setup;
    return true;
}

static void pass_events(playback *p, bool audible)
{
    for (size_t i = 0; i < p->now.events.count; i++) {
        const room_event *event = &p->now.events.items[i];
        bool carried_throw = p->now.chunk.kind == MREC_CHECKPOINT && event->kind == EVENT_RESULT;
        chat_window_add(&p->chat, event);
        if (audible && !carried_throw && p->passed.count < PASSED_EVENTS_MAX)
            mrec_event_list_add(&p->passed, event);
    }
}

/* Moves `now` on to `tick`, or just past it where the file has a gap. False at damage. */
static bool advance(playback *p, uint32_t tick, bool audible)
{
    mrec_cursor *now = &p->now;
    /* The closing checkpoint has the last poses and the last words. */
    bool to_end = tick == p->reader->last_tick;
    while (!now->has_view || now->tick < tick || (to_end && now->tick == tick)) {
        if (mrec_cursor_next(now) == MREC_AT_END)
            return now->has_view && now->tick == tick;
        pass_events(p, audible);
        results_so_far_follow(&p->results, now);
    }
    return true;
}

static bool reach(playback *p, uint32_t tick, bool audible)
{
    const mrec_chunk *checkpoint = mrec_checkpoint_before(p->reader, tick);
    if (!checkpoint)
        return false;
    bool behind = tick < p->now.tick || (p->now.ended && tick != p->reader->last_tick);
    bool far = !audible && checkpoint->tick > p->now.tick;
    if (!p->now.has_view || behind || far) {
        mrec_cursor_seek(&p->now, checkpoint);
        results_so_far_forget(&p->results);
        chat_window_rewind(&p->chat, p->reader, checkpoint);
        audible = false;
    }
    return advance(p, tick, audible) && load_levels(p);
}

/* Where to try next, when `tick` could not be reached: before whatever is damaged. */
static uint32_t tick_before_damage(const playback *p, uint32_t tick)
{
    const mrec_index *index = &p->reader->index;
    uint32_t good = p->now.has_view ? MIN(p->now.tick, tick) : tick;
    for (size_t i = 0; i < index->count; i++)
        if (index->entries[i].offset >= p->reader->ending.offset)
            good = MIN(good, index->entries[i].tick);
    if (good < tick || !p->now.has_view)
        return MIN(good, tick - 1);
    /* The level is missing, and nothing says since when. */
    if (p->now.chunk.tick < tick)
        return p->now.chunk.tick;
    const mrec_chunk *earlier = mrec_checkpoint_before(p->reader, tick - 1);
    return earlier ? earlier->tick : 0;
}

/* Falls back toward the start for as long as it meets damage. False if even that is damaged. */
static bool go_to(playback *p, double position, bool audible)
{
    uint32_t first = p->reader->first_tick;
    position = position > first ? MIN(position, p->last_tick) : first;
    while (!reach(p, (uint32_t)position, audible)) {
        if ((uint32_t)position == first)
            return false;
        end_at(p, tick_before_damage(p, (uint32_t)position));
        position = p->last_tick;
        audible = false;
    }
    if (p->now.ended)
        end_at(p, p->now.tick);
    p->position = MAX(position, p->now.tick);
    pose_blender_update(p->blender, &p->now, p->position);
    return true;
}

playback *playback_open(byte_source *source, error_info *error)
{
    mrec_reader *reader = mrec_open(source, MREC_QUICKLY, error);
    if (!reader)
        return NULL;
    playback *p = memory_zeroed(1, sizeof *p);
    p->reader = reader;
    p->last_tick = reader->last_tick;
    p->speed = 1;
    p->now = mrec_cursor_create(reader);
    p->tables = playback_tables_create();
    p->blender = pose_blender_create(reader);
    end_at(p, reader->last_tick);
    find_marks(p);
    if (go_to(p, 0, false))
        return p;
    mrec_describe_ending(reader, reader->first_tick, error);
    error_format_prefix(error, "%s: nothing in it can be played", source->name);
    playback_close(p);
    return NULL;
}

void playback_close(playback *p)
{
    if (!p)
        return;
    playback_tables_destroy(p->tables);
    results_so_far_free(&p->results);
    loaded_level_release(p->die_model);
    loaded_level_release(p->level);
    free(p->marks);
    mrec_event_list_free(&p->passed);
    pose_blender_destroy(p->blender);
    mrec_cursor_free(&p->now);
    mrec_close(p->reader);
    free(p);
}

void playback_update(playback *p, double elapsed_s)
{
    p->passed.count = 0;
    if (p->paused || !(elapsed_s > 0))
        return;
    go_to(p, p->position + elapsed_s * p->speed * TICK_HZ, true);
    p->paused = p->position >= p->last_tick;
}

void playback_seek(playback *p, double time_s)
{
    /* A time that came from a tick, as a mark's does, must not round to the tick before. */
    double ticks = time_s * TICK_HZ;
    if (fabs(ticks - round(ticks)) < 1e-5)
        ticks = round(ticks);
    p->passed.count = 0;
    go_to(p, p->reader->first_tick + ticks, false);
}

/* A seek into a gap lands after it, so a step back has to find the other side. */
static uint32_t tick_before_gap(playback *p, uint32_t after_gap)
{
    const mrec_chunk *checkpoint = mrec_checkpoint_before(p->reader, after_gap - 1);
    mrec_cursor lookahead = mrec_cursor_create(p->reader);
    uint32_t tick = p->reader->first_tick;
    mrec_cursor_seek(&lookahead, checkpoint);
    while (mrec_cursor_next(&lookahead) != MREC_AT_END && lookahead.tick < after_gap)
        tick = lookahead.tick;
    mrec_cursor_free(&lookahead);
    return tick;
}

void playback_step(playback *p, int32_t ticks)
{
    uint32_t from = p->now.tick;
    p->passed.count = 0;
    p->paused = true;
    go_to(p, (double)from + ticks, ticks > 0);
    if (ticks < 0 && p->now.tick == from && from > p->reader->first_tick)
        go_to(p, tick_before_gap(p, from), false);
}

void playback_set_paused(playback *p, bool paused)
{
    if (!paused && p->position >= p->last_tick)
        playback_seek(p, 0);
    p->paused = paused;
}

void playback_set_speed(playback *p, double speed)
{
    p->speed = speed > PLAYBACK_SPEED_MIN ? MIN(speed, PLAYBACK_SPEED_MAX) : PLAYBACK_SPEED_MIN;
}

void playback_watch_table(playback *p, uint8_t table)
{
    p->watched_table = table;
}

bool playback_paused(const playback *p)
{
    return p->paused;
}

double playback_speed(const playback *p)
{
    return p->speed;
}

double playback_time_s(const playback *p)
{
    return seconds_at(p, p->position);
}

double playback_duration_s(const playback *p)
{
    return seconds_at(p, p->last_tick);
}

const char *playback_problem(const playback *p)
{
    return p->has_problem ? p->problem.message : NULL;
}

const playback_mark *playback_marks(const playback *p, uint32_t *count)
{
    *count = (uint32_t)p->mark_count;
    return p->marks;
}

room_picture playback_picture(const playback *p)
{
    const mrec_view *view = mrec_cursor_view(&p->now);
    const table_set *tables = playback_tables_set(p->tables);
    uint8_t viewed = p->watched_table < view->layout.count ? p->watched_table : 0;
    return (room_picture){.setup = &p->setup,
                          .level = p->level,
                          .die_model = p->die_model,
                          .game = mrec_cursor_game(&p->now, viewed),
                          .roster = view->roster,
                          .poses = pose_blender_poses(p->blender),
                          .self = SLOT_NONE,
                          .evening = &view->evening,
                          .layout = &view->layout,
                          .tables = tables,
                          .summaries = playback_tables_summaries(p->tables),
                          .viewed_table = viewed,
                          .own_table = TABLE_NONE};
}

const results *playback_results(playback *p)
{
    return results_so_far_get(&p->results, &p->now);
}

const room_event *playback_events(const playback *p, uint32_t *count)
{
    *count = (uint32_t)p->passed.count;
    return p->passed.items;
}

const room_event *playback_chat(const playback *p, uint32_t *count)
{
    *count = p->chat.count;
    return p->chat.lines;
}
