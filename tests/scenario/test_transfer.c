#include "common/base/memory.h"
#include "proto/transfer/transfer.h"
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

static loaded_level *loaded_level_of(uint64_t seed, size_t size)
{
    byte_buffer file = link_rig_level(seed, size, true);
    error_info error;
    loaded_level *made = loaded_level_create(&file, LEVEL_SIMULATED, &error);
    check(made, "%s", error.message);
    return made;
}

static scene open_scene(uint64_t seed, size_t level_size, uint64_t cache_bytes)
{
    scene s = {link_rig_create(seed, 16), "/tmp/moonroom-test-XXXXXX"};
    assert_non_null(mkdtemp(s.folder));
    s.rig->level_server =
        level_server_create(&(level_server_config){s.rig->link, s.folder, 8 * MB, true});
    s.cache = level_cache_create(
        &(level_cache_config){cache_bytes ? s.folder : NULL, cache_bytes, .synchronous = true});
    link_rig_serve(s.rig, loaded_level_of(0, level_size));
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
    client->level_transfer = level_transfer_create(s->cache);
    level_transfer_attach(client->level_transfer, client->link, client->peer);
    return client;
}

static void rejoin(scene *s, rig_client *client)
{
    fake_network_move(client->transport, address_ipv4(0x0a000909, 0));
    link_rig_run(s->rig, 10 * 60);
    assert_true(client->seen.closed);
    link_rig_connect(s->rig, client, NULL);
    link_rig_run(s->rig, 60);
    level_transfer_attach(client->level_transfer, client->link, client->peer);
}

typedef parcel_status status_of(const level_transfer *);

/* Returns the seconds that it took to get that far, or to end. */
static double run_until(scene *s, rig_client *client, status_of *status, uint64_t bytes)
{
    uint32_t ticks = 0;
    for (; status(client->level_transfer).phase < PARCEL_DONE; ticks++) {
        if (status(client->level_transfer).bytes_done >= bytes)
            break;
        check(ticks < 120 * 60, "stuck at %d bytes",
              (int)status(client->level_transfer).bytes_done);
        link_rig_run(s->rig, 1);
    }
    return ticks / 60.0;
}

static double download(scene *s, rig_client *client)
{
    level_transfer_want(client->level_transfer, &s->rig->served->hash, &no_file);
    double seconds = run_until(s, client, level_transfer_download, UINT64_MAX);
    const loaded_level *got = level_transfer_level(client->level_transfer);
    check(got && level_hash_equal(&got->hash, &s->rig->served->hash), "%s",
          level_transfer_download(client->level_transfer).text);
    return seconds;
}

