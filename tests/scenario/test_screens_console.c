/* The organiser's evening, through what the screens show. */
#include "tests/support/test.h"

#include "client/present/screen.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "tests/support/screen_rig.h"

static void two_tables(world_config *config)
{
    evening_settings *evening = &config->evening;
    evening->tables = 2;
    evening->pace = false;
    memset(evening->rules.prize_counts, 0, sizeof evening->rules.prize_counts);
    evening->rules.prize_counts[TIER_CHAMPION] = 1;
    evening->rules.prize_counts[TIER_ONE_RED] = 3;
}

static screen_rig *open_room(void)
{
    return screen_rig_create((room_rig_config){.seed = 5, .adjust = two_tables});
}

static user *join_as_host(screen_rig *rig, controller_config config)
{
    return screen_rig_join(
        rig, (session_config){.name = "Host", .role = ROLE_SPECTATOR, .admin_token = RIG_TOKEN},
        config);
}

static const evening_settings *settings_of(const screen_rig *rig)
{
    return &world_settings(rig->room->world)->evening;
}

static const game_state *game_at(const screen_rig *rig, uint32_t table)
{
    return world_game(rig->room->world, table);
}

TEST(the_set_up_is_checked_as_it_is_typed_and_reaches_the_world)
{
    screen_rig *rig = open_room();
    user *host = join_as_host(rig, (controller_config){0});
    user_open(host, PANEL_CONSOLE);
    user_press(host, "Set-up");
    assert_true(user_find(host, "Save")->disabled);
    static const char *const wrong[] = {"0", "201", "2.5", "-1", "", "三", "1e9", "nan"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        user_type(host, "Number of tables", wrong[i]);
        assert_string_equal(user_find(host, "Number of tables")->error,
                            "Enter a whole number from 1 to 200.");
        assert_true(user_find(host, "Save")->disabled);
    }
    user_type(host, "Number of tables", "　４ ");
    user_type(host, "Champion: prize", "一二三四五六七八九十一二三四五六七八九十一二");
    assert_sees(host, "Too long: at most 63 letters, or 21 Chinese characters.");
    controller_apply(host->controller, (ui_action){DO_APPLY_SETUP});
    screen_rig_run(rig, 0.5f);
    assert_int_equal(settings_of(rig)->tables, 2);

    user_type(host, "Champion: prize", " 蚕丝被 ");
    user_type(host, "Name of the room", "林家中秋");
    user_type(host, "Two Reds: how many", "300");
    user_type(host, "Time limit of a game, in minutes (0 for none)", "45");
    user_type(host, "The final", "1");
    user_type(host, "Rounds in the final", "5");
    user_type(host, "Password", "月饼");
    user_press(host, "Only I can start and pause games");
    assert_sees(host, "304 for a table, 1216 in all");
    assert_sees(host, "too few for these tables");
    user_press(host, "Tables");
    assert_sees(host, "changes that are not saved");
    user_press(host, "Set-up");
    user_press(host, "Save");
    const evening_settings *now = settings_of(rig);
    assert_string_equal(now->name, "林家中秋");
    assert_string_equal(now->rules.prize_labels[TIER_CHAMPION], "蚕丝被");
    assert_true(now->tables == 4 && now->host_runs_games && now->rules.time_limit_s == 2700);
    assert_true(now->rules.prize_counts[TIER_TWO_REDS] == 300 && now->rules.final_rounds == 5);
    assert_string_equal(room_password(rig->room->room), "月饼");
    RUN_UNTIL(rig, 3, user_picture(host) && user_picture(host)->layout->count == 4);
    assert_sees(host, "Everything is saved");
    user_press(host, "Remove the password");
    assert_string_equal(room_password(rig->room->room), "");

    user *ann = screen_rig_seat(rig, "Ann", NULL, 4);
    assert_sees(ann, "The host will start the game");
    assert_hidden(ann, "Start a game");
    controller_apply(ann->controller, (ui_action){DO_GAME});
    screen_rig_run(rig, 0.5f);
    assert_sees(ann, "Only the host starts");
    user_open(host, PANEL_CONSOLE);
    user_press(host, "Start all tables");
    user_open(ann, PANEL_MENU);
    assert_hidden(ann, "Pause the game");
    user_press(host, "Pause · Table 4");
    assert_int_equal(game_at(rig, 3)->phase, GAME_PAUSED);
    user_press(host, "Stop all");
    assert_int_equal(game_at(rig, 3)->phase, GAME_PAUSED);
    user_press(host, "End the game");
    assert_int_equal(game_at(rig, 3)->phase, GAME_OVER);
    user_press(host, "Start all tables");
    assert_int_equal(game_at(rig, 3)->phase, GAME_OVER);
    user_press(host, "Start a new game");
    assert_int_equal(game_at(rig, 3)->phase, GAME_PLAYING);
    screen_rig_destroy(rig);
}

