/* The recorder against a full disk, a stalled one and a crash; resuming; and the folder. */
#include "client/playback/playback.h"
#include "common/base/memory.h"
#include "common/platform/file_source.h"
#include "server/recording/record_folder.h"
#include "server/recording/resume.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static const evening_plan plan = {.seed = 9, .players = 5, .seated = 3, .level_change_tick = 1000};

static atomic_bool disk_stalled;

static int64_t stalling_write(void *context, file_handle file, const void *bytes, size_t size)
{
    (void)context;
    while (disk_stalled)
        usleep(1000);
    return file_write_some(file, bytes, MIN(size, 100));
}

static int64_t failing_write(void *context, file_handle file, const void *bytes, size_t size)
{
    (void)context, (void)file, (void)bytes, (void)size;
    return UV_ENOSPC;
}

/* These wait for as long as it takes, so that a busy machine fails no test. */
static recorder_status await_trouble(recorder *recording, const char *text)
{
    recorder_status status;
    while (status = recorder_get_status(recording), !strstr(status.trouble, text))
        usleep(1000);
    assert_true(status.in_trouble);
    return status;
}

static void await_written(recorder *recording, uint32_t tick)
{
    while (recorder_get_status(recording).written_tick < tick)
        usleep(1000);
}

/* Returns how many throws ended. */
static uint32_t play(evening *e, recorder *recording, uint32_t ticks)
{
    uint32_t throws = 0;
    while (ticks-- > 0) {
        world_events events = evening_step(e, recording);
        for (uint32_t i = 0; i < events.count; i++)
            throws += events.items[i].kind == EVENT_RESULT;
    }
    return throws;
}

static void copy_file(const char *from, const char *to)
{
    byte_buffer bytes = rig_read(from);
    rig_write(to, bytes.data, bytes.size);
    bytes_free(&bytes);
}

TEST(a_throw_is_written_at_once_and_the_rest_within_a_second)
{
    evening *e = evening_create(&plan);
    const world *w = evening_world(e);
    recorder *recording = rig_open_recorder(&(recorder_config){"live.mrec"}, w);
    for (uint32_t throws = 0; throws < 3;) {
        if (play(e, recording, 1) == 0) {
            await_written(recording, world_tick(w) - MIN(world_tick(w), 50));
            continue;
        }
        await_written(recording, world_tick(w));
        rig_outcome outcome = rig_replay("live.mrec");
        assert_int_equal(outcome.throws, ++throws);
        assert_int_equal(outcome.hash, world_hash(w));
        assert_int_equal(outcome.ending.kind, MREC_CUT_SHORT);
    }
    rig_close_recorder(recording, w);
    evening_destroy(e);
}

TEST(a_disk_that_is_full_for_a_while_loses_nothing)
{
    evening *e = evening_create(&plan);
    const world *w = evening_world(e);
    recorder *recording = rig_open_recorder(&(recorder_config){"full.mrec"}, w);
    play(e, recording, 600);
    await_written(recording, 600);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    rlim_t limit = recorder_get_status(recording).bytes + 5000;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, usual.rlim_max});
    play(e, recording, 1200);
    recorder_status status = await_trouble(recording, "cannot be written");
    rig_outcome during = rig_replay("full.mrec");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status.bytes, limit);
    assert_int_equal(status.errors, 1);
    assert_int_equal(during.tick, status.written_tick);
    assert_int_equal(during.ending.kind, MREC_CUT_SHORT);

    await_written(recording, 1800);
    rig_close_recorder(recording, w);
    rig_outcome after = rig_replay("full.mrec");
    assert_int_equal(after.ending.kind, MREC_COMPLETE);
    assert_int_equal(after.gaps, 0);
    assert_int_equal(after.hash, world_hash(w));
    evening_destroy(e);
}

static void expect_playback_crosses_gap(const char *path, uint32_t last_tick)
{
    error_info error;
    playback *p = playback_open(file_source_open(path, &error), &error);
    check(p, "%s", error.message);
    uint32_t before = 0, after = 0;
    while (after - before <= 1) {
        check(after < last_tick, "no gap was met");
        before = after;
        playback_step(p, 1);
        after = playback_picture(p).poses->tick;
    }
    playback_step(p, -1);
    assert_int_equal(playback_picture(p).poses->tick, before);
    playback_seek(p, (before + after) / 2.0 / TICK_HZ);
    assert_int_equal(playback_picture(p).poses->tick, after);
    assert_int_equal(playback_picture(p).setup->epoch, 1);
    playback_close(p);
}

