#include "client/app/screens/settings.h"

#include "client/app/input/input.h"
#include "client/ui/dialog.h"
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

static bool field_row(settings_screen *screen, ui_state *ui, language spoken, rect row,
                      const setting_field *field, size_t offset)
{
    setting_words said = words_for(offset);
    const char *label = said.label < TEXT_COUNT ? phrase_text(spoken, said.label) : field->key;
    void *value = (char *)&screen->edited + offset;
    if (field->kind == CAMERA_SETTING_NUMBER)
        return ui_slider(ui, row, label, value, field->min, field->max, field->step);
    if (field->kind == CAMERA_SETTING_FLAG)
        return ui_toggle(ui, row, label, value);
    uint32_t *choice = value, count = 0;
    while (field->choices[count])
        count++;
    return ui_choice(ui, row, label, phrase_text(spoken, said.first_choice + *choice), choice,
                     count);
}

/* True if one was changed. */
static bool fields_draw(settings_screen *screen, ui_state *ui, language spoken, rect view)
{
    bool camera = screen->tab == TAB_CAMERA, changed = false;
    const setting_field *fields = camera ? camera_setting_table : general_setting_table;
    size_t count = 0, base = camera ? GENERAL(camera) : 0;
    while (fields[count].key)
        count++;
    rect rows = ui_scroll_begin(ui, &screen->scroll, view, (float)count * ROW);
    for (const setting_field *field = fields; field->key; field++)
        changed |=
            field_row(screen, ui, spoken, rect_cut_top(&rows, ROW, 0), field, base + field->offset);
    ui_scroll_end(ui, &screen->scroll);
    return changed;
}

static void binding_button(settings_screen *screen, ui_state *ui, const screen_data *data, rect b,
                           control which, int slot)
{
    input_code code = data->settings->bindings.codes[which][slot];
    if (screen->rebinding && screen->rebound == which && screen->rebound_slot == slot) {
        ui_primary_button(ui, b, SAY(PRESS_KEY));
    } else if (ui_button(ui, b, code ? input_label(code, data->spoken).text : "–")) {
        screen->rebinding = true;
        screen->rebound = which;
        screen->rebound_slot = slot;
        screen->rebinding_until_s = ui->time_s + REBINDING_S;
    }
}

static void keys_draw(settings_screen *screen, ui_state *ui, const screen_data *data, rect view)
{
    rect rows = ui_scroll_begin(ui, &screen->scroll, view, CONTROL_COUNT * ROW);
    for (int which = 0; which < CONTROL_COUNT; which++) {
        rect row = rect_cut_top(&rows, ROW, 0);
        rect buttons = rect_inset(rect_cut_right(&row, BINDING_SLOTS * BINDING_WIDTH, 0), 0, 3);
        label_draw(ui->canvas, rect_inset(row, 12, 0),
                   phrase_text(data->spoken, control_table[which].label), STYLE_BODY);
        for (int slot = 0; slot < BINDING_SLOTS; slot++)
            binding_button(screen, ui, data, rect_column(buttons, slot, BINDING_SLOTS, 6),
                           (control)which, slot);
    }
    ui_scroll_end(ui, &screen->scroll);
}

/* Escape cancels, and Delete or Backspace leaves the control with no key. */
ui_action settings_screen_rebind(settings_screen *screen, input_edge edge)
{
    bool gamepad = edge.code >= INPUT_GAMEPAD;
    bool clears = edge.code == SDL_SCANCODE_DELETE || edge.code == SDL_SCANCODE_BACKSPACE;
    bool suits = gamepad == (screen->rebound_slot == BINDING_GAMEPAD) &&
                 input_from_name(input_name(edge.code), gamepad) == edge.code;
    if (!edge.down || edge.repeat || !(clears || suits || input_is_escape(edge)))
        return NO_ACTION;
    screen->rebinding = false;
    if (input_is_escape(edge))
        return NO_ACTION;
    bindings *bound = &screen->edited.bindings;
    /* A gamepad has no Delete key: there, giving the same button again clears it. */
    clears =
        clears || (gamepad && bound->codes[screen->rebound][screen->rebound_slot] == edge.code);
    bindings_set(bound, screen->rebound, screen->rebound_slot, clears ? INPUT_NONE : edge.code);
    return ask_window(WINDOW_CHANGE_SETTINGS);
}

static void restore_tab(settings_screen *screen)
{
    client_settings *settings = &screen->edited, defaults = client_settings_default();
    if (screen->tab == TAB_CAMERA) {
        settings->camera = defaults.camera;
    } else if (screen->tab == TAB_KEYS) {
        settings->bindings = defaults.bindings;
    } else {
        for (const setting_field *field = general_setting_table; field->key; field++)
            memcpy((char *)settings + field->offset, (char *)&defaults + field->offset,
                   field->kind == CAMERA_SETTING_FLAG ? sizeof(bool) : sizeof(float));
    }
}

static const char *footnote(const settings_screen *screen, const screen_data *data)
{
    if (screen->rebinding)
        return screen->rebound_slot == BINDING_GAMEPAD ? SAY(REBIND_PAD_HINT)
                                                       : SAY(REBIND_KEY_HINT);
    if (screen->tab == TAB_KEYS)
        return SAY(KEYS_HINT);
    if (screen->tab == TAB_GENERAL && !data->has_chinese_font)
        return SAY(NO_CHINESE_FONT);
    return screen->tab == TAB_GENERAL && !data->has_sound ? SAY(NO_SOUND) : "";
}

ui_action settings_screen_draw(settings_screen *screen, ui_state *ui, const screen_data *data)
{
    canvas *c = ui->canvas;
    screen->edited = *data->settings;
    screen->rebinding &= !ui->fresh && ui->time_s < screen->rebinding_until_s;
    rect frame = dialog_place(c, 672, 510), content = dialog_draw(c, frame, SAY(SETTINGS));
    const char *tabs[TAB_COUNT] = {SAY(TAB_GENERAL), SAY(TAB_CAMERA), SAY(TAB_KEYS)};
    if (ui_tabs(ui, rect_cut_top(&content, 36, 12), tabs, TAB_COUNT, &screen->tab) || ui->fresh)
        screen->scroll.offset = 0;

    rect footer = rect_cut_bottom(&content, ROW, 12);
    bool changed = false;
    if (screen->tab == TAB_KEYS)
        keys_draw(screen, ui, data, content);
    else
        changed = fields_draw(screen, ui, data->spoken, content);
    if (ui_button(ui, rect_cut_right(&footer, 160, GAP), SAY(RESTORE))) {
        restore_tab(screen);
        changed = true;
    }
    const char *note = footnote(screen, data);
    paragraph_draw(c,
                   rect_centre(footer, footer.w, paragraph_height(c, note, footer.w, STYLE_NOTE)),
                   note, STYLE_NOTE);
    if (dialog_back_button(ui, frame, SAY(BACK)))
        return (ui_action){DO_BACK};
    return changed ? ask_window(WINDOW_CHANGE_SETTINGS) : NO_ACTION;
}
