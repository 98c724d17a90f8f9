#include "server/recording/resume.h"

#include "common/platform/file_source.h"
#include "common/platform/log.h"
#include "proto/recording/recorded_results.h"
#include "server/recording/verifier/replay.h"
#include "server/sim/world_save.h"

#include <inttypes.h>

/* How far the recording could be followed. */
typedef struct {
    const mrec_chunk *checkpoint;
    uint32_t tick;
} resume_point;

/* False if not even the checkpoint can be read. */
static bool simulate_from(mrec_reader *reader, resume_point *point, resumed_room *room)
{
    replay r = replay_start(reader, point->checkpoint);
    while (replay_next(&r) != MREC_AT_END)
        continue;
    point->tick = r.tick;
    bool started = r.started;
    room->exact = started && r.verdict == REPLAY_AGREES;
    if (room->exact) {
        room->world = replay_verifier_take_world(r.verifier);
        room->level = world_level(room->world);
    } else if (started) {
        log_warning("%s: %s. The games and their standings are kept; players start from a spawn",
                    reader->source->name, r.why.message);
    }
    replay_free(&r);
    return started;
}

static bool read_from(mrec_reader *reader, resume_point *point)
{
    mrec_cursor cursor = mrec_cursor_create(reader);
    mrec_cursor_seek(&cursor, point->checkpoint);
    while (mrec_cursor_next(&cursor) != MREC_AT_END)
        point->tick = cursor.tick;
    bool started = cursor.has_view;
    mrec_cursor_free(&cursor);
    return started;
}

static bool find_end(mrec_reader *reader, resume_mode mode, resume_point *point, resumed_room *room,
                     error_info *error)
{
    for (size_t i = reader->index.count; i-- > 0;) {
        point->checkpoint = &reader->index.entries[i];
        if (point->checkpoint->kind == MREC_CHECKPOINT &&
            (mode == RESUME_EXACTLY ? simulate_from(reader, point, room)
                                    : read_from(reader, point)))
            return true;
    }
    mrec_describe_ending(reader, reader->first_tick, error);
    return error_prefix(error, "it holds nothing to resume from");
}

static loaded_level *read_level(const mrec_cursor *last, const level_hash *hash, error_info *error)
{
    loaded_level *loaded = mrec_read_level(last->reader, hash, LEVEL_SIMULATED, last->chunk.offset);
    if (!loaded)
        mrec_describe_ending(last->reader, last->tick, error);
    return loaded;
}

static bool adopt_games(const mrec_cursor *last, resumed_room *room, error_info *error)
{
    const mrec_view *view = mrec_cursor_view(last);
    world_config config;
    if (!replay_read_config(last->reader, &config, error))
        return false;
    config.evening = view->evening;
    room->level = read_level(last, &view->setup.level, error);
    if (!room->level)
        return false;
    room->world = world_create(&config, room->level);
    for (uint32_t table = 0; table < view->layout.count; table++)
        world_adopt_game(room->world, last->tick, mrec_cursor_game(last, table));
    return true;
}

/* What the view shows last, and the simulation does not hold. */
static bool take_from_view(mrec_reader *reader, resume_point point, resumed_room *room,
                           error_info *error)
{
    mrec_cursor last = mrec_cursor_create(reader);
    mrec_cursor_seek(&last, point.checkpoint);
    while ((!last.has_view || last.tick < point.tick) && mrec_cursor_next(&last) != MREC_AT_END)
        continue;
    bool taken = room->exact || adopt_games(&last, room, error);
    const level_hash *die_model = &mrec_cursor_view(&last)->setup.die_model;
    if (taken && !level_hash_equal(die_model, &(level_hash){0})) {
        room->die_model = read_level(&last, die_model, error);
        if (!room->die_model)
            log_warning("%s: the die model is lost, so the built-in die takes its place",
                        reader->source->name);
    }
    mrec_cursor_free(&last);
    return taken;
}

static bool resume(mrec_reader *reader, resume_mode mode, resumed_room *room, error_info *error)
{
    resume_point point = {0};
    room->origin = reader->head.origin;
    room->origin.kind = MREC_RESUMED;
    if (!find_end(reader, mode, &point, room, error) ||
        !take_from_view(reader, point, room, error) ||
        !mrec_read_digest(reader, &room->origin.source, error))
        return false;

    results *recorded = mrec_results_read(reader, point.tick);
    room->results = results_create(point.tick);
    results_carry(room->results, recorded);
    results_destroy(recorded);
    if (reader->ending.kind == MREC_DAMAGED)
        log_warning("%s: damaged at byte %" PRIu64 ": %s; resuming from tick %u",
                    reader->source->name, reader->ending.offset, reader->ending.cause.message,
                    point.tick);
    return true;
}

bool resume_room(const char *path, resume_mode mode, resumed_room *room, error_info *error)
{
    *room = (resumed_room){0};
    mrec_reader *reader = mrec_open(file_source_open(path, error), MREC_QUICKLY, error);
    if (!reader)
        return false;
    bool resumed = resume(reader, mode, room, error);
    mrec_close(reader);
    if (!resumed) {
        resumed_room_free(room);
        error_format_prefix(error, "%s", path);
    }
    return resumed;
}

void resumed_room_free(resumed_room *room)
{
    world_destroy(room->world);
    loaded_level_release(room->level);
    loaded_level_release(room->die_model);
    results_destroy(room->results);
    *room = (resumed_room){0};
}
