#include "server/recording/verifier/replay.h"

#include "common/base/memory.h"
#include "proto/recording/recorded_results.h"

#include <assert.h>
#include <stdlib.h>

bool replay_read_config(const mrec_reader *reader, world_config *config, error_info *error)
{
    const byte_buffer *text = &reader->head.config;
    json_file *file = json_parse("its config", text->data, text->size, error);
    if (!file)
        return false;
    *config = world_config_default();
    world_config_read(file, json_root(file), config);
    bool read = json_ok(file, error);
    json_close(file);
    return read;
}

/* False when the file has no config to read. */
static bool prepare_verifier(replay *r)
{
    const mrec_head *head = &r->reader->head;
    world_config config;
    error_info error;
    if (head->config.size == 0)
        return false;
    if (r->verdict != REPLAY_AGREES)
        return true;
    if (head->revision != world_revision()) {
        r->verdict = REPLAY_OTHER_REVISION;
        error_format(&r->why,
                     "this build cannot re-verify it: it was recorded by Moonroom %s with "
                     "simulation revision %u, and this build has revision %u",
                     head->release, head->revision, world_revision());
        return true;
    }
    if (!replay_read_config(r->reader, &config, &error))
        return mrec_damaged(r->reader, MREC_SIGNATURE_BYTES, error.message);
    r->verifier = replay_verifier_create(&config);
    return true;
}

static void enter_file(replay *r, mrec_reader *reader)
{
    error_info error;
    r->reader = reader;
    r->cursor = mrec_cursor_create(reader);
    r->started = false;
    r->ended = !prepare_verifier(r);
    r->files++;
    r->has_version_1 |= reader->head.version == 1;
    if (r->results && !mrec_read_digest(reader, &r->digest, &error))
        mrec_damaged(reader, 0, error.message);
}

replay replay_start(mrec_reader *reader, const mrec_chunk *checkpoint)
{
    replay r = {.results = checkpoint ? NULL : results_create(reader->first_tick)};
    enter_file(&r, reader);
    if (checkpoint)
        mrec_cursor_seek(&r.cursor, checkpoint);
    return r;
}

static void drop_verifier(replay *r)
{
    replay_verifier_destroy(r->verifier);
    r->verifier = NULL;
}

void replay_continue(replay *r, mrec_reader *next)
{
    assert(r->ended && r->results);
    r->earlier_hash = replay_world(r) ? world_hash(replay_world(r)) : 0;
    r->earlier_damaged |= r->reader->ending.kind == MREC_DAMAGED;
    drop_verifier(r);
    mrec_cursor_free(&r->cursor);
    enter_file(r, next);
}

void replay_free(replay *r)
{
    drop_verifier(r);
    mrec_cursor_free(&r->cursor);
    results_destroy(r->results);
    share_history_free(&r->shares);
    free(r->unproved);
    *r = (replay){0};
}

static void note_unproved(replay *r, unproved_kind kind)
{
    r->unproved = memory_reserve(r->unproved, &r->unproved_capacity, r->unproved_count + 1,
                                 sizeof *r->unproved);
    r->unproved[r->unproved_count++] = (replay_unproved){kind, r->tick, r->cursor.tick};
}

static void note_mismatch(replay *r, const char *cause)
{
    if (r->verdict == REPLAY_MISMATCH)
        return;
    r->verdict = REPLAY_MISMATCH;
    error_format(&r->why, "mismatch by tick %u: %s", r->cursor.tick, cause);
    drop_verifier(r);
}

static bool has_games(const mrec_cursor *cursor, const results *carried)
{
    uint32_t count = 0;
    if (carried)
        results_games(carried, &count);
    for (uint32_t table = 0; table < mrec_cursor_view(cursor)->layout.count; table++)
        count += mrec_cursor_game(cursor, table)->number > 0;
    return count > 0;
}