TEST(an_evening_runs_to_its_final_and_its_prize_list)
{
    screen_rig *rig = open_room();
    user *host = join_as_host(rig, (controller_config){0});
    user *ann = screen_rig_seat(rig, "Ann", NULL, 1), *bo = screen_rig_seat(rig, "=Bo", NULL, 2);
    user *cai = screen_rig_seat(rig, "Cai", NULL, 2);
    user_open(host, PANEL_SETUP);
    user_type(host, "The final", "1");
    user_type(host, "One Red: prize", "tea");
    user_press(host, "Save");
    user_open(host, PANEL_CONSOLE);
    assert_true(user_find(host, "Begin the final")->disabled);
    user_press(host, "Start all tables");
    ann->plays = bo->plays = cai->plays = true;
    RUN_UNTIL(rig, 3000,
              game_at(rig, 0)->phase == GAME_OVER && game_at(rig, 1)->phase == GAME_OVER);
    screen_rig_run(rig, 1);
    assert_sees(ann, "The final is about to begin");
    user_press(host, "Begin the final");
    user_press(host, "Begin the final");
    screen_rig_run(rig, 2);
    for (user *u = ann; u <= cai; u++) {
        assert_int_equal(user_picture(u)->viewed_table, 0);
        assert_sees(u, "Round 1 of 3");
    }
    RUN_UNTIL(rig, 300, controller_hud(cai->controller)->card.body);
    assert_sees(cai, "Champion of champions: ");
    user_open(cai, PANEL_OVERALL);
    assert_sees(cai, "Place 2 in the final");

    user_open(host, PANEL_PRIZES);
    assert_sees(host, "Handed over: 0 of 9.");
    user_press(host, "Handed over · Ann · One Red · tea × 3");
    assert_sees(host, "Handed over: 3 of 9.");
    user_type(host, "List", "1");
    assert_sees(host, "Champion of champions|Name|");
    controller_set_language(host->controller, LANGUAGE_CHINESE);
    user_press(host, "下载 Excel 表格（CSV）");
    assert_string_equal((char *)host->texts[SHELL_SAVE_FILE].data, "Moonroom-获奖名单.csv");
    assert_memory_equal(host->file.data, "\xef\xbb\xbf", 3);
    check_contains((const char *)host->file.data, "王中王");
    user_press(host, "下载每一掷的记录");
    RUN_UNTIL(rig, 5, host->asked[SHELL_SAVE_FILE] == 2);
    check_contains((const char *)host->file.data, "Cai");

    controller_config reloaded = {.memory = (const char *)host->texts[SHELL_REMEMBER].data};
    user *again = join_as_host(rig, reloaded);
    user_open(again, PANEL_PRIZES);
    assert_sees(again, "Handed over: 3 of 9.");
    screen_rig *elsewhere = screen_rig_create((room_rig_config){.seed = 6});
    assert_int_equal(join_as_host(elsewhere, reloaded)->asked[SHELL_REMEMBER], 0);
    screen_rig_destroy(elsewhere);
    screen_rig *next_year = open_room();
    assert_int_equal(join_as_host(next_year, reloaded)->asked[SHELL_REMEMBER], 1);
    screen_rig_destroy(next_year);
    screen_rig_destroy(rig);
}

