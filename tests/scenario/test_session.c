/* A session against a real room on the fake network: joining, coming back, and what it is told. */
#include "client/storage/disk/disk_storage.h"
#include "client/storage/known_rooms.h"
#include "common/base/memory.h"
#include "server/sim/world_save.h"
#include "tests/support/room_test.h"
#include "tests/support/sample_level.h"
#include "tests/support/scratch_folder.h"

static void no_turn_timer(world_config *config)
{
    config->evening.rules.turn_s = 0;
}

static void two_tables(world_config *config)
{
    no_turn_timer(config);
    config->evening.tables = 2;
}

static void take_seat(room_rig *rig, rig_client *c, uint8_t table)
{
    assert_true(session_send_action(c->session, &(action_message){ACTION_SEAT, .table = table}));
    room_rig_run_until(rig, 5, client_status(c)->table == table);
}

static void start_game(room_rig *rig, rig_client *c)
{
    assert_true(session_act(c->session, ACTION_GAME_START));
    room_rig_run_until(rig, 5, session_game(c->session)->phase == GAME_PLAYING);
}

static void throw_dice(room_rig *rig, rig_client *c)
{
    uint32_t before = c->event_counts[EVENT_RESULT];
    assert_true(session_throw(c->session, 0.5f));
    room_rig_run_until(rig, 40, c->event_counts[EVENT_RESULT] > before);
}

static bool is_live(const rig_client *c)
{
    return client_status(c)->state == SESSION_LIVE;
}

/* The flat level, with a texture of noise that takes a while to download. */
static loaded_level *heavy_level(size_t size)
{
    loaded_level *flat = flat_level(200, 0);
    level_texture noise = sample_padding(1, size);
    level contents = flat->contents;
    contents.texture_count = 1;
    contents.textures = &noise;
    error_info error;
    loaded_level *made = loaded_level_bake(&contents, LEVEL_SIMULATED, &error);
    check(made, "%s", error.message);
    loaded_level_release(flat);
    free(noise.data);
    return made;
}

TEST(a_guest_sits_and_throws_before_the_level_has_arrived)
{
    room_rig *rig = room_rig_create((room_rig_config){.level = heavy_level(2000000)});
    rig_client *c = room_rig_connect(rig, (session_config){.play_before_level = true},
                                     (fake_line){.delay_ms = 20, .bytes_per_s = 125000});
    room_rig_run_until(rig, 1.5, c->has_picture);
    take_seat(rig, c, 0);
    throw_dice(rig, c);
    level_progress progress = client_status(c)->level;
    assert_null(c->picture.level);
    assert_true(c->picture.poses->table_dice[0].visible);
    assert_int_equal(progress.phase, LEVEL_DOWNLOADING);
    assert_in_range(progress.bytes_done, 1, progress.bytes_total - 1);

    room_rig_run_until(rig, 30, c->picture.level);
    assert_int_equal(client_status(c)->level.phase, LEVEL_READY);
    throw_dice(rig, c);
    assert_true(session_throw_check(c->session, 0)->simulated);
    assert_false(session_throw_check(c->session, 1)->simulated);
    assert_int_equal(session_statistics(c->session).reconnections, 0);
    room_rig_destroy(rig);
}

TEST(a_level_too_large_for_the_device_stops_only_those_who_need_it)
{
    room_rig *rig = room_rig_create((room_rig_config){.level = heavy_level(200000)});
    level_cache *small_cache =
        level_cache_create(&(level_cache_config){.file_bytes_max = 100000, .synchronous = true});
    rig_client *walker = room_rig_join(rig, (session_config){.levels = small_cache});
    assert_int_equal(client_status(walker)->failure, FAILURE_LEVEL);
    rig_client *phone =
        room_rig_join(rig, (session_config){.play_before_level = true, .levels = small_cache});
    room_rig_run_until(rig, 5, client_status(phone)->level.phase == LEVEL_FAILED);
    check_contains(client_status(phone)->error.message, "too large");
    take_seat(rig, phone, 0);
    throw_dice(rig, phone);
    room_rig_destroy(rig);
    level_cache_destroy(small_cache);
}

