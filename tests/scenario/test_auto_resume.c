/* Which evening a room carries on, when it gives up on one, and which recordings it keeps. */
#include "common/platform/clock.h"
#include "server/recording/record_folder.h"
#include "server/recording/room_marker.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

enum { TICKS = 400 };

static const evening_plan plan = {.seed = 6, .players = 2, .seated = 2};

/* The parts of a host that concern its recordings. */
typedef struct {
    const char *folder;
    room_marker *marker;
    bool follows_dead_room;
    resumed_room start;
    evening *fresh;
    recorder *recording;
} host;

static const world *world_of(const host *h)
{
    return h->fresh ? evening_world(h->fresh) : h->start.world;
}

static host open_host(const char *folder, uint8_t port)
{
    char recordings[PATH_BYTES];
    path_join(recordings, folder, RECORDINGS_FOLDER);
    host h = {folder, room_marker_create(folder, port)};
    h.follows_dead_room = room_marker_resume(h.marker, &h.start);
    if (!h.follows_dead_room)
        h.start.origin.evening[0] = port;
    h.fresh = h.start.world ? NULL : evening_create(&plan);
    recorder_config config = {
        .folder = recordings, .origin = h.start.origin, .earlier = h.start.results};
    h.recording = rig_open_recorder(&config, world_of(&h));
    room_marker_place(h.marker, recorder_path(h.recording), &h.start.origin);
    return h;
}

static void play(host *h, uint32_t ticks)
{
    while (ticks-- > 0) {
        if (h->fresh)
            evening_step(h->fresh, h->recording);
        else
            recorder_tick(h->recording, &(frame){0}, world_of(h),
                          world_step(h->start.world, &(frame){0}));
    }
}

static void close_host(host *h)
{
    rig_close_recorder(h->recording, world_of(h));
    room_marker_close(h->marker);
    resumed_room_free(&h->start);
    if (h->fresh)
        evening_destroy(h->fresh);
}

/* Closes it, and puts its marker and recording back as they were with `tick` written. */
static void kill_host(host *h, uint32_t tick)
{
    char paths[2][PATH_BYTES];
    byte_buffer files[2];
    snprintf(paths[0], PATH_BYTES, "%s", recorder_path(h->recording));
    snprintf(paths[1], PATH_BYTES, "%s/" ROOM_MARKER_FOLDER "/%02x00000000000000.txt", h->folder,
             h->start.origin.evening[0]);
    while (recorder_get_status(h->recording).written_tick < tick)
        clock_sleep_ms(1);
    for (int i = 0; i < 2; i++)
        files[i] = rig_read(paths[i]);
    close_host(h);
    for (int i = 0; i < 2; i++) {
        rig_write(paths[i], files[i].data, files[i].size);
        bytes_free(&files[i]);
    }
}

static void leave_dead_room(const char *folder, uint8_t port)
{
    host first = open_host(folder, port);
    play(&first, TICKS);
    kill_host(&first, TICKS - 50);
}

TEST(a_room_that_died_is_carried_on_and_one_that_closed_is_not)
{
    char path[PATH_BYTES];
    assert_false(room_marker_find_unclosed("plain", 1, path));
    leave_dead_room("plain", 1);
    assert_true(room_marker_find_unclosed("plain", 1, path));
    host second = open_host("plain", 1);
    assert_true(second.start.exact && world_tick(second.start.world) >= TICKS - 50);
    assert_string_equal(room_marker_resumed_path(second.marker), path);
    close_host(&second);

    host third = open_host("plain", 1);
    assert_false(third.follows_dead_room);
    close_host(&third);
}

TEST(a_room_that_keeps_dying_at_one_tick_keeps_its_games_and_at_last_starts_afresh)
{
    leave_dead_room("loop", 1);
    for (int attempt = 1; attempt <= 6; attempt++) {
        host h = open_host("loop", 1);
        assert_int_equal(h.start.exact, attempt <= 3);
        assert_int_equal(h.start.world != NULL, attempt <= 5);
        if (h.start.world)
            assert_int_equal(world_game(h.start.world, 0)->seat_count, plan.seated);
        /* Its lock goes by the evening's name. */
        assert_true(h.follows_dead_room && h.start.origin.evening[0] == 1);
        kill_host(&h, 0);
    }
}

TEST(a_room_that_gets_a_little_further_each_time_is_always_carried_on)
{
    leave_dead_room("often", 1);
    for (int attempt = 1; attempt <= 8; attempt++) {
        host h = open_host("often", 1);
        assert_true(h.start.exact);
        uint32_t from_tick = world_tick(h.start.world);
        play(&h, TICK_HZ / 5);
        kill_host(&h, from_tick + 1);
    }
}

TEST(rooms_that_share_a_folder_each_find_their_own_evening)
{
    host rooms[2];
    for (uint8_t i = 0; i < 2; i++) {
        rooms[i] = open_host("shared", i + 1);
        assert_false(rooms[i].follows_dead_room);
    }
    room_marker *intruder = room_marker_create("shared", 3);
    error_info error;
    assert_false(room_marker_resume_file(intruder, recorder_path(rooms[0].recording),
                                         &(resumed_room){0}, &error));
    check_contains(error.message, "a running room");
    room_marker_close(intruder);

    for (uint8_t i = 0; i < 2; i++)
        kill_host(&rooms[i], 0);
    for (uint8_t i = 0; i < 2; i++) {
        rooms[i] = open_host("shared", i + 1);
        assert_true(rooms[i].start.exact && rooms[i].start.origin.evening[0] == i + 1);
    }
    for (uint8_t i = 0; i < 2; i++)
        close_host(&rooms[i]);
}

TEST(no_recording_of_an_evening_is_pruned_until_that_has_closed)
{
    leave_dead_room("pruned", 1);
    assert_int_equal(record_folder_prune("pruned/" RECORDINGS_FOLDER, 0), 0);
    host second = open_host("pruned", 1);
    kill_host(&second, 0);
    host third = open_host("pruned", 1);
    assert_int_equal(record_folder_prune("pruned/" RECORDINGS_FOLDER, 0), 0);
    close_host(&third);
    assert_int_equal(record_folder_prune("pruned/" RECORDINGS_FOLDER, 0), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_that_died_is_carried_on_and_one_that_closed_is_not),
        cmocka_unit_test(
            a_room_that_keeps_dying_at_one_tick_keeps_its_games_and_at_last_starts_afresh),
        cmocka_unit_test(a_room_that_gets_a_little_further_each_time_is_always_carried_on),
        cmocka_unit_test(rooms_that_share_a_folder_each_find_their_own_evening),
        cmocka_unit_test(no_recording_of_an_evening_is_pruned_until_that_has_closed),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
