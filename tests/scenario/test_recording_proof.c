/* A recording verifies, and one that lies in either track does not. */
#include "common/base/memory.h"
#include "common/platform/file_source.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

enum { TICKS = 1500, LIE_TICK = 317 };

static const evening_plan plan = {
    .seed = 5, .players = 6, .seated = 3, .level_change_tick = 700, .chat_every_ticks = 100};

TEST(a_recording_gives_the_hash_of_every_tick)
{
    uint64_t last_hash = evening_record(&plan, TICKS, "whole.mrec");
    error_info error;
    mrec_reader *reader =
        mrec_open(file_source_open("whole.mrec", &error), MREC_THOROUGHLY, &error);
    check(reader, "%s", error.message);
    replay r = replay_start(reader, NULL);
    evening *again = evening_create(&plan);
    for (mrec_place place = replay_next(&r); place != MREC_AT_END; place = replay_next(&r)) {
        if (place == MREC_AT_TICK)
            evening_step(again, NULL);
        check(r.verdict == REPLAY_AGREES, "%s", r.why.message);
        assert_int_equal(world_hash(replay_world(&r)), world_hash(evening_world(again)));
    }
    assert_int_equal(r.tick, TICKS);
    assert_int_equal(world_hash(replay_world(&r)), last_hash);
    assert_int_equal(reader->ending.kind, MREC_COMPLETE);
    assert_int_equal(mrec_cursor_view(&r.cursor)->setup.epoch, 1);
    check(mrec_cursor_game(&r.cursor, 0)->throws > 0, "nobody threw");
    evening_destroy(again);
    replay_free(&r);
    mrec_close(reader);
}

TEST(a_recording_may_start_at_any_tick)
{
    evening *e = evening_create(&plan);
    while (world_tick(evening_world(e)) < 47)
        evening_step(e, NULL);
    check(world_game(evening_world(e), 0)->rolling, "the dice should be in the air");
    recorder *recording = rig_open_recorder(&(recorder_config){"late.mrec"}, evening_world(e));
    for (int i = 0; i < 300; i++)
        evening_step(e, recording);
    rig_close_recorder(recording, evening_world(e));
    rig_outcome outcome = rig_replay("late.mrec");
    assert_int_equal(outcome.tick, 347);
    assert_int_equal(outcome.hash, world_hash(evening_world(e)));
    evening_destroy(e);
}

TEST(frames_that_the_world_shrugs_off_are_recorded_too)
{
    const command odd[] = {
        {.kind = 200, .slot = 7},
        {.kind = COMMAND_LEVEL},
        {.kind = COMMAND_THROW, .slot = 5000, .throw.strength = UINT16_MAX},
        {.kind = COMMAND_JOIN, .slot = 9, .join = {{.name = "bell\a\xff"}, true, {NAN, 0, 1e30f}}},
    };
    const character_input inputs[12] = {[9] = {65535, 32768, 255, 255}};
    evening *e = evening_create(&(evening_plan){0});
    recorder *recording = rig_open_recorder(&(recorder_config){"odd.mrec"}, evening_world(e));
    for (uint32_t tick = 0; tick < 40; tick++) {
        frame input = {odd, tick % 20 == 0 ? COUNT_OF(odd) : 0, tick % 13 ? inputs : NULL,
                       tick % 13};
        world_events events = evening_apply(e, &input);
        recorder_tick(recording, &input, evening_world(e), events);
    }
    rig_close_recorder(recording, evening_world(e));
    assert_int_equal(rig_replay("odd.mrec").hash, world_hash(evening_world(e)));
    evening_destroy(e);
}

typedef enum { LIE_INPUT, LIE_FACES, LIE_OF_SILENCE } lie;

