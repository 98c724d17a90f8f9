#include "client/app/screens/parts.h"

#include "common/base/memory.h"

enum { TAB_GENERAL, TAB_CAMERA, TAB_KEYS, TAB_COUNT };
enum { BINDING_WIDTH = 124 };
#define REBINDING_S 6.0 /* so that a device that cannot answer is not left waiting */

typedef struct {
    size_t offset;
    phrase label;
    phrase first_choice; /* the others follow it in the table */
} setting_words;

#define GENERAL(field) offsetof(client_settings, field)
#define CAMERA(field) offsetof(client_settings, camera.field)

static const setting_words words[] = {
    {GENERAL(language), TEXT_SET_LANGUAGE, TEXT_LANGUAGE_AUTO},
    {GENERAL(volume), TEXT_SET_VOLUME},
    {GENERAL(muted), TEXT_CONTROL_MUTE},
    {GENERAL(interface_scale), TEXT_SET_SCALE},
    {GENERAL(fullscreen), TEXT_CONTROL_FULLSCREEN},
    {GENERAL(name_tags), TEXT_SET_NAME_TAGS},
    {CAMERA(start_style), TEXT_SET_START_STYLE, TEXT_CONTROL_FIRST_PERSON},
    {CAMERA(look_mode), TEXT_SET_LOOK_MODE, TEXT_LOOK_CAPTURED},
    {CAMERA(sensitivity_x), TEXT_SET_SENSITIVITY_X},
    {CAMERA(sensitivity_y), TEXT_SET_SENSITIVITY_Y},
    {CAMERA(invert_y), TEXT_SET_INVERT_Y},
    {CAMERA(first_pitch_min_degrees), TEXT_SET_FIRST_PITCH_MIN},
    {CAMERA(first_pitch_max_degrees), TEXT_SET_FIRST_PITCH_MAX},
    {CAMERA(orbit_pitch_min_degrees), TEXT_SET_ORBIT_PITCH_MIN},
    {CAMERA(orbit_pitch_max_degrees), TEXT_SET_ORBIT_PITCH_MAX},
    {CAMERA(rotation_lag_s), TEXT_SET_ROTATION_LAG},
    {CAMERA(fov_degrees), TEXT_SET_FOV},
    {CAMERA(pivot_height_m), TEXT_SET_PIVOT_HEIGHT},
    {CAMERA(distance_m), TEXT_SET_DISTANCE},
    {CAMERA(distance_min_m), TEXT_SET_DISTANCE_MIN},
    {CAMERA(distance_max_m), TEXT_SET_DISTANCE_MAX},
    {CAMERA(first_distance_m), TEXT_SET_FIRST_DISTANCE},
    {CAMERA(wheel_sensitivity), TEXT_SET_WHEEL},
    {CAMERA(invert_wheel), TEXT_SET_INVERT_WHEEL},
    {CAMERA(align_with_avatar), TEXT_SET_ALIGN},
    {CAMERA(horizontal_offset_m), TEXT_SET_OFFSET},
    {CAMERA(shoulder_offset_m), TEXT_SET_SHOULDER},
    {CAMERA(look_turns_avatar), TEXT_SET_LOOK_TURNS},
    {CAMERA(turn_rate_dps), TEXT_SET_TURN_RATE},
    {CAMERA(bowl_close_up), TEXT_SET_CLOSE_UP},
};

static setting_words words_for(size_t offset)
{
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i].offset == offset)
            return words[i];
    return (setting_words){offset, TEXT_COUNT};
}

phrase settings_label(size_t offset)
{
    return words_for(offset).label;
}

static bool field_row(app_state *app, rect row, const setting_field *field, size_t offset)
{
    setting_words said = words_for(offset);
    const char *label = said.label < TEXT_COUNT ? phrase_text(app->spoken, said.label) : field->key;
    void *value = (char *)&app->settings + offset;
    if (field->kind == CAMERA_SETTING_NUMBER)
        return ui_slider(&app->ui, row, label, value, field->min, field->max, field->step);
    if (field->kind == CAMERA_SETTING_FLAG)
        return ui_toggle(&app->ui, row, label, value);
    uint32_t *choice = value, count = 0;
    while (field->choices[count])
        count++;
    return ui_choice(&app->ui, row, label, phrase_text(app->spoken, said.first_choice + *choice),
                     choice, count);
}

