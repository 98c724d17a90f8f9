/* Several tables, a final and witnessed throws: the room's results, a replay's and playback's. */
#include "client/playback/playback.h"
#include "common/base/memory.h"
#include "common/platform/file_source.h"
#include "proto/recording/recorded_results.h"
#include "server/recording/resume.h"
#include "tests/support/banquet_rig.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

#define PINNED_FILE SOURCE_DIR "/tests/fixtures/banquet.mrec"

enum { TABLES = 3, SEATED = 3 };

static banquet *open_recorded(const char *path, uint8_t tables)
{
    world_config config = world_config_default();
    config.evening.tables = tables;
    config.evening.rules.final = FINAL_ROUNDS;
    config.evening.rules.final_rounds = 1;
    banquet *b = banquet_open(&config, 0);
    b->witnessed = true;
    b->results = results_create(0);
    b->recording = rig_open_recorder(&(recorder_config){path, .wait_for_disk = true}, b->world);
    for (uint32_t slot = 0; slot < SEATED * tables; slot++) {
        banquet_do(b, (command){COMMAND_JOIN, slot, .join.player = banquet_person(slot)});
        banquet_do(b, (command){COMMAND_SEAT, slot, slot % tables});
    }
    assert_int_equal(banquet_do(b, (command){COMMAND_GAME_START, SLOT_NONE, TABLE_ALL}), 0);
    return b;
}

/* Returns the results, as the room had them. */
static results *close_recorded(banquet *b)
{
    results *live = b->results;
    rig_close_recorder(b->recording, b->world);
    banquet_close(b);
    return live;
}

static void expect_same_json(const results *a, const results *b)
{
    byte_buffer a_text = {0}, b_text = {0};
    results_write_json(a, NULL, &a_text);
    results_write_json(b, NULL, &b_text);
    assert_string_equal((char *)a_text.data, (char *)b_text.data);
    bytes_free(&a_text);
    bytes_free(&b_text);
}

static void expect_replay_gives(const char *path, const results *live)
{
    mrec_reader *reader = rig_open(path);
    replay r = replay_start(reader, NULL);
    while (replay_next(&r) != MREC_AT_END)
        continue;
    check(replay_verified(&r) && replay_complete(&r), "%s", r.why.message);
    expect_same_json(r.results, live);
    replay_free(&r);
    mrec_close(reader);
}

static void expect_playback_gives(const char *path, const results *live)
{
    error_info error;
    playback *p = playback_open(file_source_open(path, &error), &error);
    check(p, "%s", error.message);
    uint32_t count, marked, so_far;
    const results_throw *throws = results_throws(live, &count);
    const playback_mark *marks = playback_marks(p, &marked);
    assert_int_equal(marked, count);
    for (uint32_t i = count; i-- > 0;) {
        assert_int_equal(marks[i].table, throws[i].result.table);
        playback_watch_table(p, marks[i].table);
        playback_seek(p, marks[i].time_s);
        room_picture picture = playback_picture(p);
        assert_int_equal(picture.layout->count, TABLES);
        assert_memory_equal(picture.game->throw.faces, throws[i].result.faces, DICE_COUNT);
        const results_throw *seen = results_throws(playback_results(p), &so_far);
        check(so_far > i && seen[so_far - 1].tick == throws[i].tick, "results at throw %u", i);
    }
    while (!playback_paused(p))
        playback_update(p, 0.4);
    expect_same_json(playback_results(p), live);
    playback_close(p);
}

TEST(the_room_a_replay_and_playback_agree_on_a_banquet_with_a_final)
{
    banquet *b = open_recorded("banquet.mrec", TABLES);
    banquet_play(b, 700);
    evening_settings renamed = world_settings(b->world)->evening;
    strcpy(renamed.name, "中秋");
    const command orders[] = {{COMMAND_CONFIGURE, SLOT_NONE, .settings = &renamed},
                              {COMMAND_CHEER, 4, 1, .cheer = CHEER_WOW},
                              {COMMAND_STAND_IN, 0, 0},
                              {COMMAND_STAND_IN, 1, 1},
                              {COMMAND_FINAL, SLOT_NONE}};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        assert_int_equal(banquet_do(b, orders[i]), REFUSAL_NONE);
    while (!results_final(b->results) || results_final(b->results)->phase != GAME_OVER)
        banquet_until(b, EVENT_RESULT, true);
    results *live = close_recorded(b);

    if (getenv("MOONROOM_PIN")) {
        byte_buffer file = rig_read("banquet.mrec");
        rig_write(PINNED_FILE, file.data, file.size);
        bytes_free(&file);
    }
    expect_replay_gives("banquet.mrec", live);
    expect_playback_gives("banquet.mrec", live);
    assert_string_equal(rig_replay("banquet.mrec").remarks, "");
    for (resume_mode mode = RESUME_EXACTLY; mode <= RESUME_GAMES_ONLY; mode++) {
        resumed_room room;
        error_info error;
        check(resume_room("banquet.mrec", mode, &room, &error), "%s", error.message);
        assert_true(results_agree(room.results, live));
        assert_string_equal(world_settings(room.world)->evening.name, "中秋");
        assert_true(world_game(room.world, 0)->final);
        assert_int_equal(world_game(room.world, TABLES - 1)->number, 1);
        resumed_room_free(&room);
    }
    results_destroy(live);
}