TEST(a_stalled_disk_leaves_a_gap_that_keeps_its_throws)
{
    evening *e = evening_create(&plan);
    const world *w = evening_world(e);
    recorder_config config = {"slow.mrec", .backlog_bytes_max = 20000,
                              .disk.write = stalling_write};
    recorder *recording = rig_open_recorder(&config, w);
    uint32_t throws = play(e, recording, 100);
    await_written(recording, 50);

    disk_stalled = true;
    throws += play(e, recording, 2000); /* would never return, if a tick waited for the disk */
    await_trouble(recording, "the disk is slow");
    recorder_status status = await_trouble(recording, "left out");
    check(status.written_tick <= 100 && status.errors == 1, "at tick %u", status.written_tick);

    disk_stalled = false;
    while (recorder_get_status(recording).written_tick < 2200) {
        throws += play(e, recording, 1);
        usleep(200);
    }
    rig_close_recorder(recording, w);
    rig_outcome outcome = rig_replay("slow.mrec");
    check(outcome.verdict == REPLAY_AGREES, "%s", outcome.why.message);
    assert_int_equal(outcome.hash, world_hash(w));
    check(outcome.gaps > 0 && outcome.carried_throws > 0, "nothing was left out");
    assert_int_equal(outcome.throws + outcome.carried_throws, throws);
    expect_playback_crosses_gap("slow.mrec", outcome.tick);
    evening_destroy(e);
}

TEST(waiting_for_the_disk_drops_nothing_and_reports_failure)
{
    evening *e = evening_create(&plan);
    const world *w = evening_world(e);
    recorder_config config = {"wait.mrec", .wait_for_disk = true, .backlog_bytes_max = 1,
                              .disk.write = stalling_write};
    recorder *recording = rig_open_recorder(&config, w);
    play(e, recording, 700);
    rig_close_recorder(recording, w);
    assert_int_equal(rig_replay("wait.mrec").gaps, 0);
    assert_int_equal(rig_replay("wait.mrec").hash, world_hash(w));

    for (int waits = 0; waits < 2; waits++) {
        config = (recorder_config){.folder = "failing",
                                   .wait_for_disk = waits,
                                   .backlog_bytes_max = 1,
                                   .disk.write = failing_write};
        recording = rig_open_recorder(&config, w);
        play(e, recording, 200);
        error_info error;
        assert_false(recorder_close(recording, w, &error));
        check_contains(error.message, system_error_text(UV_ENOSPC));
    }
    evening_destroy(e);
}

static void expect_same_standings(const game_state *a, const game_state *b)
{
    assert_int_equal(a->number, b->number);
    assert_int_equal(a->seat_count, b->seat_count);
    assert_int_equal(a->turn, b->turn);
    assert_memory_equal(a->prizes_left, b->prizes_left, sizeof a->prizes_left);
    for (uint32_t seat = 0; seat < a->seat_count; seat++) {
        assert_memory_equal(&a->seats[seat].player, &b->seats[seat].player,
                            sizeof(player_identity));
        assert_memory_equal(a->seats[seat].prizes, b->seats[seat].prizes, sizeof a->prizes_left);
    }
}

static uint32_t count_throws(const results *list)
{
    uint32_t count;
    results_throws(list, &count);
    return count;
}

static void expect_resumes(const char *path, const world *w, uint32_t throws, bool exact)
{
    resumed_room room;
    error_info error;
    check(resume_room(path, RESUME_EXACTLY, &room, &error), "%s", error.message);
    assert_int_equal(room.exact, exact);
    assert_int_equal(world_tick(room.world), world_tick(w));
    assert_int_equal(world_hash(room.world) == world_hash(w), exact);
    assert_true(level_hash_equal(&room.level->hash, &world_level(w)->hash));
    check(room.die_model && !level_hash_equal(&room.die_model->hash, &room.level->hash), "no die");
    expect_same_standings(world_game(room.world, 0), world_game(w, 0));
    assert_int_equal(count_throws(room.results), throws);

    /* The new recording needs nothing from the old, and can be resumed in its turn. */
    unlink("resumed.mrec");
    recorder_config config = {"resumed.mrec", NULL, room.die_model, room.origin, room.results};
    rig_close_recorder(rig_open_recorder(&config, room.world), room.world);
    rig_outcome outcome = rig_replay("resumed.mrec");
    assert_int_equal(outcome.hash, world_hash(room.world));
    assert_int_equal(outcome.carried_throws, throws);
    resumed_room_free(&room);
    check(resume_room("resumed.mrec", RESUME_EXACTLY, &room, &error), "%s", error.message);
    assert_int_equal(count_throws(room.results), throws);
    resumed_room_free(&room);
}

