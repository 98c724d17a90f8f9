/* The drawer of panel trees, on a canvas that is never put on a screen. */
#include "tests/support/test.h"

#include "client/ui/panel/panel_html.h"
#include "client/ui/panel/panel_view.h"
#include "common/math/random.h"

static canvas drawn;
static arena memory;
static ui_state ui;
static panel_view view;
static panel shown;

static panel_node *add(panel_node *parent, node_kind kind, const char *text, ui_action action)
{
    panel_node *node = arena_zeroed(&memory, 1, sizeof *node);
    *node =
        (panel_node){kind, .text = text, .value = "", .hint = "", .error = "", .action = action};
    if (parent)
        parent->last = *(parent->last ? &parent->last->next : &parent->first) = node;
    return node;
}

static panel_node *begin_panel(void)
{
    arena_free(&memory);
    shown = (panel){PANEL_MENU, PLACE_CENTRE, "Title", add(NULL, NODE_COLUMN, "", NO_ACTION)};
    ui_reset(&ui);
    return shown.body;
}

static ui_action pass(ui_event event)
{
    canvas_begin(&drawn, 900, 620, 1);
    ui_begin(&ui, event);
    ui_action chosen = panel_view_draw(&view, &ui, &shown, "Back");
    ui_end(&ui);
    return chosen;
}

/* As in the window, a pass with no event comes between any two. */
static ui_action press(ui_event_kind kind)
{
    pass((ui_event){UI_NOTHING});
    pass((ui_event){UI_NOTHING});
    return pass((ui_event){kind});
}

TEST(the_last_of_a_thousand_rows_can_be_chosen_and_only_those_in_sight_are_drawn)
{
    panel_node *table = add(begin_panel(), NODE_TABLE, "", NO_ACTION);
    for (int i = 0; i < 1000; i++)
        add(add(table, NODE_TABLE_ROW, "", (ui_action){DO_FOLLOW, i}), NODE_PLAYER, "客人",
            NO_ACTION);
    for (int i = 0; i < 80; i++)
        press(UI_PAGE_DOWN);
    for (int i = 0; i < 20; i++)
        press(UI_DOWN);
    assert_true(drawn.count < 6000);
    assert_int_equal(press(UI_ACCEPT).index, 999);
}

TEST(arrows_reach_a_button_beyond_long_text_and_enter_never_presses_it_unseen)
{
    panel_node *body = begin_panel();
    add(body, NODE_BUTTON, "First", (ui_action){DO_KICK});
    for (int i = 0; i < 60; i++)
        add(body, NODE_TEXT, "A line to read", NO_ACTION);
    add(body, NODE_BUTTON, "Last", (ui_action){DO_BAN});
    for (int i = 0; i < 5; i++)
        press(UI_DOWN);
    assert_int_equal(press(UI_ACCEPT).kind, DO_NOTHING);
    for (int i = 0; i < 40; i++)
        press(UI_DOWN);
    assert_int_equal(press(UI_ACCEPT).kind, DO_BAN);
}

TEST(the_focus_stays_with_its_action_while_others_come_and_go)
{
    panel_node *body = begin_panel();
    add(body, NODE_BUTTON, "Ann", (ui_action){DO_SELECT, 1});
    panel_node *mei = add(body, NODE_BUTTON, "Mei", (ui_action){DO_SELECT, 2});
    add(body, NODE_BUTTON, "Wei", (ui_action){DO_SELECT, 3});
    press(UI_DOWN);
    body->first = mei;
    assert_int_equal(press(UI_ACCEPT).index, 2);
    mei->disabled = true;
    assert_int_equal(press(UI_ACCEPT).index, 3);
}

TEST(a_field_sends_each_edit_and_follows_its_value)
{
    panel_node *field = add(begin_panel(), NODE_FIELD, "Tables", (ui_action){DO_EDIT, 4});
    field->submit = (ui_action){DO_APPLY_SETUP};
    field->value = "1";
    field->bytes_max = 4;
    press(UI_NOTHING);
    ui_action typed = pass((ui_event){UI_TEXT, .text = "2345"});
    assert_string_equal(typed.text, "123");
    assert_true(typed.kind == DO_EDIT && typed.index == 4 && typed.number == 123);
    field->value = "123";
    press(UI_HOME);
    assert_string_equal(press(UI_ERASE_RIGHT).text, "23");
    field->value = "7";
    ui_action entered = press(UI_ACCEPT);
    assert_int_equal(entered.kind, DO_APPLY_SETUP);
    assert_string_equal(entered.text, "7");
}