TEST(the_pinned_banquet_still_verifies_and_plays)
{
    rig_outcome outcome = rig_replay(PINNED_FILE);
    check(outcome.complete && outcome.verdict != REPLAY_MISMATCH,
          "%s%s\nSee \"Changing the simulation\" in docs/recordings.md", outcome.why.message,
          outcome.ending.cause.message);
    mrec_reader *reader = rig_open(PINNED_FILE);
    results *recorded = mrec_results_read(reader, UINT32_MAX);
    assert_int_equal(results_final(recorded)->phase, GAME_OVER);
    expect_playback_gives(PINNED_FILE, recorded);
    results_destroy(recorded);
    mrec_close(reader);
}

TEST(a_recording_with_no_game_has_empty_results)
{
    error_info error;
    uint32_t count;
    evening_record(&(evening_plan){0}, 5, "idle.mrec");
    playback *p = playback_open(file_source_open("idle.mrec", &error), &error);
    results_games(playback_results(p), &count);
    assert_int_equal(count, 0);
    playback_close(p);
}

static void drop_a_share(throw_proof *proof)
{
    proof->revealed[0] = false;
}

static void invent_a_share(throw_proof *proof)
{
    proof->shares[0].bytes[0] ^= 1;
}

static void reuse_a_share(throw_proof *proof)
{
    proof->shares[0] = (witness_share){{42}};
    proof->challenge.witnesses[0].commitment = witness_commit(&proof->shares[0]);
}

static void ignore_the_witnesses(throw_proof *proof)
{
    for (uint8_t i = 0; i < proof->challenge.witness_count; i++)
        proof->challenge.witnesses[i].committed = proof->revealed[i] = false;
}

TEST(what_a_room_did_to_its_witnesses_shows_in_the_results)
{
    const struct {
        void (*tamper)(throw_proof *proof);
        const char *remark, *json;
    } faults[] = {
        {drop_a_share, "passed_over ", "\"unwitnessed\":0,\"passed_over\":2,\"voided\":0"},
        {invent_a_share, "voided ", "\"voided\":2"},
        {reuse_a_share, "share_reused ", "\"witnesses\":2"},
        {ignore_the_witnesses, "unwitnessed ", "\"unwitnessed\":2"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        file_remove("fault.mrec");
        banquet *b = open_recorded("fault.mrec", 1);
        b->tamper = faults[i].tamper;
        banquet_until(b, EVENT_RESULT, true);
        banquet_until(b, EVENT_RESULT, true);
        results *live = close_recorded(b);
        expect_replay_gives("fault.mrec", live);
        rig_outcome outcome = rig_replay("fault.mrec");
        assert_string_equal(outcome.remarks, faults[i].remark);
        byte_buffer text = {0};
        results_write_json(live, NULL, &text);
        check_contains((const char *)text.data, faults[i].json);
        bytes_free(&text);
        results_destroy(live);
    }
}

/* The world steps with a share left out, and the file claims that none was. */
TEST(a_proof_that_is_not_the_one_used_is_caught)
{
    banquet *b = open_recorded("swapped.mrec", 1);
    b->holds_releases = true;
    throw_proof claimed =
        banquet_prove(b, &banquet_until(b, EVENT_THROW_ANNOUNCED, true)->announcement);
    throw_proof used = claimed;
    drop_a_share(&used);
    command release = {COMMAND_RELEASE, SLOT_NONE, 0, .proof = &used};
    world_events events = world_step(b->world, &(frame){&release, 1});
    release.proof = &claimed;
    recorder_tick(b->recording, &(frame){&release, 1}, b->world, events);
    banquet_until(b, EVENT_RESULT, false);
    results_destroy(close_recorded(b));
    assert_int_equal(rig_replay("swapped.mrec").verdict, REPLAY_MISMATCH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_room_a_replay_and_playback_agree_on_a_banquet_with_a_final),
        cmocka_unit_test(the_pinned_banquet_still_verifies_and_plays),
        cmocka_unit_test(a_recording_with_no_game_has_empty_results),
        cmocka_unit_test(what_a_room_did_to_its_witnesses_shows_in_the_results),
        cmocka_unit_test(a_proof_that_is_not_the_one_used_is_caught),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
