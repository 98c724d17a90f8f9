#include "client/storage/disk/disk_storage.h"
#include "common/base/memory.h"
#include "proto/transfer/transfer.h"
#include "tests/support/download_trial.h"
#include "tests/support/link_rig.h"
#include "tests/support/test.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#define MB ((size_t)1000000)

static const fake_line near = {.delay_ms = 10};
static const fake_line awful = {
    .delay_ms = 75, .jitter_ms = 30, .loss = 0.05f, .duplication = 0.05f};
static const level_hash no_file = {0};

typedef struct {
    link_rig *rig;
    char folder[32]; /* the room's data folder, or the clients' cache */
    storage *disk;
    level_cache *cache;
} scene;

static scene open_scene(uint64_t seed, size_t level_size, uint64_t cache_bytes)
{
    scene s = {link_rig_create(seed, 16), "/tmp/moonroom-test-XXXXXX"};
    assert_non_null(mkdtemp(s.folder));
    s.rig->level_server =
        level_server_create(&(level_server_config){s.rig->link, s.folder, 8 * MB, true});
    if (cache_bytes)
        s.disk = disk_storage_open(&(disk_storage_config){s.folder, s.folder, cache_bytes});
    s.cache = level_cache_create(&(level_cache_config){s.disk, .synchronous = true});
    link_rig_serve(s.rig, link_rig_loaded_level(0, level_size));
    return s;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)place;
    return kind == FTW_F ? remove(path) : rmdir(path);
}

static void close_scene(scene *s)
{
    link_rig_destroy(s->rig);
    level_cache_destroy(s->cache);
    storage_destroy(s->disk);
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
    link_rig_attach(client, s->cache);
    return client;
}

static void rejoin(scene *s, rig_client *client)
{
    fake_network_move(client->transport, address_ipv4(0x0a000909, 0));
    link_rig_run(s->rig, 10 * 60);
    assert_true(client->seen.closed);
    link_rig_connect(s->rig, client, NULL);
    link_rig_run(s->rig, 60);
    link_rig_attach(client, s->cache);
}

static void want(rig_client *client, const level_hash *level_file, const level_hash *die_model)
{
    downloader_want_level(client->level_transfer->downloader, level_file, die_model);
}

static void send_level(rig_client *client, byte_buffer *file)
{
    uploader_send(client->level_transfer->uploader, file, &(upload_source){0});
}

static transfer_status download_status(const rig_client *client)
{
    return downloader_level_status(client->level_transfer->downloader);
}

static transfer_status upload_status(const rig_client *client)
{
    return uploader_status(client->level_transfer->uploader);
}

typedef transfer_status status_of(const rig_client *);

/* Returns the seconds that it took to get that far, or to end. */
static double run_until(scene *s, rig_client *client, status_of *status, uint64_t bytes)
{
    uint32_t ticks = 0;
    for (; status(client).phase < PROGRESS_DONE; ticks++) {
        if (status(client).bytes_done >= bytes)
            break;
        check(ticks < 120 * 60, "stuck at %d bytes", (int)status(client).bytes_done);
        link_rig_run(s->rig, 1);
    }
    return ticks / 60.0;
}

static double download(scene *s, rig_client *client)
{
    want(client, &s->rig->served->hash, &no_file);
    double seconds = run_until(s, client, download_status, UINT64_MAX);
    const loaded_level *got = downloader_level(client->level_transfer->downloader);
    check(got && level_hash_equal(&got->hash, &s->rig->served->hash), "%s",
          download_status(client).text);
    return seconds;
}

static transfer_status upload(scene *s, rig_client *client, byte_buffer file)
{
    send_level(client, &file);
    run_until(s, client, upload_status, UINT64_MAX);
    return upload_status(client);
}