TEST(the_host_moves_mutes_and_bans_others_but_not_a_host)
{
    screen_rig *rig = open_room();
    user *host = screen_rig_seat(rig, "Host", RIG_TOKEN, 1);
    user *ann = screen_rig_seat(rig, "Ann", NULL, 1);
    user_open(host, PANEL_PLAYERS);
    user_press(host, "Host");
    assert_sees(host, "Move to table");
    assert_null(user_find(host, "Ban"));
    controller_apply(host->controller, (ui_action){DO_BAN});
    assert_int_equal(controller_open_panel(host->controller), PANEL_PERSON);

    user_open(host, PANEL_PEOPLE);
    user_type(host, "Find a name", "aN");
    assert_null(user_find(host, "Host"));
    user_press(host, "Ann");
    user_type(host, "Which table", "1");
    user_press(host, "Move to table 2");
    assert_int_equal(user_picture(ann)->own_table, 1);
    user_press(host, "Send to the final for table 2");
    assert_sees(ann, "Ann goes to the final");
    user_press(host, "Mute");
    assert_sees(host, "Muted");

    user *phone = screen_rig_join(rig, (session_config){.name = "New"}, (controller_config){0});
    user_open(host, PANEL_PEOPLE);
    screen_rig_run(rig, 3);
    user_press(host, "New");
    user_type(host, "Find a name", "Ann");
    user_press(host, "Ann");
    assert_sees(host, "New will take over the seat, the name and the prizes of Ann.");
    user_press(host, "Give them the seat");
    assert_int_equal(user_picture(phone)->own_table, 1);

    user_press(host, "Ban");
    user_press(host, "Cancel");
    assert_int_equal(client_status(phone->client)->state, SESSION_LIVE);
    user_press(host, "Ban");
    user_press(host, "Ban");
    assert_int_equal(controller_failure_phrase(client_status(phone->client)->failure),
                     TEXT_FAILURE_BANNED);
    assert_sees(host, "Banned");
    screen_rig_destroy(rig);
}

TEST(closing_the_room_asks_first)
{
    screen_rig *rig = open_room();
    user *host = join_as_host(rig, (controller_config){.hosting = true});
    user_open(host, PANEL_MENU);
    user_press(host, "Close the room");
    user_press(host, "Cancel");
    controller_apply(host->controller, (ui_action){DO_CONFIRM});
    user_press(host, "Close the room");
    assert_int_equal(host->asked[SHELL_LEAVE], 0);
    user_press(host, "Close the room");
    assert_int_equal(host->asked[SHELL_LEAVE], 1);

    user *remote = join_as_host(rig, (controller_config){0});
    user_open(remote, PANEL_CONSOLE);
    user_press(remote, "Close the room");
    assert_false(room_close_requested(rig->room->room));
    user_press(remote, "Close the room");
    assert_true(room_close_requested(rig->room->room));
    screen_rig_destroy(rig);
}

TEST(the_secret_is_on_no_screen_and_the_console_is_shut_to_guests_and_projectors)
{
    screen_rig *rig = open_room();
    char secret_link[600];
    snprintf(secret_link, sizeof secret_link, "%s&admin=hunter2", screen_rig_link(rig));
    /* As a page that was opened by the console's link might pass it on. */
    user *host =
        join_as_host(rig, (controller_config){.link = secret_link, .console_link = secret_link});
    user *ann = screen_rig_seat(rig, "Ann", NULL, 1);
    for (int kind = PANEL_NONE; kind < PANEL_COUNT; kind++) {
        user_open(host, kind);
        assert_hidden(host, "hunter2");
    }
    user_open(host, PANEL_QR_SHEET);
    assert_sees(host, "&table=2|");
    user_open(host, PANEL_CONSOLE);
    user_press(host, "Copy the projector's link");
    assert_null(strstr((const char *)host->texts[SHELL_COPY].data, "hunter2"));
    user_press(host, "Copy the console's private link");
    assert_string_equal((char *)host->texts[SHELL_COPY].data, secret_link);

    user_press(host, "Projector view");
    assert_sees(host, "Scan to join");
    assert_hidden(host, "hunter2");
    for (int kind = PANEL_CONSOLE; kind < PANEL_COUNT; kind++) {
        for (user *u = host; u <= ann; u++) {
            user_open(u, kind);
            assert_null(controller_panel(u->controller));
        }
    }
    screen_rig_destroy(rig);
}

