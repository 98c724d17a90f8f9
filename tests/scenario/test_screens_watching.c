/* Watching without playing: the projector, a spectator and a recording. */
#include "tests/support/test.h"

#include "common/platform/file_source.h"
#include "tests/support/recording_rig.h"
#include "tests/support/screen_rig.h"

enum { TABLES = 4 };

static void one_table_spare(world_config *config)
{
    config->evening.tables = TABLES + 1;
    config->evening.pace = true;
}

TEST(the_projector_visits_each_table_that_plays_and_lets_each_result_be_read)
{
    screen_rig *rig = screen_rig_create((room_rig_config){.seed = 2, .adjust = one_table_spare});
    for (uint32_t table = 1; table <= TABLES; table++) {
        user *u = screen_rig_seat(rig, NULL, NULL, table);
        user_press(u, "Start");
        u->plays = true;
    }
    user *wall = screen_rig_join(rig, (session_config){.role = ROLE_SPECTATOR},
                                 (controller_config){.projector = true});
    uint32_t result_ticks[TABLES + 1] = {0}, cuts = 0;
    uint8_t before = user_picture(wall)->viewed_table;
    for (int tick = 0; tick < 90 * TICK_HZ; tick++) {
        screen_rig_tick(rig);
        uint8_t table = user_picture(wall)->viewed_table;
        result_ticks[table] += controller_hud(wall->controller)->result.shown;
        cuts += table != before;
        before = table;
        assert_true(table < TABLES);
    }
    for (int table = 0; table < TABLES; table++)
        check(result_ticks[table] > TICK_HZ, "table %d had %u ticks", table, result_ticks[table]);
    assert_in_range(cuts, 6, 20);
    screen_rig_destroy(rig);
}

/* The linker puts this between the controller and the session. */
static v3 told_viewpoint;
void __real_session_set_viewpoint(session *s, v3 place);
void __wrap_session_set_viewpoint(session *s, v3 place);
void __wrap_session_set_viewpoint(session *s, v3 place)
{
    told_viewpoint = place;
    __real_session_set_viewpoint(s, place);
}

TEST(a_spectator_follows_a_player_to_their_table)
{
    screen_rig *rig = screen_rig_create((room_rig_config){.seed = 2, .adjust = one_table_spare});
    screen_rig_seat(rig, "Ann", NULL, 1);
    user *bo = screen_rig_seat(rig, "Bo", NULL, 3);
    user *watcher =
        screen_rig_join(rig, (session_config){.role = ROLE_SPECTATOR}, (controller_config){0});
    assert_int_equal(controller_hud(watcher->controller)->prompt_count, 0);
    user_open(watcher, PANEL_PLAYERS);
    user_press(watcher, "Bo");
    assert_int_equal(controller_scene(watcher->controller).followed, user_picture(bo)->self);
    assert_sees(watcher, "Table 3");

    controller_apply(watcher->controller, (ui_action){DO_FREE_CAMERA});
    screen_rig_tick(rig);
    v3 eye = controller_scene(watcher->controller).view.eye;
    controller_steer(watcher->controller, (steering){.up = 1}, 1);
    screen_rig_tick(rig);
    assert_true(controller_scene(watcher->controller).view.eye.y > eye.y + 5);
    check_near(v3_distance(told_viewpoint, controller_scene(watcher->controller).view.eye), 0, 0);
    screen_rig_destroy(rig);
}

static const hud *after(controller *c, ui_action action, double seconds)
{
    controller_apply(c, action);
    controller_update(c, 0, 0, 1.5f);
    for (int tick = 0; tick < seconds * TICK_HZ; tick++)
        controller_update(c, 0, TICK_S, 1.5f);
    return controller_hud(c);
}

TEST(a_recording_goes_from_throw_to_throw_and_shows_its_results)
{
    evening_plan plan = {
        .seed = 3, .players = 3, .seated = 2, .few_prizes = true, .chat_every_ticks = 600};
    evening_record(&plan, 60 * TICK_HZ, "evening.mrec");
    error_info error;
    playback *recording = playback_open(file_source_open("evening.mrec", &error), &error);
    check(recording, "%s", error.message);
    camera_settings camera = camera_settings_default();
    controller *c = controller_create(
        &(controller_config){.playback = recording, .camera = &camera, .style = CAMERA_THIRD});
    uint32_t count;
    const playback_mark *marks = playback_marks(recording, &count);
    assert_true(count > 4);

    const hud *shown = after(c, (ui_action){DO_SEEK, .number = marks[2].time_s + 0.1}, 0);
    assert_true(shown->result.shown);
    assert_string_equal(shown->result.name, marks[2].name);
    check_contains(controller_describe_mark(c, &marks[2]).text, shown->result.rank);
    assert_false(after(c, (ui_action){DO_SEEK, .number = 0}, 0)->result.shown);

    double from_s = after(c, (ui_action){DO_SEEK_THROW, 1}, 0)->timeline.time_s;
    double to_s = after(c, (ui_action){DO_SEEK_THROW, 1}, 0)->timeline.time_s;
    assert_true(to_s > from_s);
    check_near(after(c, (ui_action){DO_SEEK_THROW, -1}, 0)->timeline.time_s, from_s, TICK_S);
    check_near(after(c, (ui_action){DO_SPEED, 1}, 1)->timeline.time_s, from_s + 2, 3 * TICK_S);
    assert_true(after(c, (ui_action){DO_PAUSE}, 0)->timeline.paused);

    shown = after(c, (ui_action){DO_SKIP, 1000}, 0);
    assert_string_equal(shown->timeline.clock, "1:00 / 1:00");
    assert_true(shown->line_count >= 5 && shown->lines[0].opacity == 1);
    controller_apply(c, (ui_action){DO_OPEN, PANEL_RESULTS});
    cJSON *tree = panel_json(controller_panel(c));
    char *json = cJSON_PrintUnformatted(tree);
    check_contains(json, "\"action\":\"show_game:");
    free(json);
    cJSON_Delete(tree);
    controller_apply(c, (ui_action){DO_OPEN, PANEL_CONSOLE});
    assert_int_equal(controller_open_panel(c), PANEL_RESULTS);
    controller_destroy(c);
    playback_close(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projector_visits_each_table_that_plays_and_lets_each_result_be_read),
        cmocka_unit_test(a_spectator_follows_a_player_to_their_table),
        cmocka_unit_test(a_recording_goes_from_throw_to_throw_and_shows_its_results),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