TEST(a_crashed_room_resumes_exactly_or_by_its_game)
{
    evening *e = evening_create(&plan);
    const world *w = evening_world(e);
    recorder_config config = {"crash.mrec", .die_model = world_level(w)};
    recorder *recording = rig_open_recorder(&config, w);
    uint32_t throws = play(e, recording, 1300);
    while (play(e, recording, 1) == 0)
        continue;
    await_written(recording, world_tick(w));
    copy_file("crash.mrec", "crashed.mrec");
    rig_close_recorder(recording, w);

    expect_resumes("crashed.mrec", w, throws + 1, true);
    rig_forge("crashed.mrec", "older.mrec", rig_forge_revision, NULL);
    expect_resumes("older.mrec", w, throws + 1, false);
    evening_destroy(e);
}

TEST(a_file_is_never_overwritten)
{
    error_info error;
    rig_write("precious.mrec", "keep", 4);
    assert_int_equal(symlink("absent", "link.mrec"), 0);
    assert_true(record_file_create("precious.mrec", &error) < 0);
    check_contains(error.message, "precious.mrec: it exists");
    assert_true(record_file_create("link.mrec", &error) < 0);
    byte_buffer kept = rig_read("precious.mrec");
    assert_string_equal((char *)kept.data, "keep");
    bytes_free(&kept);
}

static void write_aged(const char *path, const char *start, time_t age_s)
{
    uint8_t bytes[1000] = {0};
    memcpy(bytes, start, MREC_SIGNATURE_BYTES);
    rig_write(path, bytes, sizeof bytes);
    const struct timespec times[2] = {{.tv_sec = 1000000 - age_s}, {.tv_sec = 1000000 - age_s}};
    assert_int_equal(utimensat(AT_FDCWD, path, times, 0), 0);
}

TEST(pruning_takes_only_our_oldest_finished_recordings)
{
    evening *e = evening_create(&plan);
    recorder *live = rig_open_recorder(&(recorder_config){.folder = "kept/deep"}, evening_world(e));
    recorder *done = rig_open_recorder(&(recorder_config){.folder = "kept/deep"}, evening_world(e));
    assert_string_not_equal(recorder_path(live), recorder_path(done));
    const char *oldest = "kept/deep/room-20300101-000000.mrec";
    const char *newest = "kept/deep/room-20200101-000000_001.mrec";
    const char *spared[] = {"kept/deep/wedding.mrec", "kept/deep/room-20200101-000000.mrec",
                            "kept/deep/room-20200101-000002.mrec", recorder_path(live)};
    write_aged(oldest, MREC_SIGNATURE, 20);
    write_aged(newest, MREC_SIGNATURE, 10);
    write_aged(spared[0], MREC_SIGNATURE, 30);
    write_aged(spared[1], "not ours", 30);
    assert_int_equal(symlink("wedding.mrec", spared[2]), 0);

    assert_int_equal(record_folder_prune("kept/deep", 2000), 0);
    assert_int_equal(record_folder_prune("kept/deep", 1999), 1);
    check(!file_exists(oldest) && file_exists(newest), "the wrong one went");
    rig_close_recorder(done, evening_world(e));
    assert_int_equal(record_folder_prune("kept/deep", 0), 2);
    for (size_t i = 0; i < COUNT_OF(spared); i++)
        check(file_exists(spared[i]), "%s went", spared[i]);
    assert_int_equal(record_folder_prune("nowhere", 0), 0);
    rig_close_recorder(live, evening_world(e));
    evening_destroy(e);
}

int main(void)
{
    program_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_throw_is_written_at_once_and_the_rest_within_a_second),
        cmocka_unit_test(a_disk_that_is_full_for_a_while_loses_nothing),
        cmocka_unit_test(a_stalled_disk_leaves_a_gap_that_keeps_its_throws),
        cmocka_unit_test(waiting_for_the_disk_drops_nothing_and_reports_failure),
        cmocka_unit_test(a_crashed_room_resumes_exactly_or_by_its_game),
        cmocka_unit_test(a_file_is_never_overwritten),
        cmocka_unit_test(pruning_takes_only_our_oldest_finished_recordings),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