static void check_beginning(replay *r, const results *carried)
{
    uint8_t origin = r->reader->head.origin.kind;
    bool new_world = r->cursor.tick == 0 && (!r->verifier || replay_verifier_is_new(r->verifier));
    r->starts_with_games = has_games(&r->cursor, carried);
    if (origin == MREC_RESUMED)
        note_unproved(r, UNPROVED_RESUMED);
    else if (origin == MREC_EXCERPT)
        note_unproved(r, UNPROVED_EXCERPT);
    else if (!new_world)
        note_unproved(r, UNPROVED_START);
    bool may_carry =
        origin == MREC_RESUMED || (origin == MREC_ORIGIN_UNKNOWN && r->cursor.tick > 0);
    if (carried && !may_carry)
        note_mismatch(r, "results are carried into a recording that resumes nothing");
}

/* True when the earlier files have given the very results that this one carries. */
static bool check_junction(replay *r, const results *carried)
{
    results *none = results_create(0);
    bool agree = results_agree(r->results, carried ? carried : none);
    results_destroy(none);
    bool same_world =
        r->verifier ? world_hash(replay_world(r)) == r->earlier_hash : r->cursor.tick == r->tick;
    if (!same_world)
        note_unproved(r, UNPROVED_JUMP);
    else if (!agree && !r->earlier_damaged)
        note_mismatch(r, "the results that it carries are not those of the recording before it");
    if (!agree) {
        uint32_t first_tick = results_first_tick(r->results);
        results_destroy(r->results);
        r->results = results_create(first_tick);
    }
    return agree;
}

/* Notes what a checkpoint takes on trust. False at damage. */
static bool pass_checkpoint(replay *r)
{
    results *carried;
    if (!mrec_results_carried(&r->cursor, &carried))
        return false;
    bool known = false;
    if (!r->started && r->files > 1)
        known = check_junction(r, carried);
    else if (!r->started)
        check_beginning(r, carried);
    else if (r->cursor.tick != r->tick)
        note_unproved(r, UNPROVED_GAP);
    else if (carried)
        note_mismatch(r, "results are carried where no play is missing");
    if (carried && !known)
        results_carry(r->results, carried);
    results_destroy(carried);
    return true;
}

/* What was not simulated must at least add up. */
static void check_balance(replay *r)
{
    if (r->unproved_count == 0)
        return;
    results_balance balance = results_check_balance(r->results);
    unproved_kind last = r->unproved[r->unproved_count - 1].kind;
    if (balance == RESULTS_THROWS_SURPLUS)
        note_mismatch(r, "it lists throws that the standings do not bear out");
    else if (balance == RESULTS_THROWS_MISSING && last != UNPROVED_EXCERPT &&
             last != UNPROVED_THROWS_LOST)
        note_unproved(r, UNPROVED_THROWS_LOST);
}

/* False when the proof cannot be read. */
static bool prove(replay *r, mrec_place place)
{
    proof_outcome outcome = replay_verifier_follow(r->verifier, &r->cursor, place, &r->why);
    if (outcome == PROOF_FAILED) {
        r->verdict = REPLAY_MISMATCH;
        drop_verifier(r);
    } else if (outcome == PROOF_GOES_ON && place == MREC_AT_TICK && r->results) {
        share_history_note(&r->shares, replay_verifier_frame(r->verifier));
    }
    return outcome != PROOF_UNREADABLE;
}

mrec_place replay_next(replay *r)
{
    if (r->ended)
        return MREC_AT_END;
    mrec_place place = mrec_cursor_next(&r->cursor);
    if ((r->verifier && !prove(r, place)) || place == MREC_AT_END ||
        (r->results && place == MREC_AT_CHECKPOINT && !pass_checkpoint(r))) {
        r->ended = true;
        check_balance(r);
        return MREC_AT_END;
    }
    if (r->results)
        mrec_results_note(r->results, &r->cursor);
    r->started = true;
    r->tick = r->cursor.tick;
    return place;
}

const world *replay_world(const replay *r)
{
    return r->verifier ? replay_verifier_world(r->verifier) : NULL;
}