TEST(a_change_of_address_costs_about_a_second)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *c = room_rig_connect(rig, (session_config){0}, (fake_line){.delay_ms = 40});
    assert_true(room_rig_settle(rig));
    take_seat(rig, c, 0);
    uint16_t slot = client_status(c)->slot;
    fake_network_move(c->transport, address_ipv4(0x0b000001, 999));
    room_rig_run_until(rig, 1, session_statistics(c->session).reconnections == 1);
    assert_true(is_live(c) && c->has_picture);
    assert_int_equal(client_status(c)->slot, slot);
    assert_int_equal(client_status(c)->table, 0);
    room_rig_destroy(rig);
}

TEST(a_phone_has_its_seat_back_after_half_an_hour_in_a_pocket)
{
    room_rig *rig = room_rig_create((room_rig_config){.adjust = no_turn_timer});
    rig_client *c = room_rig_join(rig, (session_config){.name = "Mei"});
    take_seat(rig, c, 0);
    start_game(rig, c);
    throw_dice(rig, c);
    game_seat before = session_game(c->session)->seats[0];

    c->frame_slices = 0;
    room_rig_run(rig, 31 * 60);
    c->frame_slices = RIG_SLICES;
    session_wake(c->session, room_rig_now_ns(rig));
    room_rig_run_until(rig, 2, session_statistics(c->session).reconnections == 1);
    room_rig_run_until(rig, 1, session_game(c->session)->seats[0].slot == client_status(c)->slot);
    assert_string_equal(client_status(c)->name, "Mei");
    assert_int_equal(client_status(c)->table, 0);
    assert_memory_equal(session_game(c->session)->seats[0].prizes, before.prizes,
                        sizeof before.prizes);
    throw_dice(rig, c);
    game_code code;
    assert_true(session_game_code(c->session, 0, &code));
    room_rig_destroy(rig);
}

TEST(a_room_that_restarts_afresh_gets_its_guests_back_at_their_tables)
{
    room_rig *rig = room_rig_create((room_rig_config){.adjust = two_tables});
    byte_buffer empty_world = {0};
    world_save(rig->world, &empty_world);
    rig_client *patient = room_rig_join(rig, (session_config){.outlasts_closing = true});
    rig_client *plain = room_rig_join(rig, (session_config){0});
    take_seat(rig, patient, 1);
    room_rig_run(rig, 10);

    room_close(rig->room);
    link_flush(rig->link);
    room *closed = rig->room;
    rig->room = NULL;
    for (link_event event; link_closing(rig->link); room_rig_tick(rig))
        while (link_poll(rig->link, room_rig_now_ns(rig), &event))
            ;
    rig->room = closed;
    room_rig_kill_host(rig);
    room_rig_run(rig, 20);
    assert_int_equal(client_status(plain)->failure, FAILURE_CLOSED);
    assert_int_equal(client_status(patient)->failure, FAILURE_CLOSED);

    room_rig_resume_host(rig, &empty_world);
    room_rig_run_until(rig, 9, is_live(patient) && client_status(patient)->table == 1);
    assert_int_equal(client_status(plain)->state, SESSION_FAILED);
    bytes_free(&empty_world);
    room_rig_destroy(rig);
}

TEST(protocol_1_plays_and_says_what_it_cannot_do)
{
    room_rig *rig = room_rig_create((room_rig_config){.adjust = no_turn_timer});
    rig_client *c = room_rig_join(rig, (session_config){.protocol = 1, .admin_token = RIG_TOKEN});
    assert_int_equal(client_status(c)->protocol, 1);
    c->before_frame = client_walks_to_bowl;
    room_rig_run(rig, 4);
    take_seat(rig, c, 0);
    start_game(rig, c);
    throw_dice(rig, c);
    uint32_t count;
    assert_int_equal(session_tables(c->session, &count)->seated, 1);
    assert_int_equal(count, 1);
    assert_null(session_throw_check(c->session, 0));
    assert_false(session_act(c->session, ACTION_CHEER));
    check_contains(room_rig_request(rig, c, REQUEST_FINAL, NULL).text, "too old");
    assert_true(room_rig_request(rig, c, REQUEST_LOCK, NULL).ok);
    room_rig_destroy(rig);
}