static parcel_status upload(scene *s, rig_client *client, byte_buffer file)
{
    level_transfer_send_level(client->level_transfer, &file);
    run_until(s, client, level_transfer_upload, UINT64_MAX);
    return level_transfer_upload(client->level_transfer);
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
        level_transfer_want(client->level_transfer, &s.rig->served->hash, &no_file);
        uint64_t tick = 0, lateness = 0, worst = 0;
        while (!level_transfer_level(client->level_transfer) && ++tick < 60 * 60) {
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
    level_transfer_want(first->level_transfer, &s.rig->served->hash, &no_file);
    level_transfer_want(second->level_transfer, &s.rig->served->hash, &no_file);
    run_until(&s, second, level_transfer_download, 2 * MB);
    assert_int_equal(second->seen.messages[CHANNEL_BULK], 0);
    rejoin(&s, first);
    download(&s, second);
    assert_ptr_equal(level_transfer_level(first->level_transfer),
                     level_transfer_level(second->level_transfer));
    assert_in_range(link_traffic(second->link).bytes_received, MB, 2.2 * MB);
    close_scene(&s);
}

TEST(the_level_may_change_at_any_point_of_a_download)
{
    for (uint32_t seed = 1; seed <= 16; seed++) {
        scene s = open_scene(seed, MB / 4, 0);
        rig_client *client = join(&s, awful, false);
        loaded_level *die = loaded_level_of(99, 5000);
        for (uint32_t change = 0; change < 3; change++) {
            level_transfer_want(client->level_transfer, &s.rig->served->hash, &die->hash);
            link_rig_run(s.rig, seed * 5);
            link_rig_serve(s.rig, loaded_level_of(1 + change % 2, MB / 4));
            level_server_serve(s.rig->level_server, s.rig->served, die);
            link_rig_run(s.rig, seed % 4 * 9);
        }
        level_transfer_want(client->level_transfer, &s.rig->served->hash, &die->hash);
        run_until(&s, client, level_transfer_download, UINT64_MAX);
        check(level_transfer_download(client->level_transfer).phase == PARCEL_DONE, "seed %u",
              seed);
        assert_true(level_hash_equal(&level_transfer_level(client->level_transfer)->hash,
                                     &s.rig->served->hash));
        assert_true(
            level_hash_equal(&level_transfer_die_model(client->level_transfer)->hash, &die->hash));
        loaded_level_release(die);
        close_scene(&s);
    }
}

TEST(a_missing_or_false_level_fails)
{
    scene s = open_scene(1, 1000, 10 * MB);
    rig_client *client = join(&s, near, false);
    level_transfer_want(client->level_transfer, &(level_hash){{1}}, &no_file);
    run_until(&s, client, level_transfer_download, UINT64_MAX);
    check_contains(level_transfer_download(client->level_transfer).text, "does not have");

    s.rig->served->hash.bytes[0] ^= 1;
    level_transfer_want(client->level_transfer, &s.rig->served->hash, &no_file);
    run_until(&s, client, level_transfer_download, UINT64_MAX);
    assert_string_equal(level_transfer_download(client->level_transfer).text,
                        "it does not match its hash");
    assert_int_equal(count_files(&s), 0);
    close_scene(&s);
}

static bool has_to_download(scene *s, rig_client *client, uint64_t seed)
{
    uint32_t before = client->seen.messages[CHANNEL_BULK];
    link_rig_serve(s->rig, loaded_level_of(seed, MB / 10));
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
    assert_true(level_server_saved_level(s->folder, path) &&
                file_read(path, 8 * MB, &saved, &error));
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
    level_transfer_send_level(admin->level_transfer, &file);
    run_until(&s, admin, level_transfer_upload, 4 * MB);
    rejoin(&s, admin);
    uint64_t before = link_traffic(admin->link).bytes_sent;
    run_until(&s, admin, level_transfer_upload, UINT64_MAX);
    assert_int_equal(level_transfer_upload(admin->level_transfer).phase, PARCEL_DONE);
    assert_in_range(link_traffic(admin->link).bytes_sent - before, MB, 2.2 * MB);
    assert_true(level_hash_equal(&hash, &s.rig->served->hash));
    check_saved_is_served(&s);
    close_scene(&s);
}

TEST(the_running_level_is_kept_without_being_sent)
{
    scene s = open_scene(1, MB, 0);
    rig_client *admin = join(&s, near, true);
    const loaded_level *before = s.rig->served;
    assert_int_equal(upload(&s, admin, link_rig_level(0, MB, true)).phase, PARCEL_DONE);
    assert_ptr_equal(s.rig->served, before);
    assert_in_range(link_traffic(admin->link).bytes_sent, 1, 2000);
    check_saved_is_served(&s);
    close_scene(&s);
}

TEST(bad_uploads_change_nothing)
{
    scene s = open_scene(1, 1000, 0);
    const loaded_level *before = s.rig->served;
    rig_client *guest = join(&s, near, false), *admin = join(&s, near, true);
    check_contains(upload(&s, guest, link_rig_level(1, 1000, true)).text, "administrator");
    check_contains(upload(&s, admin, link_rig_level(1, 8 * MB, true)).text, "limit");
    check_contains(upload(&s, admin, link_rig_level(1, 1000, false)).text, "no floor");
    byte_buffer cut = link_rig_level(1, 1000, true);
    bytes_truncate(&cut, cut.size - 1);
    assert_int_equal(upload(&s, admin, cut).phase, PARCEL_FAILED);

    byte_buffer altered = link_rig_level(1, 1000, true);
    uint8_t *bytes = altered.data;
    level_transfer_send_level(admin->level_transfer, &altered);
    bytes[500] ^= 1;
    run_until(&s, admin, level_transfer_upload, UINT64_MAX);
    check_contains(level_transfer_upload(admin->level_transfer).text, "does not match its hash");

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
    level_transfer_send_level(admin->level_transfer, &file);
    run_until(&s, admin, level_transfer_upload, MB);
    level_transfer_detach(admin->level_transfer);
    link_rig_run(s.rig, 62 * 60);
    assert_int_equal(count_files(&s), 0);

    uint64_t before = link_traffic(admin->link).bytes_sent;
    level_transfer_attach(admin->level_transfer, admin->link, admin->peer);
    assert_int_equal(upload(&s, admin, link_rig_level(5, 2 * MB, true)).phase, PARCEL_DONE);
    assert_true(link_traffic(admin->link).bytes_sent - before > 2 * MB);
    close_scene(&s);
}

TEST(the_newer_of_two_uploads_wins)
{
    scene s = open_scene(1, 1000, 0);
    rig_client *slow = join(&s, awful, true), *quick = join(&s, near, true);
    byte_buffer file = link_rig_level(5, 2 * MB, true);
    level_transfer_send_level(slow->level_transfer, &file);
    run_until(&s, slow, level_transfer_upload, MB / 10);
    assert_int_equal(upload(&s, quick, link_rig_level(6, 1000, true)).phase, PARCEL_DONE);
    run_until(&s, slow, level_transfer_upload, UINT64_MAX);
    check_contains(level_transfer_upload(slow->level_transfer).text, "newer upload");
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
