/* tests/fixtures holds a recording of each simulation revision. This build must verify the one of
 * its own revision, which pins the hash of every tick, and must play them all. */
#include "client/playback/playback.h"
#include "common/platform/file_source.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

#include <stdio.h>

TEST(the_simulation_is_as_pinned_for_its_revision)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/fixtures/revision-%u.mrec", world_revision());
    check(file_exists(path), "this revision is not pinned yet: run tests/pin_revision.sh");
    rig_outcome outcome = rig_replay(path);
    check(outcome.opened && outcome.verdict == REPLAY_AGREES &&
              outcome.ending.kind == MREC_COMPLETE,
          "%s%s\nIf the change is meant, raise the number in server/sim/world_revision.c and run "
          "tests/pin_revision.sh",
          outcome.why.message, outcome.ending.cause.message);
}

static uint8_t uppermost_face(quat rotation)
{
    v3 up = quat_rotate(quat_conjugate(rotation), (v3){0, 1, 0});
    const float heights[] = {up.y, up.z, up.x, -up.x, -up.z, -up.y};
    uint8_t best = 0;
    for (uint8_t i = 1; i < 6; i++)
        best = heights[i] > heights[best] ? i : best;
    return best + 1;
}

static void expect_dice_show_the_results(playback *p)
{
    uint32_t count, champions = 0;
    const playback_mark *marks = playback_marks(p, &count);
    for (const playback_mark *mark = marks; mark < marks + count; mark++) {
        playback_seek(p, mark->time_s);
        room_picture picture = playback_picture(p);
        champions += mark->champion;
        assert_string_equal(picture.game->throw.player.name, mark->name);
        for (uint32_t i = 0; mark->outcome == THROW_SCORED && i < DICE_COUNT; i++) {
            const die_pose *die = &picture.poses->table_dice[0].dice[i];
            assert_int_equal(uppermost_face(die->rotation), picture.game->throw.faces[i]);
            check_near(die->position.y, -picture.setup->bowl.depth_m,
                       2 * picture.setup->die_size_m);
        }
    }
    check(champions > 0, "no champion is marked");
}

/* The second level's floor is 0.25 m up. */
static void expect_whole_evening(playback *p)
{
    float lowest_m = 100;
    while (!playback_paused(p)) {
        playback_update(p, 0.05);
        const view_snapshot *poses = playback_picture(p).poses;
        if (poses->epoch == 1 && poses->players[0].flags & POSE_GROUNDED)
            lowest_m = min_f(lowest_m, poses->players[0].feet.y);
    }
    check_near(lowest_m, 0.25, 0.03);
    assert_null(playback_problem(p));
    assert_int_equal(playback_picture(p).game->phase, GAME_OVER);
    assert_string_equal(playback_picture(p).roster[0].player.name, "阿嬷");
    uint32_t count;
    const room_event *chat = playback_chat(p, &count);
    check(count > 0, "the chat is lost");
    assert_string_equal(chat[0].text, "中秋快乐 250");
}

TEST(the_recording_of_every_revision_plays)
{
    for (uint32_t revision = 1; revision <= world_revision(); revision++) {
        char path[PATH_BYTES];
        snprintf(path, sizeof path, SOURCE_DIR "/tests/fixtures/revision-%u.mrec", revision);
        error_info error;
        playback *p = playback_open(file_source_open(path, &error), &error);
        check(p, "%s", error.message);
        expect_whole_evening(p);
        expect_dice_show_the_results(p);
        playback_close(p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_simulation_is_as_pinned_for_its_revision),
        cmocka_unit_test(the_recording_of_every_revision_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
