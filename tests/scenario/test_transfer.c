#include "common/base/memory.h"
#include "proto/transfer.h"
#include "tests/support/link_rig.h"
#include "tests/support/test.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>

#define MB ((size_t)1000000)

static const fake_line near = {.delay_ms = 10};
static const fake_line awful = {
    .delay_ms = 75, .jitter_ms = 30, .loss = 0.05f, .duplication = 0.05f};
static const level_hash no_file = {0};

typedef struct {
    link_rig *rig;
    char folder[32]; /* the room's data folder, or the clients' cache */
    level_cache *cache;
} scene;

static stage *stage_of(uint64_t seed, size_t size)
{
    byte_buffer file = link_rig_level(seed, size, true);
    error_info error;
    stage *made = stage_create(&file, STAGE_SIMULATED, &error);
    check(made, "%s", error.message);
    return made;
}

static scene open_scene(uint64_t seed, size_t level_size, uint64_t cache_bytes)
{
    scene s = {link_rig_create(seed, 16), "/tmp/moonroom-test-XXXXXX"};
    assert_non_null(mkdtemp(s.folder));
    s.rig->depot = depot_create(&(depot_config){s.rig->link, s.folder, 8 * MB, true});
    s.cache = level_cache_create(
        &(level_cache_config){cache_bytes ? s.folder : NULL, cache_bytes, .synchronous = true});
    link_rig_serve(s.rig, stage_of(0, level_size));
    return s;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void close_scene(scene *s)
{
    link_rig_destroy(s->rig);
    level_cache_destroy(s->cache);
    nftw(s->folder, remove_entry, 4, FTW_DEPTH);
}

static uint32_t count_files(const scene *s)
{
    uint32_t count = 0;
    DIR *listing = opendir(s->folder);
    check(listing, "%s", s->folder);
    while (readdir(listing))
        count++;
    closedir(listing);
    return count - 2;
}

static rig_client *join(scene *s, fake_line line, bool administrator)
{
    rig_client *client = link_rig_join(s->rig, line);
    client->administrator = administrator;
    client->courier = courier_create(s->cache);
    courier_attach(client->courier, client->link, client->peer);
    return client;
}

static void rejoin(scene *s, rig_client *client)
{
    fake_network_move(client->transport, (net_address){0x0a000909, 0});
    link_rig_run(s->rig, 10 * 60);
    assert_true(client->seen.closed);
    link_rig_connect(s->rig, client, NULL);
    link_rig_run(s->rig, 60);
    courier_attach(client->courier, client->link, client->peer);
}

typedef parcel_status status_of(const courier *);

/* Returns the seconds that it took to get that far, or to end. */
static double run_until(scene *s, rig_client *client, status_of *status, uint64_t bytes)
{
    uint32_t ticks = 0;
    for (; status(client->courier).phase < PARCEL_DONE; ticks++) {
        if (status(client->courier).bytes_done >= bytes)
            break;
        check(ticks < 120 * 60, "stuck at %d bytes", (int)status(client->courier).bytes_done);
        link_rig_run(s->rig, 1);
    }
    return ticks / 60.0;
}

static double download(scene *s, rig_client *client)
{
    courier_want(client->courier, &s->rig->served->hash, &no_file);
    double seconds = run_until(s, client, courier_download, UINT64_MAX);
    const stage *got = courier_level(client->courier);
    check(got && level_hash_equal(&got->hash, &s->rig->served->hash), "%s",
          courier_download(client->courier).text);
    return seconds;
}

static parcel_status upload(scene *s, rig_client *client, byte_buffer file)
{
    courier_send_level(client->courier, &file);
    run_until(s, client, courier_upload, UINT64_MAX);
    return courier_upload(client->courier);
}

TEST(downloads_are_quick_on_good_lines_and_finish_on_bad_ones)
{
    const struct {
        fake_line line;
        size_t size;
        double seconds_max;
    } cases[] = {{near, 20 * MB, 4}, {{.delay_ms = 50}, 20 * MB, 6}, {awful, 2 * MB, 10}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene s = open_scene(i, cases[i].size, 0);
        double seconds = download(&s, join(&s, cases[i].line, false));
        check(seconds < cases[i].seconds_max, "case %zu took %.1f s", i, seconds);
        close_scene(&s);
    }
}

TEST(a_download_fills_a_slow_line_without_delaying_snapshots)
{
    for (uint32_t rate = 60000; rate < 3 * MB; rate *= 6) {
        scene s = open_scene(1, 15 * (size_t)rate, 0);
        rig_client *client = join(&s, (fake_line){.delay_ms = 20, .bytes_per_s = rate}, false);
        courier_want(client->courier, &s.rig->served->hash, &no_file);
        uint64_t tick = 0, lateness = 0, worst = 0;
        while (!courier_level(client->courier) && ++tick < 60 * 60) {
            link_send(s.rig->link, 0, CHANNEL_STATE, &tick, sizeof tick);
            link_rig_run(s.rig, 1);
            uint64_t age = tick - client->seen.last_number[CHANNEL_STATE];
            lateness += age;
            worst = MAX(worst, age);
        }
        /* On the idle line a snapshot is one tick old. */
        double mean = (double)lateness / (double)tick;
        check(tick < 22 * 60 && mean < 3 && worst <= 8, "%u B/s: %d ticks, %.1f late, %d at worst",
              rate, (int)tick, mean, (int)worst);
        close_scene(&s);
    }
}

TEST(sessions_share_one_download_even_when_its_owner_drops)
{
    scene s = open_scene(1, 4 * MB, 0);
    rig_client *first = join(&s, near, false), *second = join(&s, near, false);
    courier_want(first->courier, &s.rig->served->hash, &no_file);
    courier_want(second->courier, &s.rig->served->hash, &no_file);
    run_until(&s, second, courier_download, 2 * MB);
    assert_int_equal(second->seen.messages[CHANNEL_BULK], 0);
    rejoin(&s, first);
    download(&s, second);
    assert_ptr_equal(courier_level(first->courier), courier_level(second->courier));
    assert_in_range(link_traffic(second->link).bytes_received, MB, 2.2 * MB);
    close_scene(&s);
}

TEST(the_level_may_change_at_any_point_of_a_download)
{
    for (uint32_t seed = 1; seed <= 16; seed++) {
        scene s = open_scene(seed, MB / 4, 0);
        rig_client *client = join(&s, awful, false);
        stage *die = stage_of(99, 5000);
        for (uint32_t change = 0; change < 3; change++) {
            courier_want(client->courier, &s.rig->served->hash, &die->hash);
            link_rig_run(s.rig, seed * 5);
            link_rig_serve(s.rig, stage_of(1 + change % 2, MB / 4));
            depot_serve(s.rig->depot, s.rig->served, die);
            link_rig_run(s.rig, seed % 4 * 9);
        }
        courier_want(client->courier, &s.rig->served->hash, &die->hash);
        run_until(&s, client, courier_download, UINT64_MAX);
        check(courier_download(client->courier).phase == PARCEL_DONE, "seed %u", seed);
        assert_true(level_hash_equal(&courier_level(client->courier)->hash, &s.rig->served->hash));
        assert_true(level_hash_equal(&courier_die_model(client->courier)->hash, &die->hash));
        stage_release(die);
        close_scene(&s);
    }
}

TEST(a_missing_or_false_level_fails)
{
    scene s = open_scene(1, 1000, 10 * MB);
    rig_client *client = join(&s, near, false);
    courier_want(client->courier, &(level_hash){{1}}, &no_file);
    run_until(&s, client, courier_download, UINT64_MAX);
    check_contains(courier_download(client->courier).text, "does not have");

    s.rig->served->hash.bytes[0] ^= 1;
    courier_want(client->courier, &s.rig->served->hash, &no_file);
    run_until(&s, client, courier_download, UINT64_MAX);
    assert_string_equal(courier_download(client->courier).text, "it does not match its hash");
    assert_int_equal(count_files(&s), 0);
    close_scene(&s);
}

static bool has_to_download(scene *s, rig_client *client, uint64_t seed)
{
    uint32_t before = client->seen.messages[CHANNEL_BULK];
    link_rig_serve(s->rig, stage_of(seed, MB / 10));
    download(s, client);
    link_rig_run(s->rig, 1);
    return client->seen.messages[CHANNEL_BULK] > before;
}

TEST(the_cache_keeps_the_latest_used_and_mends_itself)
{
    scene s = open_scene(1, 1000, MB / 4);
    rig_client *client = join(&s, near, false);
    assert_true(has_to_download(&s, client, 1));
    assert_true(has_to_download(&s, client, 2));
    assert_false(has_to_download(&s, client, 1));
    assert_true(has_to_download(&s, client, 3));
    assert_int_equal(count_files(&s), 2);
    assert_false(has_to_download(&s, client, 1));

    char hex[2 * LEVEL_HASH_BYTES + 1], path[PATH_BYTES];
    error_info error;
    bytes_to_hex(hex, s.rig->served->hash.bytes, LEVEL_HASH_BYTES);
    snprintf(path, sizeof path, "%s/%s.mrl", s.folder, hex);
    assert_true(has_to_download(&s, client, 2));
    assert_true(file_exists(path) && file_write(path, "torn", 4, FILE_SHARED, &error));
    assert_true(has_to_download(&s, client, 1));
    close_scene(&s);
}

static void check_saved_is_served(const scene *s)
{
    char path[PATH_BYTES];
    byte_buffer saved = {0};
    error_info error;
    assert_true(depot_saved_level(s->folder, path) && file_read(path, 8 * MB, &saved, &error));
    level_hash hash = level_hash_of(saved.data, saved.size);
    assert_true(level_hash_equal(&hash, &s->rig->served->hash));
    assert_int_equal(count_files(s), 1);
    bytes_free(&saved);
}

TEST(an_upload_resumes_and_is_kept)
{
    scene s = open_scene(1, 1000, 0);
    rig_client *admin = join(&s, near, true);
    byte_buffer file = link_rig_level(5, 6 * MB, true);
    level_hash hash = level_hash_of(file.data, file.size);
    courier_send_level(admin->courier, &file);
    run_until(&s, admin, courier_upload, 4 * MB);
    rejoin(&s, admin);
    uint64_t before = link_traffic(admin->link).bytes_sent;
    run_until(&s, admin, courier_upload, UINT64_MAX);
    assert_int_equal(courier_upload(admin->courier).phase, PARCEL_DONE);
    assert_in_range(link_traffic(admin->link).bytes_sent - before, MB, 2.2 * MB);
    assert_true(level_hash_equal(&hash, &s.rig->served->hash));
    check_saved_is_served(&s);
    close_scene(&s);
}

TEST(the_running_level_is_kept_without_being_sent)
{
    scene s = open_scene(1, MB, 0);
    rig_client *admin = join(&s, near, true);
    const stage *before = s.rig->served;
    assert_int_equal(upload(&s, admin, link_rig_level(0, MB, true)).phase, PARCEL_DONE);
    assert_ptr_equal(s.rig->served, before);
    assert_in_range(link_traffic(admin->link).bytes_sent, 1, 2000);
    check_saved_is_served(&s);
    close_scene(&s);
}

TEST(bad_uploads_change_nothing)
{
    scene s = open_scene(1, 1000, 0);
    const stage *before = s.rig->served;
    rig_client *guest = join(&s, near, false), *admin = join(&s, near, true);
    check_contains(upload(&s, guest, link_rig_level(1, 1000, true)).text, "administrator");
    check_contains(upload(&s, admin, link_rig_level(1, 8 * MB, true)).text, "limit");
    check_contains(upload(&s, admin, link_rig_level(1, 1000, false)).text, "no floor");
    byte_buffer cut = link_rig_level(1, 1000, true);
    bytes_truncate(&cut, cut.size - 1);
    assert_int_equal(upload(&s, admin, cut).phase, PARCEL_FAILED);

    byte_buffer altered = link_rig_level(1, 1000, true);
    uint8_t *bytes = altered.data;
    courier_send_level(admin->courier, &altered);
    bytes[500] ^= 1;
    run_until(&s, admin, courier_upload, UINT64_MAX);
    check_contains(courier_upload(admin->courier).text, "does not match its hash");

    transfer_send((transfer_route){guest->link, guest->peer},
                  &(transfer_message){TRANSFER_DATA, .total = 1, .chunk = (const uint8_t *)"x",
                                      .chunk_size = 1});
    link_rig_run(s.rig, 10);
    assert_int_equal(guest->seen.reason, CLOSE_PROTOCOL);
    assert_ptr_equal(s.rig->served, before);
    assert_int_equal(count_files(&s), 0);
    close_scene(&s);
}

TEST(an_abandoned_upload_leaves_nothing)
{
    scene s = open_scene(1, 1000, 0);
    rig_client *admin = join(&s, near, true);
    byte_buffer file = link_rig_level(5, 2 * MB, true);
    courier_send_level(admin->courier, &file);
    run_until(&s, admin, courier_upload, MB);
    courier_detach(admin->courier);
    link_rig_run(s.rig, 62 * 60);
    assert_int_equal(count_files(&s), 0);

    uint64_t before = link_traffic(admin->link).bytes_sent;
    courier_attach(admin->courier, admin->link, admin->peer);
    assert_int_equal(upload(&s, admin, link_rig_level(5, 2 * MB, true)).phase, PARCEL_DONE);
    assert_true(link_traffic(admin->link).bytes_sent - before > 2 * MB);
    close_scene(&s);
}

TEST(the_newer_of_two_uploads_wins)
{
    scene s = open_scene(1, 1000, 0);
    rig_client *slow = join(&s, awful, true), *quick = join(&s, near, true);
    byte_buffer file = link_rig_level(5, 2 * MB, true);
    courier_send_level(slow->courier, &file);
    run_until(&s, slow, courier_upload, MB / 10);
    assert_int_equal(upload(&s, quick, link_rig_level(6, 1000, true)).phase, PARCEL_DONE);
    run_until(&s, slow, courier_upload, UINT64_MAX);
    check_contains(courier_upload(slow->courier).text, "newer upload");
    assert_true(slow->seen.open);
    check_saved_is_served(&s);
    close_scene(&s);
}

TEST(a_level_that_cannot_be_kept_runs_with_a_warning)
{
    scene s = open_scene(1, 1000, 0);
    remove(s.folder);
    parcel_status status = upload(&s, join(&s, near, true), link_rig_level(6, 1000, true));
    assert_int_equal(status.phase, PARCEL_DONE);
    check_contains(status.text, "will not survive a restart");
    close_scene(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(downloads_are_quick_on_good_lines_and_finish_on_bad_ones),
        cmocka_unit_test(a_download_fills_a_slow_line_without_delaying_snapshots),
        cmocka_unit_test(sessions_share_one_download_even_when_its_owner_drops),
        cmocka_unit_test(the_level_may_change_at_any_point_of_a_download),
        cmocka_unit_test(a_missing_or_false_level_fails),
        cmocka_unit_test(the_cache_keeps_the_latest_used_and_mends_itself),
        cmocka_unit_test(an_upload_resumes_and_is_kept),
        cmocka_unit_test(the_running_level_is_kept_without_being_sent),
        cmocka_unit_test(bad_uploads_change_nothing),
        cmocka_unit_test(an_abandoned_upload_leaves_nothing),
        cmocka_unit_test(the_newer_of_two_uploads_wins),
        cmocka_unit_test(a_level_that_cannot_be_kept_runs_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