TEST(a_room_of_protocol_1_is_sent_a_level_that_it_can_read)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *c = room_rig_join(rig, (session_config){.protocol = 1, .admin_token = RIG_TOKEN});
    loaded_level *smaller = flat_level(50, 0);
    smaller->contents.materials[0].metallic = 1;
    byte_buffer file = {0};
    error_info error;
    assert_true(level_write(&smaller->contents, &file, &error));
    loaded_level_release(smaller);
    assert_int_equal(level_file_format(file.data), 2);

    session_upload_baked(c->session, &file, &(upload_source){0});
    room_rig_run_until(rig, 5, client_status(c)->upload.phase == UPLOAD_DONE);
    const loaded_level *running = world_level(rig->world);
    assert_int_equal(level_file_format(running->file.data), 1);
    assert_true(level_hash_equal(&running->hash, &client_status(c)->upload.hash));
    room_rig_destroy(rig);
}

TEST(the_first_offer_may_have_the_longest_name_and_a_long_fit)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *c = room_rig_join(rig, (session_config){.admin_token = RIG_TOKEN});
    loaded_level *smaller = flat_level(50, 0);
    byte_buffer file = {0};
    bytes_append(&file, smaller->file.data, smaller->file.size);
    loaded_level_release(smaller);
    double third = -1e-5 / 3;
    v3 place = {(float)third, (float)third, (float)third};
    upload_source source = {.fit = {.scale = -third,
                                    .up = UP_MINUS_Z,
                                    .has_origin = true,
                                    .origin = {third, third, third},
                                    .has_start = true,
                                    .has_table = true,
                                    .start = place,
                                    .table = place,
                                    .start_degrees = 100.0f / 3,
                                    .exact_collision = true}};
    memset(source.name, 'a', UPLOAD_NAME_BYTES - 1);

    session_upload_baked(c->session, &file, &source);
    room_rig_run_until(rig, 5, client_status(c)->upload.phase == UPLOAD_DONE);
    assert_int_equal(session_statistics(c->session).reconnections, 0);
    room_rig_destroy(rig);
}

static uint32_t games_listed(rig_client *c)
{
    uint32_t count = 0;
    if (session_results(c->session))
        results_games(session_results(c->session), &count);
    return count;
}

TEST(a_watcher_computes_the_code_of_the_list_unless_it_missed_a_throw)
{
    room_rig *rig = room_rig_create((room_rig_config){.adjust = two_tables});
    rig_client *player = room_rig_join(rig, (session_config){0});
    rig_client *early = room_rig_join(rig, (session_config){0});
    rig_client *late = room_rig_join(rig, (session_config){0});
    take_seat(rig, player, 1);
    session_watch_table(early->session, 1);
    start_game(rig, player);
    for (int throws = 0; throws < 3; throws++) {
        if (throws == 2)
            session_watch_table(late->session, 1);
        throw_dice(rig, player);
    }
    room_rig_run_until(rig, 5, games_listed(late) == 1);
    assert_int_equal(late->picture.viewed_table, 1);

    game_code code;
    assert_true(session_game_code(early->session, 1, &code));
    assert_memory_equal(&code, &results_last_game(session_results(late->session), 1)->tally.code,
                        sizeof code);
    assert_false(session_game_code(late->session, 1, &code));
    room_rig_destroy(rig);
}

TEST(every_request_is_answered_even_when_the_connection_goes)
{
    room_rig *rig = room_rig_create((room_rig_config){0});
    rig_client *c = room_rig_join(rig, (session_config){0});
    assert_true(room_rig_request(rig, c, REQUEST_RESULTS, NULL).ok);
    byte_buffer file = {0};
    assert_true(session_take_attachment(c->session, &file));
    results *list = results_decode(file.data, file.size);
    assert_non_null(list);
    results_destroy(list);
    bytes_free(&file);

    fake_network_set_line(c->transport, (fake_line){.cut = true});
    check_contains(room_rig_request(rig, c, REQUEST_MEMBERS, NULL).text, "connection was lost");
    check_contains(room_rig_request(rig, c, REQUEST_MEMBERS, NULL).text, "not connected");
    room_rig_destroy(rig);
}

static void count_from_clients(void *context, transport *from, channel on, uint8_t *data,
                               size_t size)
{
    (void)on, (void)data, (void)size;
    *(uint32_t *)context += from->local.port != DEFAULT_PORT;
}

