/* Playback shows what the world did, however a moment is reached. */
#include "client/playback/playback.h"
#include "common/base/memory.h"
#include "common/math/random.h"
#include "common/platform/file_source.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

enum { TICKS = 2000, PLAYERS = 5, CHAT_EVERY_TICKS = 20, LEVEL_TICK = 1001 };

static const evening_plan plan = {.seed = 11,
                                  .players = PLAYERS,
                                  .seated = 3,
                                  .level_change_tick = LEVEL_TICK,
                                  .chat_every_ticks = CHAT_EVERY_TICKS};

/* The proof is taken out, to show that playback needs none of it. */
static playback *open_evening(void)
{
    if (!file_exists("view.mrec")) {
        evening_record(&plan, TICKS, "evening.mrec");
        rig_forge("evening.mrec", "view.mrec", rig_forge_revision, NULL);
    }
    error_info error;
    playback *p = playback_open(file_source_open("view.mrec", &error), &error);
    check(p, "%s", error.message);
    return p;
}

static void expect_players(const room_picture *picture, const world *w, const view_snapshot *truth)
{
    bool sampled = truth->tick % MREC_POSE_EVERY_TICKS == 0 || truth->tick == TICKS;
    assert_int_equal(picture->poses->slot_count, truth->slot_count);
    for (uint32_t slot = 0; slot < truth->slot_count; slot++) {
        const player_pose *shown = &picture->poses->players[slot], *real = &truth->players[slot];
        world_player player;
        assert_int_equal(picture->roster[slot].in_use, world_get_player(w, slot, &player));
        assert_int_equal(shown->flags & POSE_PRESENT, real->flags & POSE_PRESENT);
        if (!(real->flags & POSE_PRESENT) || (!sampled && shown->teleports != real->teleports))
            continue;
        assert_string_equal(picture->roster[slot].player.name, player.identity.name);
        check_near(v3_distance(shown->feet, real->feet), 0, sampled ? 0.002 : 0.6);
        if (sampled)
            check_near((int16_t)(shown->facing - real->facing), 0, 16);
    }
}

static void expect_dice(const dice_poses *shown, const dice_poses *real)
{
    check(shown->visible == real->visible && shown->moving == real->moving, "the dice differ");
    for (uint32_t i = 0; real->visible && i < DICE_COUNT; i++) {
        check_near(v3_distance(shown->dice[i].position, real->dice[i].position), 0, 0.00012);
        check_near(quat_dot(shown->dice[i].rotation, real->dice[i].rotation), 1, 1e-5);
    }
}

TEST(each_step_shows_the_world_as_it_was)
{
    playback *p = open_evening();
    evening *e = evening_create(&plan);
    const world *w = evening_world(e);
    view_snapshot *truth = memory_zeroed(1, sizeof *truth);
    uint32_t mark_count, marks_met = 0;
    const playback_mark *marks = playback_marks(p, &mark_count);
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        world_events events = evening_step(e, NULL);
        world_snapshot(w, truth);
        playback_step(p, 1);
        room_picture picture = playback_picture(p);
        assert_int_equal(picture.poses->tick, tick);
        assert_true(level_hash_equal(&picture.level->hash, &world_level(w)->hash));
        assert_int_equal(picture.game->revision, world_game(w, 0)->revision);
        expect_players(&picture, w, truth);
        expect_dice(&picture.poses->table_dice[0], &truth->table_dice[0]);

        uint32_t passed;
        playback_events(p, &passed);
        assert_int_equal(passed, events.count + (tick % CHAT_EVERY_TICKS == 0));
        for (const room_event *event = events.items; event < events.items + events.count; event++) {
            if (event->kind != EVENT_RESULT)
                continue;
            check(marks_met < mark_count, "a throw has no mark");
            const playback_mark *mark = &marks[marks_met++];
            check_near(mark->time_s, playback_time_s(p), 1e-9);
            assert_string_equal(mark->name, event->result.player.name);
            assert_int_equal(mark->champion, event->result.takes_title);
        }
    }
    check(mark_count > 1 && marks_met == mark_count, "%u of %u marks", marks_met, mark_count);
    assert_null(playback_problem(p));
    free(truth);
    evening_destroy(e);
    playback_close(p);
}

