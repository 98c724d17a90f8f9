/* A guest's evening, through what the screens show. */
#include "tests/support/test.h"

#include "client/present/picture_query.h"
#include "common/base/text.h"
#include "common/results/results_export.h"
#include "tests/support/screen_rig.h"

static void three_tables(world_config *config)
{
    evening_settings *evening = &config->evening;
    evening->tables = 3;
    evening->pace = true;
    memset(evening->rules.prize_counts, 0, sizeof evening->rules.prize_counts);
    evening->rules.prize_counts[TIER_CHAMPION] = 1;
    evening->rules.prize_counts[TIER_ONE_RED] = 2;
    text_copy(evening->rules.prize_labels[TIER_CHAMPION], PRIZE_LABEL_BYTES, "a quilt");
    text_copy(evening->name, NAME_BYTES, "Lin family");
}

static void short_games(world_config *config)
{
    three_tables(config);
    config->evening.rules.end_without_champion = true;
}

static screen_rig *open_room(void (*adjust)(world_config *), bool witnessed)
{
    return screen_rig_create(
        (room_rig_config){.seed = 5, .adjust = adjust, .witnessed = witnessed});
}

static const hud *hud_of(user *u)
{
    return controller_hud(u->controller);
}

/* How much of the view's width the viewed bowl takes. */
static float bowl_width(user *u)
{
    room_scene scene = controller_scene(u->controller);
    const bowl_site *bowl = &scene.picture->layout->bowls[scene.picture->viewed_table];
    float x[2], y;
    for (int side = 0; side < 2; side++) {
        v3 rim = v3_add_scaled(bowl->origin, scene.view.right, (2.0f * side - 1) * bowl->radius_m);
        if (!camera_view_project(&scene.view, 390.0f / 844, rim, &x[side], &y) || x[side] < 0 ||
            x[side] > 1)
            return 0;
    }
    return x[1] - x[0];
}

/* How far the line of sight to the bowl passes from the viewer's own avatar. */
static float avatar_clearance_m(user *u)
{
    room_scene scene = controller_scene(u->controller);
    const character_config *body = &scene.picture->setup->character;
    v3 bowl = scene.picture->layout->bowls[scene.picture->viewed_table].origin;
    float least_m = INFINITY;
    for (int i = 0; i <= 100; i++) {
        v3 on_line = v3_lerp(scene.view.eye, bowl, (float)i / 100);
        v3 on_axis = scene.picture->poses->players[scene.picture->self].feet;
        on_axis.y = clamp_f(on_line.y, on_axis.y, on_axis.y + body->height_m - body->radius_m);
        least_m = min_f(least_m, v3_distance(on_line, on_axis) - body->radius_m);
    }
    return least_m;
}

TEST(one_press_seats_a_guest_and_the_bowl_fills_the_phone_on_their_turn)
{
    screen_rig *rig = open_room(three_tables, false);
    user *ann = screen_rig_seat(rig, "Ann", NULL, 1);
    user *bo = screen_rig_join(rig, (session_config){.name = "Bo"}, (controller_config){0});
    user_press(bo, "Seat");
    assert_int_equal(user_picture(bo)->own_table, 1);
    assert_sees(bo, "Table 2");

    check(bowl_width(ann) > 0 && bowl_width(ann) < 0.8f, "%g", bowl_width(ann));
    check(avatar_clearance_m(ann) > 0.2f, "%g m", avatar_clearance_m(ann));
    user_press(ann, "Start");
    screen_rig_run(rig, 0.5f);
    assert_sees(ann, "Your turn!");
    assert_true(hud_of(ann)->turn.own);
    check(bowl_width(ann) > 0.9f, "the bowl takes %g of the width", bowl_width(ann));

    controller_apply(ann->controller, (ui_action){DO_WIND_UP, .number = 1});
    screen_rig_run(rig, 0.65f);
    check_near(hud_of(ann)->strength, 0.5, 0.02);
    controller_apply(ann->controller, (ui_action){DO_RELEASE});
    RUN_UNTIL(rig, 15, hud_of(ann)->result.shown);
    check_near(user_picture(ann)->game->throw.origin.strength, 500, 20);
    check_contains(hud_of(ann)->result.spoken, "Ann: ");
    assert_false(hud_of(bo)->result.shown);
    screen_rig_destroy(rig);
}