/* Returns the tick of the lie. */
static uint32_t record_lie(const char *path, lie told)
{
    uint32_t lie_tick = 0;
    evening *e = evening_create(&plan);
    recorder *recording = rig_open_recorder(&(recorder_config){path}, evening_world(e));
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        frame input = evening_next_frame(e);
        world_events events = evening_apply(e, &input);
        character_input inputs[6];
        room_event shown[64];
        memcpy(inputs, input.inputs, input.input_count * sizeof inputs[0]);
        memcpy(shown, events.items, events.count * sizeof shown[0]);
        input.inputs = inputs;
        events.items = shown;
        if (told == LIE_INPUT && tick >= LIE_TICK) {
            inputs[2].heading += HEADING_STEPS / 2;
            lie_tick = LIE_TICK;
        }
        for (uint32_t i = 0; told != LIE_INPUT && !lie_tick && i < events.count; i++) {
            if (shown[i].kind != EVENT_RESULT || shown[i].result.outcome != THROW_SCORED)
                continue;
            shown[i].result.faces[0] = shown[i].result.faces[0] % 6 + 1;
            events.count = told == LIE_OF_SILENCE ? i : events.count;
            lie_tick = tick;
        }
        recorder_tick(recording, &input, evening_world(e), events);
    }
    rig_close_recorder(recording, evening_world(e));
    evening_destroy(e);
    check(lie_tick > 0, "there was no chance to lie");
    return lie_tick;
}

static rig_outcome expect_mismatch(const char *path, uint32_t tick, uint32_t window_ticks)
{
    rig_outcome outcome = rig_replay(path);
    assert_int_equal(outcome.verdict, REPLAY_MISMATCH);
    const char *prefix = "mismatch between ticks ";
    check_contains(outcome.why.message, prefix);
    char *rest;
    unsigned long from = strtoul(outcome.why.message + strlen(prefix), &rest, 10);
    unsigned long to = strtoul(rest + strlen(" and "), NULL, 10);
    check(from < tick && tick <= to && to - from <= window_ticks, "%u: %s", tick,
          outcome.why.message);
    assert_int_equal(outcome.tick, TICKS); /* the view is still read to its end */
    return outcome;
}

TEST(a_changed_input_is_placed_and_described)
{
    rig_outcome outcome = expect_mismatch("input.mrec", record_lie("input.mrec", LIE_INPUT), 15);
    check_contains(outcome.why.message, "differs in: characters");
    check_contains(outcome.why.message, "at tick 600: player ");
}

TEST(changed_or_missing_results_are_caught)
{
    rig_outcome outcome = expect_mismatch("faces.mrec", record_lie("faces.mrec", LIE_FACES), 1);
    check_contains(outcome.why.message, "the result of a throw");
    outcome = expect_mismatch("silence.mrec", record_lie("silence.mrec", LIE_OF_SILENCE), 1);
    check_contains(outcome.why.message, "the result of a throw");
}

typedef enum { FORGE_PRIZE, FORGE_PLACE, FORGE_NAME, FORGE_DIE, FORGERY_COUNT } forgery;

static void forge_last_view(mrec_chunk *chunk, byte_buffer *payload, void *context)
{
    if (chunk->kind != MREC_CHECKPOINT || chunk->tick != TICKS)
        return;
    mrec_sections sections = rig_sections(payload);
    mrec_view_track *track = mrec_view_track_create();
    mrec_span *records[] = {&sections.state, &sections.poses};
    uint32_t parts[COUNT_OF(records)] = {0};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        wire w = wire_reader(records[i]->data, records[i]->size);
        assert_true(mrec_view_serialize(&w, track, NULL, &parts[i]));
    }

    forgery kind = *(forgery *)context;
    mrec_view *view = memory_copy(mrec_view_track_view(track), sizeof *view);
    game_state game = *mrec_view_track_game(track, 0);
    game.seats[1].prizes[TIER_STRAIGHT] += kind == FORGE_PRIZE;
    view->players[3].numbers[0] += kind == FORGE_PLACE;
    view->roster[0].player.name[0] += kind == FORGE_NAME;
    view->dice[0].numbers[5][4] += kind == FORGE_DIE;
    view->games[0] = (byte_buffer){0};
    mrec_view_set_game(view, 0, &game);

    uint8_t bytes[COUNT_OF(records)][16384];
    mrec_view_track_reset(track);
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        wire w = wire_writer(bytes[i], sizeof bytes[i]);
        assert_true(mrec_view_serialize(&w, track, view, &parts[i]));
        *records[i] = (mrec_span){bytes[i], wire_size(&w)};
    }
    rig_replace_sections(payload, &sections);
    mrec_view_free(view);
    free(view);
    mrec_view_track_destroy(track);
}