static void fields_draw(app_state *app, rect view, const setting_field *fields, size_t base)
{
    size_t count = 0;
    while (fields[count].key)
        count++;
    rect rows = ui_scroll_begin(&app->ui, &app->pages.scroll, view, count * ROW);
    for (const setting_field *field = fields; field->key; field++) {
        size_t offset = base + field->offset;
        if (!field_row(app, rect_cut_top(&rows, ROW, 0), field, offset))
            continue;
        /* A choice made here outranks the command line. */
        app->options.has_language &= offset != GENERAL(language);
        app->options.has_size &= offset != GENERAL(fullscreen);
        app_settings_changed(app);
    }
    ui_scroll_end(&app->ui, &app->pages.scroll);
}

static void binding_button(app_state *app, rect b, control which, int slot)
{
    page_state *pages = &app->pages;
    input_code code = app->settings.bindings.codes[which][slot];
    if (pages->rebinding && pages->rebound == which && pages->rebound_slot == slot) {
        ui_primary_button(&app->ui, b, SAY(PRESS_KEY));
    } else if (ui_button(&app->ui, b, code ? input_label(code, app->spoken).text : "–")) {
        pages->rebinding = true;
        pages->rebound = which;
        pages->rebound_slot = slot;
        pages->rebinding_until_s = app->time_s + REBINDING_S;
    }
}

static void keys_draw(app_state *app, rect view)
{
    rect rows = ui_scroll_begin(&app->ui, &app->pages.scroll, view, CONTROL_COUNT * ROW);
    for (int which = 0; which < CONTROL_COUNT; which++) {
        rect row = rect_cut_top(&rows, ROW, 0);
        rect buttons = rect_inset(rect_cut_right(&row, BINDING_SLOTS * BINDING_WIDTH, 0), 0, 3);
        label_draw(&app->canvas, rect_inset(row, 12, 0),
                   phrase_text(app->spoken, control_table[which].label), STYLE_BODY);
        for (int slot = 0; slot < BINDING_SLOTS; slot++)
            binding_button(app, rect_column(buttons, slot, BINDING_SLOTS, 6), (control)which, slot);
    }
    ui_scroll_end(&app->ui, &app->pages.scroll);
}

static void restore_tab(app_state *app)
{
    client_settings *settings = &app->settings, defaults = client_settings_default();
    if (app->pages.settings_tab == TAB_CAMERA) {
        settings->camera = defaults.camera;
    } else if (app->pages.settings_tab == TAB_KEYS) {
        settings->bindings = defaults.bindings;
    } else {
        for (const setting_field *field = general_setting_table; field->key; field++)
            memcpy((char *)settings + field->offset, (char *)&defaults + field->offset,
                   field->kind == CAMERA_SETTING_FLAG ? sizeof(bool) : sizeof(float));
    }
    app_settings_changed(app);
}

static const char *footnote(const app_state *app)
{
    const page_state *pages = &app->pages;
    if (pages->rebinding)
        return pages->rebound_slot == BINDING_GAMEPAD ? SAY(REBIND_PAD_HINT) : SAY(REBIND_KEY_HINT);
    if (pages->settings_tab == TAB_KEYS)
        return SAY(KEYS_HINT);
    if (pages->settings_tab == TAB_GENERAL && !app->has_chinese_font)
        return SAY(NO_CHINESE_FONT);
    return pages->settings_tab == TAB_GENERAL && !app->speaker ? SAY(NO_SOUND) : "";
}

void settings_page(app_state *app)
{
    page_state *pages = &app->pages;
    pages->rebinding = pages->rebinding && app->time_s < pages->rebinding_until_s;
    dialog d = dialog_begin(app, SAY(SETTINGS), 720, 600);
    const char *tabs[TAB_COUNT] = {SAY(TAB_GENERAL), SAY(TAB_CAMERA), SAY(TAB_KEYS)};
    if (ui_tabs(&app->ui, rect_cut_top(&d.content, 36, 12), tabs, TAB_COUNT, &pages->settings_tab))
        pages->scroll.offset = 0;

    rect footer = rect_cut_bottom(&d.content, ROW, 12);
    if (pages->settings_tab == TAB_GENERAL)
        fields_draw(app, d.content, general_setting_table, 0);
    else if (pages->settings_tab == TAB_CAMERA)
        fields_draw(app, d.content, camera_setting_table, GENERAL(camera));
    else
        keys_draw(app, d.content);
    if (ui_button(&app->ui, rect_cut_right(&footer, 160, GAP), SAY(RESTORE)))
        restore_tab(app);
    float height = paragraph_height(&app->canvas, footnote(app), footer.w, STYLE_NOTE);
    paragraph_draw(&app->canvas, rect_centre(footer, footer.w, height), footnote(app), STYLE_NOTE);
    dialog_end(app, d);
}