TEST(a_champion_stays_on_view_and_is_news_at_the_other_tables)
{
    screen_rig *rig = open_room(three_tables, false);
    user *ann = screen_rig_seat(rig, "Ann", NULL, 2), *bo = screen_rig_seat(rig, "Bo", NULL, 1);
    user *wall = screen_rig_join(rig, (session_config){.role = ROLE_SPECTATOR},
                                 (controller_config){.projector = true});
    assert_sees(wall, screen_rig_link(rig));
    user_press(ann, "Start");
    assert_sees(ann, "Champion to beat · a quilt");
    ann->plays = true;
    RUN_UNTIL(rig, 3000, user_picture(ann)->game->champion != SEAT_NONE);

    screen_rig_run(rig, 4);
    assert_true(hud_of(ann)->result.champion && hud_of(ann)->celebration > 0);
    assert_false(user_picture(ann)->game->rolling);
    assert_null(hud_of(ann)->card.body);
    assert_true(bowl_width(ann) > 0.9f);
    check(user_sees(bo, "Table 2 · Ann threw") || user_sees(bo, "Ann is champion"), "%s",
          user_words(bo));
    assert_true(hud_of(bo)->celebration == 0);
    assert_int_equal(user_picture(wall)->viewed_table, 1);
    assert_true(bowl_width(wall) > 0.9f);
    assert_true(hud_of(wall)->result.champion && hud_of(wall)->celebration > 0);
    assert_sees(wall, "Champions so far|Table 2|Ann|");

    RUN_UNTIL(rig, 60, hud_of(ann)->card.body);
    assert_sees(ann, "Champion: Ann");
    assert_sees(ann, "Wins a quilt");
    user_press(ann, "My poster");
    user_open(ann, PANEL_POSTER);
    assert_sees(ann, "Champion · a quilt × 1");
    user_press(ann, "Save the poster");
    assert_string_equal((char *)ann->texts[SHELL_SAVE_POSTER].data, "Lin_family-poster.png");
    screen_rig_destroy(rig);
}

TEST(a_games_places_and_code_agree_everywhere_and_outlast_the_next_game)
{
    screen_rig *rig = open_room(short_games, false);
    static const char *const names[] = {"Ann", "Bo", "Cai", "Dee", "Eve"};
    for (int i = 0; i < 5; i++)
        screen_rig_seat(rig, names[i], NULL, 1)->plays = true;
    user *ann = &rig->users[0];
    user_press(ann, "Start");
    RUN_UNTIL(rig, 300, user_picture(ann)->game->phase == GAME_OVER);
    RUN_UNTIL(rig, 10, hud_of(ann)->card.body);
    char *card = strdup(user_words(ann));
    check_contains(card, "from the throws seen here");
    user_open(ann, PANEL_RESULTS);
    user_press(ann, "Table 1 · Game 1");
    assert_sees(ann, "It matches the throws seen on this device");

    controller_apply(ann->controller, (ui_action){DO_GAME});
    RUN_UNTIL(rig, 10, user_picture(ann)->game->number == 2);
    screen_rig_run(rig, 2);
    user_open(ann, PANEL_RESULTS);
    assert_sees(ann, "Table 1 · Game 2");
    user_press(ann, "Table 1 · Game 1");
    const results_game *first = results_find_game(session_results(ann->client->session), 0, 1);
    char text[NAME_BYTES + 8];
    /* Two prizes and a title leave at least two of the five with nothing. */
    assert_int_equal(first->standings[3].place, first->standings[4].place);
    for (int i = 0; i < 5; i++) {
        snprintf(text, sizeof text, "\n%u|%s|", first->standings[i].place,
                 first->standings[i].player.name);
        check_contains(card, text);
        assert_sees(ann, text);
    }
    game_code_format(&first->tally.code, text);
    check_contains(card, text);
    assert_sees(ann, text);
    free(card);
    screen_rig_destroy(rig);
}