TEST(a_view_that_differs_from_the_simulation_is_caught)
{
    const char *const named[FORGERY_COUNT] = {"standings", "where the players are",
                                              "who is in the room", "where the dice are"};
    evening_record(&plan, TICKS, "honest.mrec");
    for (forgery kind = 0; kind < FORGERY_COUNT; kind++) {
        rig_forge("honest.mrec", "forged.mrec", forge_last_view, &kind);
        rig_outcome outcome = expect_mismatch("forged.mrec", TICKS, 1);
        check_contains(outcome.why.message, named[kind]);
    }
}

static void forge_a_hash(mrec_chunk *chunk, byte_buffer *payload, void *context)
{
    if (chunk->kind != MREC_TICKS || chunk->tick != *(uint32_t *)context)
        return;
    mrec_sections sections = rig_sections(payload);
    payload->data[sections.proof.data - payload->data] ^= 1;
}

TEST(an_idle_stretch_is_small_and_still_checked)
{
    evening_record(&(evening_plan){0}, 3600 * TICK_HZ, "empty.mrec");
    byte_buffer file = rig_read("empty.mrec");
    check(file.size < 120000, "an empty hour takes %zu bytes", file.size);
    bytes_free(&file);

    evening_record(&(evening_plan){0}, TICKS, "idle.mrec");
    rig_forge("idle.mrec", "forged.mrec", forge_a_hash, &(uint32_t){500});
    expect_mismatch("forged.mrec", 501, 50);
}

TEST(a_busy_room_keeps_to_its_budget)
{
    enum { SECONDS = 20 };
    evening_plan busy = {.seed = 2, .players = 64, .seated = 8, .gait = GAIT_MOUSE, .floor_m = 80};
    evening_record(&busy, SECONDS * TICK_HZ, "busy.mrec");
    byte_buffer file = rig_read("busy.mrec");
    check(file.size * (3600 / SECONDS) < 60000000, "%d s take %zu bytes", SECONDS, file.size);
    bytes_free(&file);
}

TEST(another_revision_is_read_without_its_proof)
{
    evening_record(&plan, TICKS, "ours.mrec");
    rig_forge("ours.mrec", "theirs.mrec", rig_forge_revision, NULL);
    rig_outcome theirs = rig_replay("theirs.mrec");
    assert_int_equal(theirs.verdict, REPLAY_OTHER_REVISION);
    assert_int_equal(theirs.ending.kind, MREC_COMPLETE);
    assert_int_equal(theirs.tick, TICKS);
    assert_int_equal(theirs.throws, rig_replay("ours.mrec").throws);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_gives_the_hash_of_every_tick),
        cmocka_unit_test(a_recording_may_start_at_any_tick),
        cmocka_unit_test(frames_that_the_world_shrugs_off_are_recorded_too),
        cmocka_unit_test(a_changed_input_is_placed_and_described),
        cmocka_unit_test(changed_or_missing_results_are_caught),
        cmocka_unit_test(a_view_that_differs_from_the_simulation_is_caught),
        cmocka_unit_test(an_idle_stretch_is_small_and_still_checked),
        cmocka_unit_test(a_busy_room_keeps_to_its_budget),
        cmocka_unit_test(another_revision_is_read_without_its_proof),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
