/* A whole game in a real room, on a disk that keeps only what has been synced. */
#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "server/recording/resume.h"
#include "tests/support/recording_rig.h"
#include "tests/support/room_rig.h"
#include "tests/support/test.h"

#include <stdatomic.h>
#include <uv.h>

enum { PLAYERS = 3, SYNC_TICKS_MAX = 10, MOMENTS_MAX = 256 };

/* A sync takes until the test lets it end. */
typedef struct {
    atomic_uint written, durable;
    atomic_bool syncing, may_sync;
    atomic_int sync_status;
} volatile_disk;

static int64_t write_to_cache(void *context, file_handle file, const void *bytes, size_t size)
{
    volatile_disk *disk = context;
    int64_t count = file_write_some(file, bytes, size);
    disk->written += (uint32_t)MAX(count, 0);
    return count;
}

static int sync_when_allowed(void *context, file_handle file)
{
    (void)file;
    volatile_disk *disk = context;
    for (disk->syncing = true; !disk->may_sync;)
        clock_sleep_ms(1);
    if (disk->sync_status == 0)
        disk->durable = disk->written;
    disk->syncing = false;
    return disk->sync_status;
}

static void short_game(world_config *config)
{
    game_rules *rules = &config->evening.rules;
    memcpy(rules->prize_counts, (uint16_t[TIER_COUNT]){0, 0, 0, 0, 1, 4},
           sizeof rules->prize_counts);
    rules->end_without_champion = true;
    rules->turn_s = 1;
}

static room_rig *open_room(const char *path, volatile_disk *disk)
{
    room_rig *rig = room_rig_create((room_rig_config){.seed = 16, .adjust = short_game});
    disk->may_sync = true;
    rig->config.room.recorder = rig_open_recorder(
        &(recorder_config){path, .disk = {write_to_cache, sync_when_allowed, disk}}, rig->world);
    room_rig_reopen(rig);
    return rig;
}

/* The room throws for everyone. The last client is a console. */
static room_rig *start_game(const char *path, volatile_disk *disk)
{
    room_rig *rig = open_room(path, disk);
    for (int i = 0; i < PLAYERS; i++)
        assert_true(session_act(room_rig_join(rig, (session_config){0})->session, ACTION_SEAT));
    room_rig_join(rig, (session_config){.role = ROLE_CONSOLE, .admin_token = RIG_TOKEN});
    room_rig_run(rig, 1);
    assert_true(session_act(rig->clients[0]->session, ACTION_GAME_START));
    return rig;
}

static uint32_t throws_made(const room_rig *rig)
{
    room_stats stats = room_statistics(rig->room);
    uint64_t count = 0;
    for (int outcome = 0; outcome < THROW_OUTCOME_COUNT; outcome++)
        count += stats.throws[outcome];
    return (uint32_t)count;
}

/* The last tick at which that much was durable. */
typedef struct {
    uint32_t durable;
    uint32_t results_heard, turns_shown;
    bool over;
} moment;

static void note_moment(const room_rig *rig, uint32_t durable, moment *moments, uint32_t *count)
{
    *count += *count == 0 || moments[*count - 1].durable != durable;
    check(*count <= MOMENTS_MAX, "the game does not end");
    moment *now = &moments[*count - 1];
    now->durable = durable;
    for (uint32_t i = 0; i < rig->client_count; i++) {
        const game_state *shown = session_game(rig->clients[i]->session);
        now->results_heard = MAX(now->results_heard, rig->clients[i]->event_counts[EVENT_RESULT]);
        now->turns_shown = MAX(now->turns_shown, shown->throws);
        now->over |= shown->phase == GAME_OVER;
    }
}

static void expect_resumes_with(const moment *cut, const uint8_t *bytes, size_t size)
{
    resumed_room back;
    error_info error;
    uint32_t kept;
    rig_write("after.mrec", bytes, size);
    check(resume_room("after.mrec", RESUME_EXACTLY, &back, &error) && back.exact, "%s",
          error.message);
    results_throws(back.results, &kept);
    const game_state *game = world_game(back.world, 0);
    check(kept >= cut->results_heard && game->throws >= cut->turns_shown &&
              (!cut->over || game->phase == GAME_OVER),
          "%u results were announced, and %zu bytes keep %u", cut->results_heard, size, kept);
    resumed_room_free(&back);
}

