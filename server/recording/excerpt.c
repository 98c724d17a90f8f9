#include "server/recording/excerpt.h"

#include "server/recording/recorder.h"
#include "server/recording/verifier/replay.h"

static bool explain_failure(const replay *r, error_info *error)
{
    if (r->verdict == REPLAY_AGREES)
        mrec_describe_ending(r->reader, r->tick, error);
    else
        *error = r->why;
    return error_prefix(error, "%s: that part cannot be cut out", r->reader->source->name);
}

static recorder *start_recording(const replay *r, const char *path, error_info *error)
{
    const level_hash *die_model = &mrec_cursor_view(&r->cursor)->setup.die_model;
    recorder_config config = {.path = path, .origin.kind = MREC_EXCERPT, .wait_for_disk = true};
    if (!mrec_read_digest(r->reader, &config.origin.source, error))
        return NULL;
    if (!level_hash_equal(die_model, &(level_hash){0}))
        config.die_model =
            mrec_read_level(r->reader, die_model, LEVEL_SIMULATED, r->cursor.chunk.offset);
    recorder *recording = recorder_open(&config, replay_world(r), error);
    loaded_level_release(config.die_model);
    return recording;
}

static void copy_place(const replay *r, mrec_place place, bool after_gap, recorder *recording)
{
    const mrec_event_list *events = &r->cursor.events;
    for (size_t i = 0; i < events->count; i++)
        recorder_event(recording, &events->items[i]);
    if (place == MREC_AT_TICK)
        recorder_tick(recording, replay_verifier_frame(r->verifier), replay_world(r),
                      replay_verifier_events(r->verifier));
    else if (after_gap)
        recorder_skip_to(recording, replay_world(r));
}

/* False where the recording fails before `to_tick`. */
static bool copy_until(replay *r, uint32_t to_tick, recorder *recording)
{
    while (r->tick < to_tick) {
        uint32_t before = r->tick;
        mrec_place place = replay_next(r);
        if (place == MREC_AT_END || !replay_world(r))
            return false;
        copy_place(r, place, r->tick != before, recording);
    }
    return true;
}

static bool cut(replay *r, uint32_t from_tick, uint32_t to_tick, const char *path,
                error_info *error)
{
    while (r->verifier && (!r->started || r->tick < from_tick))
        if (replay_next(r) == MREC_AT_END)
            return explain_failure(r, error);
    if (!r->verifier)
        return explain_failure(r, error);
    recorder *recording = start_recording(r, path, error);
    if (!recording)
        return false;
    bool copied = copy_until(r, to_tick, recording) || explain_failure(r, error);
    if (copied)
        copied = recorder_close(recording, replay_world(r), error);
    else
        recorder_discard(recording);
    if (!copied)
        file_remove(path);
    return copied;
}

bool excerpt_write(mrec_reader *reader, uint32_t from_tick, uint32_t to_tick, const char *path,
                   error_info *error)
{
    replay r = replay_start(reader, mrec_checkpoint_before(reader, from_tick));
    bool written = cut(&r, from_tick, to_tick, path, error);
    replay_free(&r);
    return written;
}
