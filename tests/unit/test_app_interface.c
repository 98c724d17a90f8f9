/* Text and widgets, on a canvas that is never put on a screen. */
#include "tests/support/test.h"

#include "client/ui/widgets.h"
#include "common/base/text.h"
#include "common/math/random.h"

enum { LIST_ROWS = 1000 };

static int open_canvas(void **state)
{
    canvas *c = *state = malloc(sizeof *c);
    *c = canvas_open();
    canvas_begin(c, 900, 620, 1);
    return 0;
}

static int close_canvas(void **state)
{
    canvas_close(*state);
    free(*state);
    return 0;
}

TEST(editing_goes_by_whole_characters)
{
    text_field field = {.limit = 12};
    text_field_set(&field, "a月b");
    text_field_move(&field, text_field_step(&field, field.cursor, -1), false);
    text_field_erase(&field, -1);
    assert_string_equal(field.text, "ab");
    text_field_insert(&field, "中秋快乐\r\n");
    assert_string_equal(field.text, "a中秋快b");

    char selection[FIELD_BYTES];
    text_field_move(&field, 4, true);
    text_field_selection(&field, selection);
    assert_string_equal(selection, "秋快");
    field.secret = true;
    text_field_selection(&field, selection);
    assert_string_equal(selection, "");
    text_field_insert(&field, "\x1b!");
    assert_string_equal(field.text, "a中!b");
}

TEST(a_field_stays_clean_whatever_is_done_to_it)
{
    static const char *const pieces[] = {"a", "月", "🎲", "\xff", "\n", "x\ty", "\xe6\x9c", ""};
    random_state random = random_from_seed(1);
    text_field field = {.limit = 24};
    for (int i = 0; i < 20000; i++) {
        int direction = random_below(&random, 2) ? 1 : -1;
        uint32_t choice = random_below(&random, 4);
        if (choice == 0)
            text_field_insert(&field, pieces[random_below(&random, 8)]);
        else if (choice == 1)
            text_field_erase(&field, direction);
        else
            text_field_move(&field, text_field_step(&field, field.cursor, direction), choice == 2);
        size_t size = strlen(field.text);
        assert_true(size < field.limit && field.cursor <= size && field.anchor <= size);
        assert_true(text_is_clean(field.text, size) && utf8_valid(field.text, field.cursor));
    }
}

static void lines_break_where_readers_expect(void **state)
{
    canvas *c = *state;
    float width = label_width(c, "happy mid au", STYLE_BODY);
    assert_int_equal(paragraph_break(c, "happy mid autumn", width, STYLE_BODY), 10);
    assert_int_equal(paragraph_break(c, "unbroken", label_width(c, "unb", STYLE_BODY), STYLE_BODY),
                     3);
    assert_int_equal(paragraph_break(c, "月亮", 0, STYLE_BODY), strlen("月"));
    /* A comma never starts a line, so it takes its character along. */
    width = label_width(c, "中秋快乐", STYLE_BODY);
    assert_int_equal(paragraph_break(c, "中秋快乐大家", width, STYLE_BODY), strlen("中秋快乐"));
    assert_int_equal(paragraph_break(c, "中秋快乐，大家", width, STYLE_BODY), strlen("中秋快"));
}

static void a_long_label_stays_in_its_place(void **state)
{
    canvas *c = *state;
    canvas_begin(c, 900, 620, 1);
    float width =
        label_draw(c, (rect){100, 0, 80, 30}, "Wolfeschlegelsteinhausen 欧阳", STYLE_BODY);
    assert_true(width > 50 && width <= 80 && c->count > 0);
    for (size_t i = 0; i < c->count; i++)
        assert_true(c->vertices[i].x >= 98 && c->vertices[i].x <= 182);
}

static void a_full_atlas_starts_again(void **state)
{
    canvas *c = *state;
    for (uint32_t code_point = 0x4e00; !c->atlas->full; code_point++)
        canvas_find_glyph(c, code_point, 200);
    canvas_begin(c, 900, 620, 1);
    assert_true(canvas_find_glyph(c, 'A', 200).w > 0);
}

/* A long list over a button. Returns the row that was chosen, LIST_ROWS for the button, or -1. */
static int list_pass(ui_state *ui, ui_scroll *scroll, ui_event_kind kind)
{
    int chosen = -1;
    canvas_begin(ui->canvas, 900, 620, 1);
    ui_begin(ui, (ui_event){kind, .notches = -3});
    ui_scroll_begin(ui, scroll, (rect){0, 0, 300, 200}, LIST_ROWS * ROW);
    for (uint32_t i = 0; i < LIST_ROWS; i++) {
        rect row;
        if (ui_scroll_row(ui, scroll, i, ROW, &row) && ui_row(ui, row, false))
            chosen = (int)i;
    }
    ui_scroll_end(ui, scroll);
    if (ui_button(ui, (rect){0, 210, 300, ROW}, "Back"))
        chosen = LIST_ROWS;
    ui_end(ui);
    return chosen;
}

static void the_focus_walks_a_long_list_and_leaves_it_at_the_end(void **state)
{
    ui_state ui = {.canvas = *state};
    ui_scroll scroll = {0};
    ui_reset(&ui);
    for (int row = 0; row <= LIST_ROWS; row++) {
        list_pass(&ui, &scroll, UI_NOTHING);
        assert_int_equal(list_pass(&ui, &scroll, UI_ACCEPT), row);
        assert_true(ui.stop_count < 12);
        assert_true(row == LIST_ROWS ||
                    (scroll.offset <= row * ROW && scroll.offset + 200 > row * ROW));
        list_pass(&ui, &scroll, UI_DOWN);
    }
}

static void a_click_needs_both_its_ends_on_what_is_in_sight(void **state)
{
    ui_state ui = {.canvas = *state, .pointer_x = 50, .pointer_y = 50};
    ui_scroll scroll = {0};
    ui_reset(&ui);
    list_pass(&ui, &scroll, UI_WHEEL);
    list_pass(&ui, &scroll, UI_PRESS);
    assert_int_equal(list_pass(&ui, &scroll, UI_RELEASE), (180 + 50) / ROW);
    list_pass(&ui, &scroll, UI_PRESS);
    ui.pointer_y = 220;
    assert_int_equal(list_pass(&ui, &scroll, UI_RELEASE), -1);
    list_pass(&ui, &scroll, UI_PRESS);
    assert_int_equal(list_pass(&ui, &scroll, UI_RELEASE), LIST_ROWS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editing_goes_by_whole_characters),
        cmocka_unit_test(a_field_stays_clean_whatever_is_done_to_it),
        cmocka_unit_test(lines_break_where_readers_expect),
        cmocka_unit_test(a_long_label_stays_in_its_place),
        cmocka_unit_test(a_full_atlas_starts_again),
        cmocka_unit_test(the_focus_walks_a_long_list_and_leaves_it_at_the_end),
        cmocka_unit_test(a_click_needs_both_its_ends_on_what_is_in_sight),
    };
    return cmocka_run_group_tests(tests, open_canvas, close_canvas);
}