typedef struct {
    uint32_t tick, game_revision, epoch;
    v3 feet[PLAYERS], velocities[PLAYERS];
    die_pose dice[DICE_COUNT];
} moment;

static moment moment_of(const playback *p)
{
    room_picture picture = playback_picture(p);
    moment now = {picture.poses->tick, picture.game->revision, picture.setup->epoch};
    for (uint32_t slot = 0; slot < picture.poses->slot_count; slot++) {
        now.feet[slot] = picture.poses->players[slot].feet;
        now.velocities[slot] = picture.poses->players[slot].velocity;
    }
    memcpy(now.dice, picture.poses->table_dice[0].dice, sizeof now.dice);
    return now;
}

static void expect_chat(const playback *p, uint32_t tick)
{
    uint32_t count, said = tick / CHAT_EVERY_TICKS;
    const room_event *lines = playback_chat(p, &count);
    assert_int_equal(count, MIN(said, PLAYBACK_CHAT_MAX));
    for (uint32_t i = 0; i < count; i++) {
        char text[64];
        snprintf(text, sizeof text, "中秋快乐 %u", (said - count + 1 + i) * CHAT_EVERY_TICKS);
        assert_string_equal(lines[i].text, text);
    }
}

TEST(a_seek_either_way_gives_what_playing_gives)
{
    playback *p = open_evening();
    moment *moments = memory_zeroed(TICKS + 1, sizeof *moments);
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        playback_step(p, tick > 0);
        moments[tick] = moment_of(p);
        expect_chat(p, tick);
    }
    const uint32_t edges[] = {TICKS, TICKS,      TICKS - 1,     0, 600, 599,
                              601,   LEVEL_TICK, LEVEL_TICK - 1};
    random_state random = random_from_seed(4);
    for (uint32_t i = 0; i < 150; i++) {
        uint32_t tick = i < COUNT_OF(edges) ? edges[i] : random_below(&random, TICKS + 1), passed;
        playback_seek(p, (double)tick / TICK_HZ);
        moment now = moment_of(p);
        assert_int_equal(now.tick, tick);
        assert_memory_equal(&now, &moments[tick], sizeof now);
        expect_chat(p, tick);
        playback_events(p, &passed);
        assert_int_equal(passed, 0);
    }
    free(moments);
    playback_close(p);
}

TEST(slow_motion_is_smooth)
{
    playback *p = open_evening();
    playback_seek(p, 0.7);
    playback_set_speed(p, 0.1);
    moment before = moment_of(p);
    uint32_t frames_with_dice_moving = 0;
    for (int frame_number = 0; frame_number < 300; frame_number++) {
        playback_update(p, 1.0 / 60);
        moment now = moment_of(p);
        for (uint32_t slot = 0; slot < PLAYERS; slot++)
            check_near(v3_distance(now.feet[slot], before.feet[slot]), 0, 0.03);
        frames_with_dice_moving += v3_distance(now.dice[0].position, before.dice[0].position) > 0;
        before = now;
    }
    check(frames_with_dice_moving > 200, "the dice moved in %u frames", frames_with_dice_moving);
    check_near(playback_time_s(p), 1.2, 1e-6);
    playback_close(p);
}

TEST(the_controls_keep_within_their_ranges)
{
    playback *p = open_evening();
    check_near(playback_duration_s(p), (double)TICKS / TICK_HZ, 0);
    playback_set_speed(p, 0);
    check_near(playback_speed(p), 0.1, 0);
    playback_set_speed(p, 1000);
    playback_update(p, 1);
    check_near(playback_time_s(p), 16, 0);

    playback_step(p, -1);
    playback_update(p, 1);
    check(playback_paused(p) && playback_picture(p).poses->tick == 959, "a step back");
    playback_seek(p, NAN);
    playback_step(p, -1);
    check_near(playback_time_s(p), 0, 0);

    playback_set_paused(p, false);
    playback_update(p, 1e9);
    assert_true(playback_paused(p));
    check_near(playback_time_s(p), playback_duration_s(p), 0);
    playback_set_paused(p, false);
    check_near(playback_time_s(p), 0, 0);
    playback_close(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_shows_the_world_as_it_was),
        cmocka_unit_test(a_seek_either_way_gives_what_playing_gives),
        cmocka_unit_test(slow_motion_is_smooth),
        cmocka_unit_test(the_controls_keep_within_their_ranges),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
