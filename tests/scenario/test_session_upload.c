/* Uploading a model as the window and the page do, with the real importer. */
#include "client/dial/local_baker.h"
#include "client/storage/disk/disk_storage.h"
#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "tests/support/room_test.h"
#include "tests/support/scratch_folder.h"

typedef struct {
    scratch_folder scratch;
    storage *disk;
    model_baker *baker;
    room_rig *rig;
    rig_client *host;
} upload_scene;

static upload_scene scene;

static void two_tables(world_config *config)
{
    config->evening.tables = 2;
}

static int open_room(__attribute__((unused)) void **state)
{
    scratch_open(&scene.scratch);
    scene.disk = disk_storage_open(&(disk_storage_config){scene.scratch.folder});
    scene.baker = local_baker_create();
    scene.rig = room_rig_create(
        (room_rig_config){.room.data_dir = scene.scratch.folder, .adjust = two_tables});
    scene.host = room_rig_join(
        scene.rig,
        (session_config){.admin_token = RIG_TOKEN, .storage = scene.disk, .baker = scene.baker});
    return 0;
}

static int close_room(__attribute__((unused)) void **state)
{
    room_rig_destroy(scene.rig);
    scene.baker->destroy(scene.baker);
    storage_destroy(scene.disk);
    scratch_close(&scene.scratch);
    return 0;
}

static byte_buffer floor_obj(float half_x, float half_z, const char *more)
{
    byte_buffer text = {0};
    bytes_printf(&text, "v %g 0 %g\nv %g 0 %g\nv %g 0 %g\nv %g 0 %g\nf 1 2 3 4\n%s", -half_x,
                 -half_z, -half_x, half_z, half_x, half_z, half_x, -half_z, more);
    return text;
}

static const upload_status *upload(void)
{
    return &client_status(scene.host)->upload;
}

/* The local baker's thread runs on the real clock. */
static void await(upload_phase phase)
{
    for (uint32_t tick = 0; upload()->phase < UPLOAD_ASKING; tick++) {
        check(tick < 60000, "the upload is stuck");
        room_rig_tick(scene.rig);
        clock_sleep_ms(upload()->phase == UPLOAD_BUILDING);
    }
    check(upload()->phase == phase, "phase %d: %s", upload()->phase, upload()->text);
    room_rig_run(scene.rig, 0.5f);
}

static void send_floor(const char *name, float half_x, float half_z, const char *more)
{
    byte_buffer file = floor_obj(half_x, half_z, more);
    session_upload_model(scene.host->session, name, &file, NULL);
}

static void correct(fit_step step)
{
    assert_true(session_can_refit(scene.host->session, step));
    session_refit(scene.host->session, step);
    await(UPLOAD_DONE);
}

static float level_width_m(void)
{
    bounds extent = world_level(scene.rig->world)->extent;
    return extent.max.x - extent.min.x;
}

static v3 host_feet(void)
{
    return room_rig_true_pose(scene.rig, scene.host).feet;
}

static void walk_away(void)
{
    character_input_move(&scene.host->input, 1, 0.3f);
    room_rig_run(scene.rig, 1.5f);
    scene.host->input.throttle = 0;
    room_rig_run(scene.rig, 1);
}

static void check_corrections_and_undo(void)
{
    float first_m = level_width_m();
    assert_false(session_can_refit(scene.host->session, FIT_UNDO));
    correct(FIT_BIGGER);
    correct(FIT_BIGGER);
    check_near(level_width_m(), first_m * 1.25 * 1.25, 0.01);
    correct(FIT_UNDO);
    check_near(level_width_m(), first_m * 1.25, 0.01);

    walk_away();
    v3 here = host_feet();
    correct(FIT_START_HERE);
    check_near(v3_distance(world_level(scene.rig->world)->contents.spawns[0].feet, here), 0, 0.1);
    walk_away();
    here = host_feet();
    correct(FIT_TABLE_HERE);
    v3 bowl = world_layout(scene.rig->world)->bowls[0].origin;
    check_near(v3_distance((v3){bowl.x, here.y, bowl.z}, here), 0, 0.3);
}

TEST(the_room_bakes_a_model_and_its_corrections_are_kept_for_the_next_export)
{
    send_floor("garden.obj", 20, 20, "");
    await(UPLOAD_DONE);
    assert_false(upload()->kept_choices);
    check_corrections_and_undo();
    float corrected_m = level_width_m();

    send_floor("other.obj", 20, 20, "# another\n");
    await(UPLOAD_DONE);
    assert_false(upload()->kept_choices);
    send_floor("garden.obj", 20, 20, "# exported again\n");
    await(UPLOAD_DONE);
    assert_true(upload()->kept_choices);
    check_near(level_width_m(), corrected_m, 0.01);

    correct(FIT_AUTO);
    send_floor("garden.obj", 20, 20, "");
    await(UPLOAD_DONE);
    assert_false(upload()->kept_choices);
}