TEST(a_guest_with_no_phone_is_thrown_for_and_can_move_to_one)
{
    screen_rig *rig = open_room(three_tables, false);
    user *ann = screen_rig_seat(rig, "Ann", NULL, 2);
    user_open(ann, PANEL_SEATS);
    user_type(ann, "Their name", " 阿嬷 ");
    user_press(ann, "Add them");
    user_open(ann, PANEL_LOOK);
    user_type(ann, "For whom", "1");
    user_press(ann, "Chang'e");
    user_press(ann, "Pink");
    const roster_entry *granny = &user_picture(ann)->roster[picture_own_slot(user_picture(ann), 1)];
    assert_string_equal(granny->player.name, "阿嬷");
    assert_true(granny->look.figure == FIGURE_CHANG_E && granny->look.colour == 8);
    assert_int_equal(user_picture(ann)->roster[user_picture(ann)->self].look.figure, FIGURE_RABBIT);

    user_open(ann, PANEL_NONE);
    user_press(ann, "Start");
    user_press(ann, "Throw");
    RUN_UNTIL(rig, 20, user_sees(ann, "阿嬷's turn, on this device!"));
    user_press(ann, "Throw for 阿嬷");
    RUN_UNTIL(rig, 20, user_sees(ann, "阿嬷: "));

    user_open(ann, PANEL_SEATS);
    user_press(ann, "Seat code · 阿嬷");
    char code[10] = "";
    memcpy(code, strstr(user_words(ann), "|Whoever types") - 9, 9);
    user *phone = screen_rig_join(rig, (session_config){.name = "New"}, (controller_config){0});
    user_open(phone, PANEL_SEATS);
    user_type(phone, "Seat code", "12");
    user_press(phone, "Get my seat back");
    assert_sees(phone, "No seat has that code");
    user_type(phone, "Seat code", code);
    user_press(phone, "Get my seat back");
    assert_sees(phone, "Welcome back");
    assert_string_equal(user_picture(phone)->roster[user_picture(phone)->self].player.name, "阿嬷");
    assert_int_equal(user_picture(phone)->own_table, 1);
    screen_rig_destroy(rig);
}

TEST(someone_who_watches_another_table_is_called_back_for_their_turn)
{
    screen_rig *rig = open_room(three_tables, false);
    user *ann = screen_rig_seat(rig, "Ann", NULL, 1), *bo = screen_rig_seat(rig, "Bo", NULL, 1);
    user *cai = screen_rig_seat(rig, "Cai", NULL, 3);
    uint16_t facing = room_rig_true_pose(rig->room, bo->client).facing;
    user_press(ann, "Start");
    user_press(cai, "Start");
    assert_true(bowl_width(bo) > 0.9f);
    controller_look(bo->controller, 5, 0);
    screen_rig_run(rig, 1);
    assert_true(bowl_width(bo) < 0.8f);
    user_open(bo, PANEL_TABLES);
    user_press(bo, "Watch · Table 3");
    assert_sees(bo, "Cai's turn");
    assert_sees(bo, "Back to my table");
    check_near((int16_t)(room_rig_true_pose(rig->room, bo->client).facing - facing), 0, 16);

    user_open(bo, PANEL_CHEERS);
    user_press(bo, "Good luck!");
    assert_sees(cai, "Bo: Good luck!");
    assert_hidden(ann, "Good luck!");
    user_press(cai, "Throw");
    screen_rig_run(rig, 0.5f);
    assert_true(bowl_width(bo) > 0.9f);

    ann->plays = true;
    RUN_UNTIL(rig, 20, user_sees(bo, "Your turn!"));
    assert_int_equal(user_picture(bo)->viewed_table, 0);
    screen_rig_destroy(rig);
}

