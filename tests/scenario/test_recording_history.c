/* The digest binds an evening's whole history, and a replay says what it could not prove. */
#include "common/base/memory.h"
#include "proto/recording/events.h"
#include "server/recording/excerpt.h"
#include "server/recording/resume.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

#include <sodium.h>

#define VERSION_1_FILE SOURCE_DIR "/tests/fixtures/revision-1.mrec"

enum { TICKS = 1300, CHECKPOINT_TICK = 600 };

static const evening_plan plan = {.seed = 4, .players = 3, .seated = 3, .chat_every_ticks = 90};

static rig_outcome honest;

static int record_honest_evening(void **state)
{
    int failed = rig_enter_scratch_folder(state);
    evening_record(&plan, TICKS, "honest.mrec");
    honest = rig_replay("honest.mrec");
    return failed || !honest.verified || !honest.complete || honest.throws < 4;
}

static size_t find_checkpoint(const rig_parts *parts, uint32_t from_tick)
{
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i].chunk.kind == MREC_CHECKPOINT &&
            parts->items[i].chunk.tick >= from_tick)
            return i;
    fail_msg("no checkpoint stands at tick %u", from_tick);
    return 0;
}

static rig_outcome replay_parts(rig_parts *parts)
{
    rig_put_together(parts, "forged.mrec");
    return rig_replay("forged.mrec");
}

static void expect_mismatch(rig_outcome outcome, const char *cause)
{
    assert_false(outcome.verified);
    check_contains(outcome.why.message, cause);
}

TEST(the_recorder_and_a_replay_both_give_the_blake2b_of_the_file)
{
    mrec_digest printed, expected;
    evening *e = evening_create(&plan);
    recorder *recording =
        rig_open_recorder(&(recorder_config){"printed.mrec", .digest = &printed}, evening_world(e));
    for (int i = 0; i < 100; i++)
        evening_step(e, recording);
    rig_close_recorder(recording, evening_world(e));
    evening_destroy(e);

    byte_buffer file = rig_read("printed.mrec");
    crypto_generichash(expected.bytes, MREC_DIGEST_BYTES, file.data, file.size, NULL, 0);
    bytes_free(&file);
    rig_outcome outcome = rig_replay("printed.mrec");
    assert_true(mrec_digest_equal(&printed, &expected));
    assert_true(mrec_digest_equal(&outcome.digest, &expected));
}

/* Other throws up to `other_ticks`, and then the true last state. */
static rig_outcome splice_true_ending(uint32_t other_ticks, const char *other_path)
{
    evening_plan other = plan;
    other.seed++;
    evening_record(&other, other_ticks, other_path);
    rig_parts forged = rig_take_apart(other_path), truth = rig_take_apart("honest.mrec");
    size_t ending = find_checkpoint(&truth, TICKS);
    truth.items[ending].chunk.flags |= MREC_RESTARTS;
    bytes_free(&forged.items[--forged.count].payload);
    rig_parts_add(&forged, truth.items + ending, truth.count - ending);
    rig_parts_free(&truth);
    return replay_parts(&forged);
}

TEST(other_throws_before_the_true_last_state_do_not_pass)
{
    expect_mismatch(splice_true_ending(TICKS, "other.mrec"), "does not give the recorded state");

    /* Behind a gap, however short, it may reach the room's hash. It is then not complete. */
    rig_outcome gapped = splice_true_ending(TICKS - 1, "shorter.mrec");
    assert_false(gapped.complete);
    check_contains(gapped.remarks, "gap ");
    assert_false(mrec_digest_equal(&gapped.digest, &honest.digest));
}

static rig_outcome cut_off_beginning(const char *path)
{
    rig_parts whole = rig_take_apart(path), forged = {0};
    size_t start = find_checkpoint(&whole, CHECKPOINT_TICK);
    whole.items[start].chunk.flags |= MREC_RESTARTS;
    for (size_t i = 0; i < whole.count; i++)
        if (i == 0 || i >= start || whole.items[i].chunk.kind == MREC_LEVEL)
            rig_parts_add(&forged, &whole.items[i], 1);
    rig_parts_free(&whole);
    return replay_parts(&forged);
}

TEST(a_beginning_that_is_cut_off_is_missed)
{
    const char *const paths[] = {"honest.mrec", VERSION_1_FILE};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        rig_outcome whole = rig_replay(paths[i]), cut = cut_off_beginning(paths[i]);
        assert_int_equal(cut.hash, whole.hash);
        assert_false(cut.complete);
        check_contains(cut.remarks, "start throws_missing ");
        assert_false(mrec_digest_equal(&cut.digest, &whole.digest));
    }
}

static const room_event invented_throw = {
    .kind = EVENT_RESULT,
    .result = {.player.name = "Nobody", .game = 1, .faces = {4, 4, 4, 4, 1, 1}, .prizes = {1}}};