TEST(the_host_is_told_of_the_router_the_adapters_and_a_room_that_is_behind)
{
    screen_rig *rig = open_room();
    user *host = join_as_host(rig, (controller_config){.hosting = true});
    host_network network = {.adapter_count = 2, .adapters = {{"Wi-Fi"}, {"Cable"}}};
    text_copy(network.adapters[0].link, ADAPTER_LINK_BYTES, screen_rig_link(rig));
    snprintf(network.adapters[1].link, ADAPTER_LINK_BYTES, "http://10.0.0.5:7815/%s",
             strchr(screen_rig_link(rig), '#'));
    controller_set_network(host->controller, &network);
    user_open(host, PANEL_INVITE);
    assert_sees(host, "Wi-Fi · 192.168.1.8:7815|Cable · 10.0.0.5:7815|");
    user_type(host, "If the code does not open, try another network", "1");
    assert_sees(host, "Scan to join|http://10.0.0.5:7815/#");
    user_press(host, "Ask my router to let them in");
    assert_int_equal(host->asked[SHELL_OPEN_PORT], 1);
    network.open_port = true;
    network.port = PORT_SHARED;
    controller_set_network(host->controller, &network);
    assert_sees(host, "shares one address");
    assert_sees(host, "What still works");

    room_set_overload(rig->room->room, OVERLOAD_WORLD, "slow");
    user_open(host, PANEL_CONSOLE);
    assert_sees(host, "running slowly, because the scenery");
    room_set_overload(rig->room->room, OVERLOAD_NONE, "well");
    screen_rig_run(rig, 0.5f);
    assert_hidden(host, "running slowly");
    screen_rig_destroy(rig);
}

/* Stands in for the importer, which is unsure whether the floor is 20 m wide or 200. */
typedef struct {
    model_baker baker;
    bool busy, fails;
    level_fit fit;
} floor_baker;

static void start_floor(model_baker *baker, const char *path, const level_fit *fit)
{
    *(floor_baker *)baker = (floor_baker){*baker, true, strstr(path, "broken") != NULL, *fit};
}

static bool poll_floor(model_baker *baker, uint32_t *percent, bake_result *out)
{
    floor_baker *self = (floor_baker *)baker;
    *percent = 50;
    if (!self->busy)
        return false;
    self->busy = false;
    if (self->fails) {
        *out = (bake_result){.error = {"broken.glb: the file is cut short"}};
        return true;
    }
    level_fit fit = self->fit;
    fit.scale = fit.scale > 0 ? fit.scale : 1;
    fit.up = UP_Y;
    loaded_level *floor = flat_level(20 * (float)fit.scale, 0);
    *out = (bake_result){.report = {fit, false, 2, {{1, UP_Y}, {10, UP_Y}}}};
    bytes_append(&out->level, floor->file.data, floor->file.size);
    loaded_level_release(floor);
    return true;
}

static uint64_t floor_size(const char *path)
{
    return strlen(path);
}

static void keep_baker(model_baker *baker)
{
    (void)baker;
}

static float floor_width(const screen_rig *rig)
{
    return 2 * world_level(rig->room->world)->extent.max.x;
}