TEST(any_throw_can_be_looked_into_rolled_again_and_kept)
{
    screen_rig *rig = open_room(three_tables, true);
    user *ann = screen_rig_seat(rig, "Ann", NULL, 1), *bo = screen_rig_seat(rig, "Bo", NULL, 1);
    screen_rig_seat(rig, "Cai", NULL, 1);
    user *dee = screen_rig_seat(rig, "Dee", NULL, 1), *eve = screen_rig_seat(rig, "Eve", NULL, 2);
    user_press(ann, "Start");
    fake_network_set_line(dee->client->transport, (fake_line){.delay_ms = 400});
    user_press(ann, "Throw");
    RUN_UNTIL(rig, 70, hud_of(bo)->result.shown);
    assert_string_equal(hud_of(bo)->result.warning, "Witnesses left out: 1");
    RUN_UNTIL(rig, 2, user_sees(dee, "This device was left out as a witness of Ann's throw"));

    user_open(bo, PANEL_FAIRNESS);
    user_press(bo, "Ann");
    assert_sees(bo, "Witnessed by Bo, Cai.");
    assert_sees(bo, "Witnesses left out: 1 · Dee");
    assert_sees(bo, "This device was a witness");
    user_press(bo, "Roll it again on this device");
    assert_sees(bo, "Your device got exactly the same");

    user_open(eve, PANEL_FAIRNESS);
    assert_sees(eve, "No throws to show");
    user_press(eve, "Show every throw of the evening");
    user_press(eve, "Ann");
    user_press(eve, "Save it as a video");
    assert_int_equal(eve->asked[SHELL_START_CLIP], 1);
    RUN_UNTIL(rig, 200,
              user_picture(eve)->poses->table_dice[0].visible &&
                  !user_picture(eve)->poses->table_dice[0].moving);
    assert_true(bowl_width(eve) > 0.9f);
    for (int i = 0; i < DICE_COUNT; i++)
        check_near(v3_distance(user_picture(eve)->poses->table_dice[0].dice[i].position,
                               user_picture(bo)->poses->table_dice[0].dice[i].position),
                   0, 0.002);
    RUN_UNTIL(rig, 5, eve->asked[SHELL_END_CLIP] == 1);
    assert_int_equal(user_picture(eve)->viewed_table, 1);

    user_open(eve, PANEL_KEEPSAKES);
    user_press(eve, "Take a picture, with no buttons on it");
    assert_int_equal(eve->asked[SHELL_SCREENSHOT], 1);
    assert_true(user_find(eve, "Save the recording")->disabled);
    screen_rig_destroy(rig);
}

TEST(a_seeded_room_says_that_its_dice_can_be_foreseen)
{
    screen_rig *rig = open_room(three_tables, false);
    user *ann = screen_rig_seat(rig, "Ann", NULL, 1);
    assert_sees(ann, "can foresee the dice");
    screen_rig_run(rig, 5);
    assert_hidden(ann, "can foresee the dice");
    user_open(ann, PANEL_FAIRNESS);
    assert_sees(ann, "can foresee the dice");
    assert_hidden(ann, "nobody can foresee");
    screen_rig_destroy(rig);
}

TEST(a_room_of_protocol_1_offers_only_what_it_has)
{
    screen_rig *rig = open_room(NULL, false);
    user *ann = screen_rig_join(rig, (session_config){.name = "Ann", .protocol = 1},
                                (controller_config){0});
    user_open(ann, PANEL_MENU);
    assert_non_null(user_find(ann, "Rules"));
    assert_null(user_find(ann, "My look"));
    user_open(ann, PANEL_CHAT);
    user_type(ann, "Say something...", "100% <b>%s</b>");
    user_press(ann, "Send");
    assert_sees(ann, "Ann: 100% <b>%s</b>");
    user_press(ann, "Seat");
    assert_sees(ann, "Walk up to the bowl");
    screen_rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_press_seats_a_guest_and_the_bowl_fills_the_phone_on_their_turn),
        cmocka_unit_test(a_champion_stays_on_view_and_is_news_at_the_other_tables),
        cmocka_unit_test(a_games_places_and_code_agree_everywhere_and_outlast_the_next_game),
        cmocka_unit_test(a_guest_with_no_phone_is_thrown_for_and_can_move_to_one),
        cmocka_unit_test(someone_who_watches_another_table_is_called_back_for_their_turn),
        cmocka_unit_test(any_throw_can_be_looked_into_rolled_again_and_kept),
        cmocka_unit_test(a_seeded_room_says_that_its_dice_can_be_foreseen),
        cmocka_unit_test(a_room_of_protocol_1_offers_only_what_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