/* Adds the invented throw to what the checkpoint at `tick` carries. */
static void carry_invented_throw(const char *from, uint32_t tick)
{
    rig_parts whole = rig_take_apart(from), forged = {0};
    size_t at = find_checkpoint(&whole, tick);
    whole.items[at].chunk.flags |= MREC_RESTARTS;
    at -= whole.items[at - 1].chunk.kind == MREC_LEVEL;
    rig_part *before = &whole.items[at - 1], carried = {{.kind = MREC_RESULTS, .tick = tick}};
    bool replaces = before->chunk.kind == MREC_RESULTS;
    results *list =
        replaces ? results_decode(before->payload.data, before->payload.size) : results_create(0);
    results_note_event(list, &invented_throw);
    results_encode(list, true, &carried.payload);
    rig_parts_add(&forged, whole.items, at - replaces);
    rig_parts_add(&forged, &carried, 1);
    rig_parts_add(&forged, whole.items + at, whole.count - at);
    rig_put_together(&forged, "forged.mrec");
    bytes_free(&carried.payload);
    results_destroy(list);
    rig_parts_free(&whole);
}

TEST(invented_throws_do_not_pass_as_carried)
{
    carry_invented_throw("honest.mrec", 0);
    expect_mismatch(rig_replay("forged.mrec"), "resumes nothing");
    carry_invented_throw("honest.mrec", CHECKPOINT_TICK);
    expect_mismatch(rig_replay("forged.mrec"), "no play is missing");

    /* Version 1 has them among a checkpoint's events, which end its payload. */
    rig_parts old = rig_take_apart(VERSION_1_FILE);
    rig_part *first = &old.items[find_checkpoint(&old, 0)];
    mrec_event_section events = {0};
    assert_true(mrec_event_append(&events, 0, &invented_throw));
    bytes_append(&first->payload, events.bytes.data, events.bytes.size);
    first->chunk.flags |= events.flags;
    bytes_free(&events.bytes);
    expect_mismatch(replay_parts(&old), "resumes nothing");
}

typedef enum { CHANGED, DROPPED, REPEATED, SWAPPED, EDIT_COUNT } chunk_edit;

static rig_parts edit_chunk(const rig_parts *whole, size_t at, chunk_edit edit)
{
    rig_parts edited = {0};
    const rig_part *target = &whole->items[at];
    rig_parts_add(&edited, whole->items, at);
    rig_parts_add(&edited, edit == SWAPPED ? target + 1 : target, edit != DROPPED);
    rig_parts_add(&edited, target, edit == REPEATED || edit == SWAPPED);
    size_t rest = at + 1 + (edit == SWAPPED);
    rig_parts_add(&edited, whole->items + rest, whole->count - rest);
    if (edit == CHANGED)
        edited.items[at].payload.data[target->payload.size * 2 / 3] ^= 1;
    return edited;
}

/* Checksums and the index are made good, as a forger would make them. Some edits, such as one to
 * chat, leave a sound recording: only the digest can tell those, and they change no result. */
TEST(any_chunk_changed_dropped_repeated_or_reordered_changes_the_digest)
{
    evening_plan brief = plan;
    brief.level_change_tick = 120;
    evening_record(&brief, 260, "brief.mrec");
    rig_parts whole = rig_take_apart("brief.mrec"), copy = {0};
    rig_parts_add(&copy, whole.items, whole.count);
    rig_outcome original = replay_parts(&copy);
    check(original.complete && original.throws > 0, "the original should hold a throw");

    uint32_t tried = 0, caught = 0;
    for (size_t at = 0; at < whole.count; at++) {
        for (chunk_edit edit = 0; edit < EDIT_COUNT; edit++) {
            /* Nothing follows the index, and a change to it would be made good again. */
            if (at + 1 == whole.count && (edit == SWAPPED || edit == CHANGED))
                continue;
            rig_parts edited = edit_chunk(&whole, at, edit);
            rig_outcome outcome = replay_parts(&edited);
            bool passes = outcome.verified && outcome.complete;
            check(!mrec_digest_equal(&outcome.digest, &original.digest) &&
                      (!passes || outcome.results_checksum == original.results_checksum),
                  "edit %d of chunk %zu went unnoticed", edit, at);
            tried++;
            caught += !passes;
        }
    }
    check(caught > tried * 3 / 4, "only %u of %u were caught without the digest", caught, tried);
    rig_parts_free(&whole);
}

static void resume_into(const char *from, const char *to)
{
    resumed_room room;
    error_info error;
    check(resume_room(from, RESUME_EXACTLY, &room, &error) && room.exact, "%s", error.message);
    recorder *recording = rig_open_recorder(
        &(recorder_config){to, .origin = room.origin, .earlier = room.results}, room.world);
    for (int i = 0; i < 200; i++)
        recorder_tick(recording, &(frame){0}, room.world, world_step(room.world, &(frame){0}));
    rig_close_recorder(recording, room.world);
    resumed_room_free(&room);
}

