#include "server/recording/verifier/replay.h"

#include "common/base/memory.h"

#include <stdlib.h>

bool replay_read_config(const mrec_reader *reader, world_config *config, error_info *error)
{
    json_file *file = json_parse("its config", reader->config.data, reader->config.size, error);
    if (!file)
        return false;
    *config = world_config_default();
    world_config_read(file, json_root(file), config);
    bool read = json_ok(file, error);
    json_close(file);
    return read;
}

replay replay_start(mrec_reader *reader, const mrec_chunk *checkpoint)
{
    replay r = {.reader = reader, .cursor = mrec_cursor_create(reader), .ended = true};
    if (reader->config.size == 0)
        return r;
    if (checkpoint)
        mrec_cursor_seek(&r.cursor, checkpoint);

    world_config config;
    error_info error;
    if (reader->revision != world_revision()) {
        r.verdict = REPLAY_OTHER_REVISION;
        error_format(&r.why,
                     "this build cannot re-verify it: it was recorded by Moonroom %s with "
                     "simulation revision %u, and this build has revision %u",
                     reader->release, reader->revision, world_revision());
    } else if (replay_read_config(reader, &config, &error)) {
        r.verifier = replay_verifier_create(&config);
    } else {
        mrec_damaged(reader, MREC_SIGNATURE_BYTES, error.message);
        return r;
    }
    r.ended = false;
    return r;
}

void replay_free(replay *r)
{
    replay_verifier_destroy(r->verifier);
    mrec_cursor_free(&r->cursor);
    free(r->gaps);
    *r = (replay){0};
}

/* False when the proof cannot be read. */
static bool prove(replay *r, mrec_place place)
{
    proof_outcome outcome = replay_verifier_follow(r->verifier, &r->cursor, place, &r->why);
    if (outcome == PROOF_FAILED) {
        r->verdict = REPLAY_MISMATCH;
        replay_verifier_destroy(r->verifier);
        r->verifier = NULL;
    }
    return outcome != PROOF_UNREADABLE;
}

mrec_place replay_next(replay *r)
{
    if (r->ended)
        return MREC_AT_END;
    mrec_place place = mrec_cursor_next(&r->cursor);
    if ((r->verifier && !prove(r, place)) || place == MREC_AT_END) {
        r->ended = true;
        return MREC_AT_END;
    }
    if (place == MREC_AT_CHECKPOINT && r->started && r->cursor.tick != r->tick) {
        r->gaps = memory_reserve(r->gaps, &r->gap_capacity, r->gap_count + 1, sizeof *r->gaps);
        r->gaps[r->gap_count++] = (replay_gap){r->tick, r->cursor.tick};
    }
    r->started = true;
    r->tick = r->cursor.tick;
    return place;
}

const world *replay_world(const replay *r)
{
    return r->verifier ? replay_verifier_world(r->verifier) : NULL;
}