TEST(a_model_is_put_right_without_an_editor)
{
    screen_rig *rig = open_room();
    floor_baker importer = {
        {.file_size = floor_size, .start = start_floor, .poll = poll_floor, .destroy = keep_baker}};
    user *host =
        screen_rig_join(rig, (session_config){.admin_token = RIG_TOKEN, .baker = &importer.baker},
                        (controller_config){0});
    user *ann = screen_rig_seat(rig, "Ann", NULL, 1);
    controller_upload_path(ann->controller, "floor.glb");
    assert_sees(ann, "Only the host can change the scenery");
    controller_upload_path(host->controller, "broken.glb");
    RUN_UNTIL(rig, 5, user_sees(host, "not changed: broken.glb: the file is cut short"));

    controller_upload_path(host->controller, "floor.glb");
    RUN_UNTIL(rig, 5, user_sees(host, "The size of this model is not clear"));
    check_near(floor_width(rig), 20, 0.01);
    assert_true(user_find(host, "Undo")->disabled);
    user_press(host, "10 times bigger");
    RUN_UNTIL(rig, 5, user_sees(host, "Scale 10,"));
    check_near(floor_width(rig), 200, 0.01);
    user_press(host, "Smaller");
    RUN_UNTIL(rig, 5,
              floor_width(rig) < 190 && user_find(host, "Undo") &&
                  !user_find(host, "Undo")->disabled);
    user_press(host, "Undo");
    RUN_UNTIL(rig, 5, user_sees(host, "Scale 10,"));
    user_press(host, "Table here");
    assert_true(importer.fit.has_table);
    user_press(host, "Dusk");
    assert_int_equal(settings_of(rig)->sky, SKY_DUSK);
    screen_rig_destroy(rig);
}

/* Each control of the tree has the same chance. */
static void pick_control(const panel_node *node, random_state *random, uint32_t *seen,
                         ui_action *picked)
{
    if (node->action.kind != DO_NOTHING && random_next(random) % ++*seen == 0)
        *picked = node->action;
    for (const panel_node *child = node->first; child; child = child->next)
        pick_control(child, random, seen, picked);
}

TEST(any_action_at_any_time_leaves_every_screen_well_formed)
{
    static const char *const values[] = {"", "0", "1", "2", "-7", "1e300", "%s%n", "月\xff\n饼"};
    static const int32_t indices[] = {0, 1, 2, -1, 17, 199, 255, 65535, INT32_MAX, INT32_MIN};
    screen_rig *rig = open_room();
    screen_rig_seat(rig, "Host", RIG_TOKEN, 1)->plays = true;
    screen_rig_seat(rig, "Ann", NULL, 2)->plays = true;
    join_as_host(rig, (controller_config){0});
    random_state random = random_from_seed(1);
    bool opened[PANEL_COUNT] = {0};
    for (int step = 0; step < 6000; step++) {
        user *u = &rig->users[random_next(&random) % rig->user_count];
        ui_action action = {random_next(&random) % DO_COUNT,
                            indices[random_next(&random) % COUNT_OF(indices)]};
        const panel *open = controller_panel(u->controller);
        uint32_t seen = 0;
        if (step % 4 == 0)
            action = (ui_action){DO_OPEN, (int32_t)(random_next(&random) % PANEL_COUNT)};
        else if (open && step % 4 > 1)
            pick_control(open->body, &random, &seen, &action);
        /* A room that is closed or emptied would end the trial. */
        if (action.kind == DO_CONFIRM && step < 5500)
            continue;
        controller_set_language(u->controller, random_next(&random) % LANGUAGE_COUNT);
        controller_apply(u->controller,
                         action_parse(action_name(action).text,
                                      values[random_next(&random) % COUNT_OF(values)]));
        user_words(u);
        controller_tags(u->controller);
        opened[controller_open_panel(u->controller)] = true;
        screen_rig_tick(rig);
    }
    for (int kind = 0; kind < PANEL_COUNT; kind++)
        check(opened[kind], "panel %d was never open", kind);
    screen_rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_set_up_is_checked_as_it_is_typed_and_reaches_the_world),
        cmocka_unit_test(an_evening_runs_to_its_final_and_its_prize_list),
        cmocka_unit_test(the_host_moves_mutes_and_bans_others_but_not_a_host),
        cmocka_unit_test(closing_the_room_asks_first),
        cmocka_unit_test(
            the_secret_is_on_no_screen_and_the_console_is_shut_to_guests_and_projectors),
        cmocka_unit_test(the_host_is_told_of_the_router_the_adapters_and_a_room_that_is_behind),
        cmocka_unit_test(a_model_is_put_right_without_an_editor),
        cmocka_unit_test(any_action_at_any_time_leaves_every_screen_well_formed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