TEST(a_model_that_is_baked_here_is_corrected_in_the_same_way)
{
    byte_buffer file = floor_obj(20, 20, "");
    const char *path = scratch_write(&scene.scratch, "garden.obj", file.data, file.size);
    bytes_free(&file);
    session_upload_path(scene.host->session, path, NULL);
    await(UPLOAD_DONE);
    assert_string_equal(upload()->name, "garden.obj");
    check_corrections_and_undo();
}

TEST(a_new_export_leaves_players_where_they_are_and_another_level_does_not)
{
    send_floor("garden.obj", 20, 20, "");
    await(UPLOAD_DONE);
    walk_away();
    v3 here = host_feet();
    send_floor("garden.obj", 21, 20, "");
    await(UPLOAD_DONE);
    check_near(v3_distance(host_feet(), here), 0, 0.01);

    send_floor("square.obj", 30, 25, "");
    await(UPLOAD_DONE);
    const level *contents = &world_level(scene.rig->world)->contents;
    float nearest_m = 1e9f;
    for (uint32_t i = 0; i < contents->spawn_count; i++)
        nearest_m = min_f(nearest_m, v3_distance(contents->spawns[i].feet, host_feet()));
    check_near(nearest_m, 0, 0.1);
}

TEST(a_failed_upload_leaves_the_room_as_it_was)
{
    send_floor("garden.obj", 20, 20, "");
    await(UPLOAD_DONE);
    level_hash before = world_level(scene.rig->world)->hash;
    send_floor("torn.obj", 20, 20, "f 1 2 99\n");
    await(UPLOAD_FAILED);
    check_contains(upload()->text, "torn.obj");
    assert_null(strstr(upload()->text, scene.scratch.folder));
    assert_true(level_hash_equal(&world_level(scene.rig->world)->hash, &before));

    char path[PATH_BYTES];
    byte_buffer kept = {0};
    error_info error;
    assert_true(level_server_saved_level(scene.scratch.folder, path));
    assert_true(file_read(path, LEVEL_BYTES_MAX, &kept, &error));
    level_hash kept_hash = level_hash_of(kept.data, kept.size);
    assert_true(level_hash_equal(&kept_hash, &before));
    bytes_free(&kept);
}

static void send_ledge(void)
{
    byte_buffer file = floor_obj(1.2f, 1.2f, "");
    session_upload_model(scene.host->session, "ledge.obj", &file, &(level_fit){.scale = 1});
}

TEST(an_upload_that_would_end_a_game_asks_first)
{
    session *host = scene.host->session;
    session_send_action(host, &(action_message){ACTION_SEAT, .table = 1});
    session_act(host, ACTION_GAME_START);
    room_rig_run_until(scene.rig, 5, game_in_progress(world_game(scene.rig->world, 1)));

    send_ledge();
    await(UPLOAD_ASKING);
    check_contains(upload()->text, "table 2");
    session_confirm_upload(host, false);
    room_rig_run_until(scene.rig, 5, upload()->phase == UPLOAD_FAILED);
    check_near(level_width_m(), 200, 0);
    assert_true(game_in_progress(world_game(scene.rig->world, 1)));

    send_ledge();
    await(UPLOAD_ASKING);
    session_confirm_upload(host, true);
    room_rig_run_until(scene.rig, 5, upload()->phase == UPLOAD_DONE);
    check_near(level_width_m(), 2.4, 0.001);
}

TEST(the_hot_spots_of_a_baked_level_are_warned_of)
{
    level contents = world_level(scene.rig->world)->contents;
    contents.hot_spot_count = 1;
    contents.hot_spots = &(v3){3, 0, 4};
    error_info error;
    loaded_level *slow = loaded_level_bake(&contents, LEVEL_DRAWN, &error);
    check(slow, "%s", error.message);
    byte_buffer file = {0};
    bytes_append(&file, slow->file.data, slow->file.size);
    loaded_level_release(slow);
    session_upload_model(scene.host->session, "lawn.mrl", &file, NULL);
    await(UPLOAD_DONE);
    check_contains(upload()->text, "near 3.0, 0.0, 4.0");
}

int main(void)
{
    setenv("PATH", BIN_DIR, 1);
#define IN_A_ROOM(test) cmocka_unit_test_setup_teardown(test, open_room, close_room)
    const struct CMUnitTest tests[] = {
        IN_A_ROOM(the_room_bakes_a_model_and_its_corrections_are_kept_for_the_next_export),
        IN_A_ROOM(a_model_that_is_baked_here_is_corrected_in_the_same_way),
        IN_A_ROOM(a_new_export_leaves_players_where_they_are_and_another_level_does_not),
        IN_A_ROOM(a_failed_upload_leaves_the_room_as_it_was),
        IN_A_ROOM(an_upload_that_would_end_a_game_asks_first),
        IN_A_ROOM(the_hot_spots_of_a_baked_level_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