TEST(choices_toggles_and_tabs_give_their_new_values)
{
    panel_node *body = begin_panel(), *tabs = add(body, NODE_TABS, "", NO_ACTION);
    for (int i = 0; i < 3; i++)
        add(tabs, NODE_BUTTON, "Tab", (ui_action){DO_TAB, i})->selected = i == 0;
    panel_node *choice = add(body, NODE_CHOICE, "Sky", (ui_action){DO_EDIT});
    for (int i = 0; i < 3; i++)
        add(choice, NODE_TEXT, "Option", NO_ACTION);
    add(body, NODE_TOGGLE, "Lock", (ui_action){DO_LOCK})->selected = true;
    assert_int_equal(press(UI_TAB_LEFT).index, 2);
    assert_int_equal(press(UI_TAB_RIGHT).index, 1);
    press(UI_DOWN);
    assert_true(press(UI_LEFT).number == 2 && press(UI_RIGHT).number == 1);
    press(UI_DOWN);
    ui_action toggled = press(UI_ACCEPT);
    assert_true(toggled.kind == DO_LOCK && toggled.number == 0);
    assert_int_equal(press(UI_BACK).kind, DO_BACK);
}

TEST(a_stray_enter_flips_no_switch_and_destroys_nothing)
{
    panel_node *body = begin_panel();
    add(body, NODE_TOGGLE, "Open the port", (ui_action){DO_OPEN_PORT});
    add(body, NODE_BUTTON, "Ban", (ui_action){DO_BAN})->tone = TONE_ALERT;
    assert_int_equal(press(UI_ACCEPT).kind, DO_BACK);
}

static void grow(random_state *random, panel_node *parent, int depth)
{
    static const char *const texts[] = {
        "", "Go", "状元插金花",
        "A sentence that is long enough to need a second line in most places"};
    for (uint32_t count = random_below(random, 5); count > 0; count--) {
        node_kind kind =
            parent->kind == NODE_TABLE ? NODE_TABLE_ROW : random_below(random, NODE_KIND_COUNT);
        panel_node *node = add(parent, kind, texts[random_below(random, 4)], NO_ACTION);
        node->weight = random_below(random, 3);
        if (kind <= NODE_TABLE_ROW && depth > 0)
            grow(random, node, depth - 1);
    }
}

TEST(in_any_tree_nothing_overlaps_or_leaves_its_width)
{
    random_state random = random_from_seed(13);
    panel_layout layout = {0};
    for (int round = 0; round < 300; round++) {
        grow(&random, begin_panel(), 2);
        float height = panel_layout_fill(&layout, &drawn, shown.body->first, NULL, 1000);
        for (const panel_box *a = layout.boxes; a < layout.boxes + layout.count; a++) {
            rect inner = rect_inset(a->place, 0.1f, 0.1f);
            if (a->node->kind <= NODE_TABLE_ROW)
                continue;
            check(inner.x >= 0 && inner.x + inner.w <= 1000 && inner.y >= 0 &&
                      inner.y + inner.h <= height,
                  "round %d", round);
            for (const panel_box *b = layout.boxes; b < a; b++)
                check(b->node->kind <= NODE_TABLE_ROW || !rect_overlaps(inner, b->place),
                      "round %d", round);
        }
    }
    panel_layout_free(&layout);
}

TEST(a_printed_page_keeps_names_as_text_and_leaves_out_what_is_for_the_screen)
{
    panel_node *body = begin_panel();
    add(body, NODE_PLAYER, "<script>&\"阿明", NO_ACTION);
    add(body, NODE_TEXT, "on screen", NO_ACTION)->screen_only = true;
    add(body, NODE_FIELD, "Password", NO_ACTION)->value = "osmanthus";
    add(body, NODE_TOGGLE, "", NO_ACTION)->selected = true;
    add(body, NODE_QR, "", NO_ACTION)->value = "hello";
    byte_buffer page = {0};
    panel_write_html(&shown, "zh-CN", &page);
    const char *text = (const char *)page.data;
    check_contains(text, "&#60;script&#62;&#38;&#34;阿明");
    check_contains(text, " checked>");
    check_contains(text, "viewBox=\"0 0 29 29\"");
    assert_true(!strstr(text, "<script") && !strstr(text, "on screen") &&
                !strstr(text, "osmanthus"));
    bytes_free(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_last_of_a_thousand_rows_can_be_chosen_and_only_those_in_sight_are_drawn),
        cmocka_unit_test(arrows_reach_a_button_beyond_long_text_and_enter_never_presses_it_unseen),
        cmocka_unit_test(the_focus_stays_with_its_action_while_others_come_and_go),
        cmocka_unit_test(a_field_sends_each_edit_and_follows_its_value),
        cmocka_unit_test(choices_toggles_and_tabs_give_their_new_values),
        cmocka_unit_test(a_stray_enter_flips_no_switch_and_destroys_nothing),
        cmocka_unit_test(in_any_tree_nothing_overlaps_or_leaves_its_width),
        cmocka_unit_test(a_printed_page_keeps_names_as_text_and_leaves_out_what_is_for_the_screen),
    };
    drawn = canvas_open();
    ui.canvas = &drawn;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    panel_view_free(&view);
    arena_free(&memory);
    canvas_close(&drawn);
    return failed;
}