TEST(secrets_are_not_sent_to_a_room_with_another_key)
{
    scratch_folder scratch;
    scratch_open(&scratch);
    storage *disk = disk_storage_open(&(disk_storage_config){scratch.folder, scratch.folder});
    session_config config = {.password = "osmanthus", .admin_token = RIG_TOKEN, .storage = disk};
    room_rig *rig = room_rig_create((room_rig_config){.seed = 1});
    assert_true(client_status(room_rig_join(rig, config))->admin);
    char whole_invite[INVITE_TEXT_BYTES];
    invite_format(whole_invite, &(invite){"rig", DEFAULT_PORT, .has_key = true,
                                          .key = rig->room_keys.public_key});
    room_rig_destroy(rig);

    /* Each sends only the first message of the handshake, which holds a passing key. */
    rig = room_rig_create((room_rig_config){.seed = 2});
    uint32_t packets = 0;
    fake_network_tap(rig->network, count_from_clients, &packets);
    assert_int_equal(client_status(room_rig_join(rig, config))->failure, FAILURE_KEY_CHANGED);
    config.address = whole_invite;
    assert_int_equal(client_status(room_rig_join(rig, config))->failure, FAILURE_WRONG_KEY);
    assert_int_equal(packets, 2);
    room_rig_destroy(rig);
    storage_destroy(disk);
    scratch_close(&scratch);
}

TEST(rooms_behind_one_proxy_are_remembered_apart)
{
    scratch_folder scratch;
    scratch_open(&scratch);
    storage *disk = disk_storage_open(&(disk_storage_config){scratch.folder, scratch.folder});
    const char *links[] = {"https://rooms.example.org/", "https://rooms.example.org/east/",
                           "https://rooms.example.org/../../west/"};
    invite rooms[COUNT_OF(links)], bare;
    error_info error;
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        assert_true(invite_parse(links[i], &rooms[i], &error));
        rooms[i].has_key = true;
        rooms[i].key = key_pair_generate().public_key;
        known_rooms_remember(disk, &rooms[i]);
    }
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        assert_true(invite_parse(links[i], &bare, &error));
        assert_true(known_rooms_recall(disk, &bare, &error) && bare.has_key);
        assert_true(player_key_equal(&bare.key, &rooms[i].key));
        assert_true(known_rooms_forget(disk, &bare, &error));
    }
    assert_true(invite_parse(links[1], &bare, &error));
    known_rooms_explain(&bare, &rooms[0].key, &error);
    assert_non_null(strstr(error.message, "forget https://rooms.example.org/east/"));
    storage_destroy(disk);
    scratch_close(&scratch);
}

static player_key claim(storage *disk)
{
    key_pair keys;
    error_info error;
    check(disk->calls->claim_key(disk, &keys, &error), "%s", error.message);
    return keys.public_key;
}

TEST(each_window_of_a_user_has_a_lasting_key_of_its_own)
{
    scratch_folder scratch;
    scratch_open(&scratch);
    const disk_storage_config config = {scratch.folder};
    storage *first = disk_storage_open(&config), *second = disk_storage_open(&config);
    player_key first_key = claim(first), second_key = claim(second);
    assert_false(player_key_equal(&first_key, &second_key));
    storage_destroy(second);
    second = disk_storage_open(&config);
    player_key again = claim(second);
    assert_true(player_key_equal(&second_key, &again));
    storage_destroy(first);
    storage_destroy(second);
    scratch_close(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guest_sits_and_throws_before_the_level_has_arrived),
        cmocka_unit_test(a_level_too_large_for_the_device_stops_only_those_who_need_it),
        cmocka_unit_test(a_change_of_address_costs_about_a_second),
        cmocka_unit_test(a_phone_has_its_seat_back_after_half_an_hour_in_a_pocket),
        cmocka_unit_test(a_room_that_restarts_afresh_gets_its_guests_back_at_their_tables),
        cmocka_unit_test(protocol_1_plays_and_says_what_it_cannot_do),
        cmocka_unit_test(a_room_of_protocol_1_is_sent_a_level_that_it_can_read),
        cmocka_unit_test(the_first_offer_may_have_the_longest_name_and_a_long_fit),
        cmocka_unit_test(a_watcher_computes_the_code_of_the_list_unless_it_missed_a_throw),
        cmocka_unit_test(every_request_is_answered_even_when_the_connection_goes),
        cmocka_unit_test(secrets_are_not_sent_to_a_room_with_another_key),
        cmocka_unit_test(rooms_behind_one_proxy_are_remembered_apart),
        cmocka_unit_test(each_window_of_a_user_has_a_lasting_key_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