TEST(a_resumed_recording_is_wholly_proved_only_with_the_one_before)
{
    resume_into("honest.mrec", "second.mrec");
    rig_outcome alone = rig_replay("second.mrec");
    assert_true(alone.verified && !alone.complete);
    assert_int_equal(alone.carried_throws, honest.throws);
    check_contains(alone.remarks, "resumed carried ");

    rig_outcome both = rig_replay_both("honest.mrec", "second.mrec");
    assert_true(both.verified && both.complete && both.carried_throws == 0);
    assert_int_equal(both.throws, alone.throws + alone.carried_throws);
    assert_true(mrec_digest_equal(&both.digest, &alone.digest));

    carry_invented_throw("second.mrec", TICKS);
    expect_mismatch(rig_replay("forged.mrec"), "the standings do not bear out");
    expect_mismatch(rig_replay_both("honest.mrec", "forged.mrec"), "not those of the recording");
}

/* Such standings could be invented, with no throw to give them away. */
TEST(a_game_from_before_a_resume_is_unproved_even_with_no_throw)
{
    const uint32_t ticks[] = {1, 47};
    for (uint32_t begun = 0; begun < 2; begun++) {
        file_remove("early.mrec");
        file_remove("after-early.mrec");
        evening_record(&plan, ticks[begun], "early.mrec");
        resume_into("early.mrec", "after-early.mrec");
        rig_outcome alone = rig_replay("after-early.mrec");
        assert_true(alone.verified && alone.carried_throws == 0);
        assert_int_equal(alone.complete, !begun);
    }
}

/* The two differ only in a line of chat, which leaves no trace in the world or the results. */
TEST(the_last_digest_binds_the_recordings_before_it)
{
    evening_plan silent = plan;
    silent.chat_every_ticks = 0;
    evening_record(&plan, 100, "talkative.mrec");
    evening_record(&silent, 100, "silent.mrec");
    resume_into("talkative.mrec", "after-talk.mrec");
    resume_into("silent.mrec", "after-silence.mrec");
    rig_outcome a = rig_replay("after-talk.mrec"), b = rig_replay("after-silence.mrec");
    assert_int_equal(a.hash, b.hash);
    assert_false(mrec_digest_equal(&a.digest, &b.digest));
}

TEST(version_1_verifies_with_a_caution_and_resumes)
{
    rig_outcome old = rig_replay(VERSION_1_FILE);
    assert_true(old.verified && old.complete);
    assert_string_equal(old.remarks, "version_1 unwitnessed ");
    resume_into(VERSION_1_FILE, "after-1.mrec");
    rig_outcome both = rig_replay_both(VERSION_1_FILE, "after-1.mrec");
    check(both.verified && both.complete, "%s%s", both.why.message, both.remarks);
    assert_int_equal(both.throws, old.throws);
}

TEST(a_part_cut_out_runs_between_its_very_ticks_and_says_what_it_is)
{
    enum { FROM = 411, TO = 977 };
    error_info error;
    mrec_reader *reader = rig_open("honest.mrec");
    check(excerpt_write(reader, FROM, TO, "part.mrec", &error), "%s", error.message);
    assert_false(excerpt_write(reader, FROM, TO, "part.mrec", &error));
    mrec_close(reader);

    reader = rig_open("part.mrec");
    assert_int_equal(reader->first_tick, FROM);
    assert_true(mrec_digest_equal(&reader->head.origin.source, &honest.digest));
    mrec_close(reader);
    rig_outcome part = rig_replay("part.mrec");
    assert_true(part.verified && !part.complete && part.throws > 0 && part.carried_throws == 0);
    check_contains(part.remarks, "excerpt ");
    assert_int_equal(part.hash, evening_record(&plan, TO, "until.mrec"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recorder_and_a_replay_both_give_the_blake2b_of_the_file),
        cmocka_unit_test(other_throws_before_the_true_last_state_do_not_pass),
        cmocka_unit_test(a_beginning_that_is_cut_off_is_missed),
        cmocka_unit_test(invented_throws_do_not_pass_as_carried),
        cmocka_unit_test(any_chunk_changed_dropped_repeated_or_reordered_changes_the_digest),
        cmocka_unit_test(a_resumed_recording_is_wholly_proved_only_with_the_one_before),
        cmocka_unit_test(a_game_from_before_a_resume_is_unproved_even_with_no_throw),
        cmocka_unit_test(the_last_digest_binds_the_recordings_before_it),
        cmocka_unit_test(version_1_verifies_with_a_caution_and_resumes),
        cmocka_unit_test(a_part_cut_out_runs_between_its_very_ticks_and_says_what_it_is),
    };
    return cmocka_run_group_tests(tests, record_honest_evening, rig_leave_scratch_folder);
}