/* What was not synced may be gone, be there in part, or read as zeros. */
static void expect_cut_loses_nothing_announced(const moment *cut, const byte_buffer *file)
{
    size_t longer = MIN(cut->durable + 150, file->size);
    uint8_t *bytes = memory_copy(file->data, longer);
    expect_resumes_with(cut, bytes, cut->durable);
    expect_resumes_with(cut, bytes, longer);
    memset(bytes + cut->durable, 0, longer - cut->durable);
    expect_resumes_with(cut, bytes, longer);
    free(bytes);
}

TEST(a_power_cut_at_any_tick_loses_no_result_that_was_announced)
{
    static moment moments[MOMENTS_MAX];
    volatile_disk disk = {0};
    room_rig *rig = start_game("cut.mrec", &disk);
    recorder *recording = rig->config.room.recorder;
    uint32_t count = 0, throws = 0, result_tick = 0;
    disk.may_sync = false;
    while (count == 0 || !moments[count - 1].over) {
        room_rig_tick(rig);
        note_moment(rig, disk.durable, moments, &count);
        if (throws_made(rig) > throws) {
            throws++;
            result_tick = world_tick(rig->world);
            while (!disk.syncing)
                clock_sleep_ms(1);
        }
        /* The ticks go on while the sync takes its time, which differs from throw to throw. */
        if (result_tick && world_tick(rig->world) == result_tick + throws * 7 % SYNC_TICKS_MAX) {
            for (disk.may_sync = true; recorder_get_status(recording).synced_tick < result_tick;)
                clock_sleep_ms(1);
            disk.may_sync = false;
        }
    }
    check(throws >= 5, "only %u throws", throws);
    assert_int_equal(room_statistics(rig->room).results_unrecorded, 0);
    disk.may_sync = true;
    rig_close_recorder(recording, rig->world);
    room_rig_destroy(rig);

    byte_buffer file = rig_read("cut.mrec");
    for (uint32_t i = 0; i < count; i++)
        expect_cut_loses_nothing_announced(&moments[i], &file);
    bytes_free(&file);
}

/* Or else a locked room would refuse them. */
TEST(a_player_who_joined_a_second_before_a_power_cut_is_in_the_resumed_room)
{
    volatile_disk disk = {0};
    room_rig *rig = open_room("joined.mrec", &disk);
    recorder *recording = rig->config.room.recorder;
    player_key key = session_get_status(room_rig_join(rig, (session_config){0})->session)->key;
    room_rig_run(rig, 1);
    uint64_t deadline_ns = clock_now_ns() + 20 * SECOND_NS;
    while (recorder_get_status(recording).synced_tick == 0 && clock_now_ns() < deadline_ns)
        clock_sleep_ms(1);
    byte_buffer file = rig_read("joined.mrec");
    rig_write("after.mrec", file.data, MIN(disk.durable, file.size));
    bytes_free(&file);
    rig_close_recorder(recording, rig->world);
    room_rig_destroy(rig);

    resumed_room back;
    error_info error;
    check(resume_room("after.mrec", RESUME_EXACTLY, &back, &error), "%s", error.message);
    assert_true(player_key_equal(&world_roster(back.world)[0].player.key, &key));
    resumed_room_free(&back);
}

TEST(a_disk_that_fails_to_sync_warns_and_the_game_goes_on)
{
    volatile_disk disk = {0};
    room_rig *rig = start_game("failing.mrec", &disk);
    recorder *recording = rig->config.room.recorder;
    disk.sync_status = UV_EIO;
    while (throws_made(rig) == 0)
        room_rig_tick(rig);
    while (!strstr(recorder_get_status(recording).trouble, "cannot be written"))
        clock_sleep_ms(1);
    room_rig_run(rig, 12);
    check(rig->clients[0]->event_counts[EVENT_RESULT] >= 2, "play has stopped");
    assert_int_equal(session_health(rig->clients[PLAYERS]->session)->disk, DISK_FAILING);
    assert_true(room_statistics(rig->room).results_unrecorded >= 2);

    /* A later sync that succeeds says nothing of the pages that the system has dropped. */
    error_info error;
    disk.sync_status = 0;
    assert_false(recorder_close(recording, rig->world, &error));
    check_contains(error.message, "may have lost part of it");
    room_rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_cut_at_any_tick_loses_no_result_that_was_announced),
        cmocka_unit_test(a_player_who_joined_a_second_before_a_power_cut_is_in_the_resumed_room),
        cmocka_unit_test(a_disk_that_fails_to_sync_warns_and_the_game_goes_on),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
