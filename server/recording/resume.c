#include "server/recording/resume.h"

#include "common/platform/file_source.h"
#include "common/platform/log.h"
#include "server/recording/recorder.h"
#include "server/recording/verifier/replay.h"
#include "server/sim/world_save.h"

#include <stdlib.h>

/* What the view track showed last. */
typedef struct {
    uint32_t tick;
    uint64_t offset;
    view_setup setup;
    game_state game;
} last_view;

/* Plays from `checkpoint` to the end. False if not even the checkpoint can be read. */
static bool play_to_end(const char *path, mrec_reader *reader, const mrec_chunk *checkpoint,
                        last_view *last, resumed_room *room)
{
    replay r = replay_start(reader, checkpoint);
    while (replay_next(&r) != MREC_AT_END) {
        last->offset = r.cursor.chunk.offset;
        last->setup = mrec_cursor_view(&r.cursor)->setup;
        last->game = *mrec_cursor_game(&r.cursor);
    }
    last->tick = r.tick;
    bool started = r.started;
    room->exact = started && r.verdict == REPLAY_AGREES;
    if (room->exact) {
        room->world = replay_verifier_take_world(r.verifier);
        room->level = world_level(room->world);
    } else if (started) {
        log_warning("%s: %s. The game and its standings are kept; players start from a spawn", path,
                    r.why.message);
    }
    replay_free(&r);
    return started;
}

static bool play_from_last_checkpoint(const char *path, mrec_reader *reader, last_view *last,
                                      resumed_room *room, error_info *error)
{
    for (size_t i = reader->index.count; i-- > 0;) {
        const mrec_chunk *entry = &reader->index.entries[i];
        if (entry->kind == MREC_CHECKPOINT && play_to_end(path, reader, entry, last, room))
            return true;
    }
    mrec_describe_ending(reader, reader->first_tick, error);
    return error_prefix(error, "it holds nothing to resume from");
}

static loaded_level *read_level(mrec_reader *reader, const level_hash *hash, const last_view *last,
                                error_info *error)
{
    loaded_level *loaded = mrec_read_level(reader, hash, LEVEL_SIMULATED, last->offset);
    if (!loaded)
        mrec_describe_ending(reader, last->tick, error);
    return loaded;
}

static bool adopt_game(mrec_reader *reader, const last_view *last, resumed_room *room,
                       error_info *error)
{
    world_config config;
    if (!replay_read_config(reader, &config, error))
        return false;
    room->level = read_level(reader, &last->setup.level, last, error);
    if (!room->level)
        return false;
    room->world = world_create(&config, room->level);
    world_adopt_game(room->world, last->tick, &last->game);
    return true;
}

static void collect_throws(mrec_reader *reader, const last_view *last, resumed_room *room)
{
    mrec_event_list kept = {0}, found = {0};
    for (size_t i = 0; last->game.number > 0 && i < reader->index.count; i++) {
        const mrec_chunk *entry = &reader->index.entries[i];
        if (entry->offset > last->offset || !(entry->flags & MREC_HAS_THROWS) ||
            !mrec_events_read(reader, entry->offset, MREC_HAS_THROWS, &found))
            continue;
        for (size_t k = 0; k < found.count && kept.count < CARRIED_THROWS_MAX; k++)
            if (found.items[k].result.game == last->game.number)
                mrec_event_list_add(&kept, &found.items[k]);
    }
    mrec_event_list_free(&found);
    room->throws = kept.items;
    room->throw_count = (uint32_t)kept.count;
}

static bool resume(const char *path, mrec_reader *reader, resumed_room *room, error_info *error)
{
    last_view last = {0};
    if (!play_from_last_checkpoint(path, reader, &last, room, error) ||
        (!room->exact && !adopt_game(reader, &last, room, error)))
        return false;
    if (!level_hash_equal(&last.setup.die_model, &(level_hash){0})) {
        room->die_model = read_level(reader, &last.setup.die_model, &last, error);
        if (!room->die_model)
            log_warning("%s: the die model is lost, so the built-in die takes its place", path);
    }
    collect_throws(reader, &last, room);
    if (reader->ending.kind == MREC_DAMAGED)
        log_warning("%s: damaged at byte %llu: %s; resuming from tick %u", path,
                    (unsigned long long)reader->ending.offset, reader->ending.cause.message,
                    last.tick);
    return true;
}

bool replay_resume(const char *path, resumed_room *room, error_info *error)
{
    *room = (resumed_room){0};
    mrec_reader *reader = mrec_open(file_source_open(path, error), MREC_QUICKLY, error);
    if (!reader)
        return false;
    bool resumed = resume(path, reader, room, error);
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
    free(room->throws);
    *room = (resumed_room){0};
}