TEST(downloads_are_quick_on_good_lines_and_on_lossy_ones)
{
    const struct {
        fake_line line;
        size_t size;
        double mb_s_least;
    } cases[] = {{near, 10 * MB, 5},
                 {{.delay_ms = 50}, 10 * MB, 3},
                 {{.delay_ms = 50, .loss = 0.1f}, 10 * MB, 1.5},
                 {awful, 2 * MB, 0.2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double mb_s = download_trial(i, cases[i].line, cases[i].size).bytes_per_s / MB;
        check(mb_s > cases[i].mb_s_least, "case %zu gave %.2f MB/s", i, mb_s);
    }
}

/* A long queue shows congestion as delay, and a short one only as loss. */
TEST(a_download_fills_a_slow_line_without_delaying_or_losing_snapshots)
{
    const struct {
        uint32_t bytes_per_s, queue_ms;
        double share_least; /* of what the snapshots leave */
    } lines[] = {{60000, 1000, 0.73}, {60000, 100, 0.5},     {360000, 1000, 0.73},
                 {360000, 25, 0.5},   {2160000, 1000, 0.73}, {2160000, 25, 0.5}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        uint32_t rate = lines[i].bytes_per_s;
        fake_line line = {.delay_ms = 20, .bytes_per_s = rate, .queue_ms = lines[i].queue_ms};
        download_figures got = download_trial(1, line, (size_t)rate * (rate < MB ? 15 : 5));
        double spare = rate - (TRIAL_SNAPSHOT_BYTES + LINK_STATE_OVERHEAD_BYTES) * TICK_HZ;
        check(got.bytes_per_s > spare * lines[i].share_least && got.late_ticks < 2 &&
                  got.late_ticks_most <= 7 && got.snapshot_loss < 0.03,
              "line %zu: %.0f B/s, %.1f ticks late, %.0f at worst, %.3f lost", i, got.bytes_per_s,
              got.late_ticks, got.late_ticks_most, got.snapshot_loss);
    }
}

TEST(sessions_share_one_download_even_when_its_owner_drops)
{
    scene s = open_scene(1, 4 * MB, 0);
    rig_client *first = join(&s, near, false), *second = join(&s, near, false);
    want(first, &s.rig->served->hash, &no_file);
    want(second, &s.rig->served->hash, &no_file);
    run_until(&s, second, download_status, 2 * MB);
    assert_int_equal(second->seen.messages[CHANNEL_BULK], 0);
    rejoin(&s, first);
    download(&s, second);
    assert_ptr_equal(downloader_level(first->level_transfer->downloader),
                     downloader_level(second->level_transfer->downloader));
    assert_in_range(link_traffic(second->link).bytes_received, MB, 2.2 * MB);
    close_scene(&s);
}

TEST(the_level_may_change_at_any_point_of_a_download)
{
    for (uint32_t seed = 1; seed <= 16; seed++) {
        scene s = open_scene(seed, MB / 4, 0);
        rig_client *client = join(&s, awful, false);
        loaded_level *die = link_rig_loaded_level(99, 5000);
        for (uint32_t change = 0; change < 3; change++) {
            want(client, &s.rig->served->hash, &die->hash);
            link_rig_run(s.rig, seed * 5);
            link_rig_serve(s.rig, link_rig_loaded_level(1 + change % 2, MB / 4));
            level_server_serve(s.rig->level_server, s.rig->served, die);
            link_rig_run(s.rig, seed % 4 * 9);
        }
        want(client, &s.rig->served->hash, &die->hash);
        run_until(&s, client, download_status, UINT64_MAX);
        check(download_status(client).phase == PROGRESS_DONE, "seed %u", seed);
        assert_true(level_hash_equal(&downloader_level(client->level_transfer->downloader)->hash,
                                     &s.rig->served->hash));
        assert_true(level_hash_equal(
            &downloader_die_model(client->level_transfer->downloader)->hash, &die->hash));
        loaded_level_release(die);
        close_scene(&s);
    }
}

TEST(a_missing_or_false_level_fails)
{
    scene s = open_scene(1, 1000, 10 * MB);
    rig_client *client = join(&s, near, false);
    want(client, &(level_hash){{1}}, &no_file);
    run_until(&s, client, download_status, UINT64_MAX);
    check_contains(download_status(client).text, "does not have");

    s.rig->served->hash.bytes[0] ^= 1;
    want(client, &s.rig->served->hash, &no_file);
    run_until(&s, client, download_status, UINT64_MAX);
    assert_string_equal(download_status(client).text, "it does not match its hash");
    assert_int_equal(count_files(&s), 0);
    close_scene(&s);
}

static bool has_to_download(scene *s, rig_client *client, uint64_t seed)
{
    uint32_t before = client->seen.messages[CHANNEL_BULK];
    link_rig_serve(s->rig, link_rig_loaded_level(seed, MB / 10));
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

/* Returns how many bytes the new client needed to finish. */
static uint64_t restart_and_download(scene *s, rig_client *old)
{
    level_transfer_destroy(old->level_transfer);
    old->level_transfer = NULL;
    level_cache_destroy(s->cache);
    s->cache = level_cache_create(&(level_cache_config){s->disk, .synchronous = true});
    rig_client *client = join(s, near, false);
    download(s, client);
    assert_int_equal(count_files(s), 1);
    return link_traffic(client->link).bytes_received;
}

TEST(a_download_resumes_after_a_restart_unless_its_part_is_damaged)
{
    static const size_t damaged_sizes[] = {0, MB, 5 * MB};
    for (size_t i = 0; i < COUNT_OF(damaged_sizes); i++) {
        scene s = open_scene(1, 4 * MB, 20 * MB);
        rig_client *first = join(&s, near, false);
        want(first, &s.rig->served->hash, &no_file);
        run_until(&s, first, download_status, 3 * MB);
        if (damaged_sizes[i] > 0) {
            uint8_t *zeros = memory_zeroed(damaged_sizes[i], 1);
            s.disk->calls->delete_level(s.disk, &s.rig->served->hash);
            s.disk->calls->append_part(s.disk, &s.rig->served->hash, 0, zeros, damaged_sizes[i]);
            free(zeros);
        }
        uint64_t needed = restart_and_download(&s, first);
        check(damaged_sizes[i] > 0 ? needed > 4 * MB : needed < 3 * MB / 2, "case %zu needed %d", i,
              (int)needed);
        close_scene(&s);
    }
}

TEST(a_level_that_is_too_large_for_the_device_is_not_fetched)
{
    scene s = open_scene(1, 8 * MB, 0);
    level_cache_destroy(s.cache);
    s.cache = level_cache_create(&(level_cache_config){.file_bytes_max = MB});
    rig_client *client = join(&s, near, false);
    want(client, &s.rig->served->hash, &no_file);
    link_rig_run(s.rig, 120);
    check_contains(download_status(client).text, "too large for this device");
    assert_in_range(link_traffic(client->link).bytes_received, 1, MB / 10);
    close_scene(&s);
}

static transfer_status attachment_status(const rig_client *client)
{
    return downloader_attachment_status(client->level_transfer->downloader);
}

TEST(an_attachment_goes_ahead_of_the_level_and_then_expires)
{
    scene s = open_scene(1, 2 * MB, 0);
    rig_client *client = join(&s, (fake_line){.delay_ms = 10, .bytes_per_s = MB}, false);
    downloader *files = client->level_transfer->downloader;
    want(client, &s.rig->served->hash, &no_file);
    run_until(&s, client, download_status, MB / 2);

    byte_buffer file = link_rig_level(7, 30000, true), got = {0};
    size_t size = file.size;
    level_hash hash = level_hash_of(file.data, size);
    level_server_attach(s.rig->level_server, &hash, &file);
    downloader_want_attachment(files, &hash);
    run_until(&s, client, attachment_status, UINT64_MAX);
    downloader_take_attachment(files, &got);
    assert_int_equal(got.size, size);
    bytes_free(&got);
    assert_int_equal(download_status(client).phase, PROGRESS_MOVING);
    download(&s, client);
    assert_in_range(link_traffic(client->link).bytes_received, 2 * MB, 2.4 * MB);

    link_rig_run(s.rig, 61 * 60);
    downloader_want_attachment(files, &hash);
    run_until(&s, client, attachment_status, UINT64_MAX);
    check_contains(attachment_status(client).text, "no longer has");
    close_scene(&s);
}

TEST(an_old_client_gets_a_new_level_in_format_1)
{
    scene s = open_scene(1, 1000, 0);
    level_hash for_old, die_model;
    assert_true(level_server_format_1(s.rig->level_server, &for_old, &die_model));
    assert_true(level_hash_equal(&for_old, &s.rig->served->hash));

    level sunny;
    error_info error;
    assert_true(level_read(s.rig->served->file.data, s.rig->served->file.size, &sunny, &error));
    sunny.materials[0].metallic = 1;
    link_rig_serve(s.rig, loaded_level_bake(&sunny, LEVEL_SIMULATED, &error));
    level_free(&sunny);
    assert_int_equal(level_file_format(s.rig->served->file.data), 2);
    assert_true(level_server_format_1(s.rig->level_server, &for_old, &die_model));
    assert_true(level_hash_equal(&die_model, &no_file));

    rig_client *client = join(&s, near, false);
    want(client, &for_old, &no_file);
    run_until(&s, client, download_status, UINT64_MAX);
    const loaded_level *got = downloader_level(client->level_transfer->downloader);
    assert_int_equal(level_file_format(got->file.data), 1);
    assert_int_equal(got->contents.triangle_count, s.rig->served->contents.triangle_count);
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
    send_level(admin, &file);
    run_until(&s, admin, upload_status, 4 * MB);
    rejoin(&s, admin);
    uint64_t before = link_traffic(admin->link).bytes_sent;
    run_until(&s, admin, upload_status, UINT64_MAX);
    assert_int_equal(upload_status(admin).phase, PROGRESS_DONE);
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
    assert_int_equal(upload(&s, admin, link_rig_level(0, MB, true)).phase, PROGRESS_DONE);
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
    assert_int_equal(upload(&s, admin, cut).phase, PROGRESS_FAILED);

    byte_buffer altered = link_rig_level(1, 1000, true);
    uint8_t *bytes = altered.data;
    send_level(admin, &altered);
    bytes[500] ^= 1;
    run_until(&s, admin, upload_status, UINT64_MAX);
    check_contains(upload_status(admin).text, "does not match its hash");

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
    send_level(admin, &file);
    run_until(&s, admin, upload_status, MB);
    level_transfer_detach(admin->level_transfer);
    link_rig_run(s.rig, 62 * 60);
    assert_int_equal(count_files(&s), 0);

    uint64_t before = link_traffic(admin->link).bytes_sent;
    link_rig_attach(admin, s.cache);
    assert_int_equal(upload(&s, admin, link_rig_level(5, 2 * MB, true)).phase, PROGRESS_DONE);
    assert_true(link_traffic(admin->link).bytes_sent - before > 2 * MB);
    close_scene(&s);
}

TEST(the_newer_of_two_uploads_wins)
{
    scene s = open_scene(1, 1000, 0);
    rig_client *slow = join(&s, awful, true), *quick = join(&s, near, true);
    byte_buffer file = link_rig_level(5, 2 * MB, true);
    send_level(slow, &file);
    run_until(&s, slow, upload_status, MB / 10);
    assert_int_equal(upload(&s, quick, link_rig_level(6, 1000, true)).phase, PROGRESS_DONE);
    run_until(&s, slow, upload_status, UINT64_MAX);
    check_contains(upload_status(slow).text, "newer upload");
    assert_true(slow->seen.open);
    check_saved_is_served(&s);
    close_scene(&s);
}

static bool always_harms(void *context, const loaded_level *next, error_info *harm)
{
    (void)context, (void)next;
    error_format(harm, "it would end the game at table 2");
    return true;
}

TEST(an_upload_that_would_end_a_game_waits_for_its_uploader)
{
    scene s = open_scene(1, 1000, 0);
    const loaded_level *before = s.rig->served;
    level_server_set_harm_check(s.rig->level_server, always_harms, NULL);
    rig_client *admin = join(&s, near, true);
    for (int go_on = 0; go_on <= 1; go_on++) {
        byte_buffer file = link_rig_level(6, 1000, true);
        send_level(admin, &file);
        link_rig_run(s.rig, 120);
        assert_int_equal(upload_status(admin).phase, PROGRESS_ASKING);
        check_contains(upload_status(admin).text, "table 2");
        assert_ptr_equal(s.rig->served, before);
        assert_int_equal(count_files(&s), 0);
        uploader_decide(admin->level_transfer->uploader, go_on);
        run_until(&s, admin, upload_status, UINT64_MAX);
        assert_int_equal(upload_status(admin).phase, go_on ? PROGRESS_DONE : PROGRESS_FAILED);
    }
    check_saved_is_served(&s);

    /* Protocol 1 cannot be asked. */
    admin->level_transfer->protocol = 1;
    transfer_status told = upload(&s, admin, link_rig_level(7, 1000, true));
    assert_int_equal(told.phase, PROGRESS_DONE);
    check_contains(told.text, "table 2");
    close_scene(&s);
}

TEST(a_level_that_cannot_be_kept_runs_with_a_warning)
{
    scene s = open_scene(1, 1000, 0);
    rmdir(s.folder);
    transfer_status status = upload(&s, join(&s, near, true), link_rig_level(6, 1000, true));
    assert_int_equal(status.phase, PROGRESS_DONE);
    check_contains(status.text, "will not survive a restart");
    close_scene(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(downloads_are_quick_on_good_lines_and_on_lossy_ones),
        cmocka_unit_test(a_download_fills_a_slow_line_without_delaying_or_losing_snapshots),
        cmocka_unit_test(sessions_share_one_download_even_when_its_owner_drops),
        cmocka_unit_test(the_level_may_change_at_any_point_of_a_download),
        cmocka_unit_test(a_missing_or_false_level_fails),
        cmocka_unit_test(the_cache_keeps_the_latest_used_and_mends_itself),
        cmocka_unit_test(a_download_resumes_after_a_restart_unless_its_part_is_damaged),
        cmocka_unit_test(a_level_that_is_too_large_for_the_device_is_not_fetched),
        cmocka_unit_test(an_attachment_goes_ahead_of_the_level_and_then_expires),
        cmocka_unit_test(an_old_client_gets_a_new_level_in_format_1),
        cmocka_unit_test(an_upload_resumes_and_is_kept),
        cmocka_unit_test(the_running_level_is_kept_without_being_sent),
        cmocka_unit_test(bad_uploads_change_nothing),
        cmocka_unit_test(an_abandoned_upload_leaves_nothing),
        cmocka_unit_test(the_newer_of_two_uploads_wins),
        cmocka_unit_test(an_upload_that_would_end_a_game_waits_for_its_uploader),
        cmocka_unit_test(a_level_that_cannot_be_kept_runs_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
