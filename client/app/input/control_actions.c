#include "client/app/input/control_actions.h"

enum { SKIP_S = 5 };

static const ui_action actions[CONTROL_COUNT] = {
    [CONTROL_SIT] = {DO_SEAT, -1},
    [CONTROL_THROW] = {DO_WIND_UP, .number = 1},
    [CONTROL_GAME] = {DO_GAME},
    [CONTROL_PUT_BACK] = {DO_PUT_BACK},
    [CONTROL_CHAT] = {DO_OPEN, PANEL_CHAT},
    [CONTROL_CHEERS] = {DO_OPEN, PANEL_CHEERS},
    [CONTROL_SWITCH_PERSON] = {DO_SWITCH_PERSON},
    [CONTROL_NEXT_CAMERA] = {DO_NEXT_CAMERA},
    [CONTROL_FIRST_PERSON] = {DO_CAMERA, CAMERA_FIRST},
    [CONTROL_THIRD_PERSON] = {DO_CAMERA, CAMERA_THIRD},
    [CONTROL_COMBAT] = {DO_CAMERA, CAMERA_COMBAT},
    [CONTROL_TOP_DOWN] = {DO_CAMERA, CAMERA_TOP},
    [CONTROL_LOCK_ON] = {DO_LOCK_ON},
    [CONTROL_PLAYERS] = {DO_OPEN, PANEL_PLAYERS},
    [CONTROL_RULES] = {DO_OPEN, PANEL_RULES},
    [CONTROL_TABLES] = {DO_OPEN, PANEL_TABLES},
    [CONTROL_RESULTS] = {DO_OPEN, PANEL_RESULTS},
    [CONTROL_INVITE] = {DO_OPEN, PANEL_INVITE},
    [CONTROL_CONSOLE] = {DO_OPEN, PANEL_CONSOLE},
    [CONTROL_PROJECTOR] = {DO_PROJECTOR},
    [CONTROL_SCREENSHOT] = {DO_SCREENSHOT},
    [CONTROL_HELP] = {DO_SHELL, WINDOW_HELP},
    [CONTROL_MUTE] = {DO_SHELL, WINDOW_MUTE},
    [CONTROL_NETWORK] = {DO_SHELL, WINDOW_NETWORK},
    [CONTROL_COLLISION] = {DO_SHELL, WINDOW_COLLISION},
    [CONTROL_FULLSCREEN] = {DO_SHELL, WINDOW_FULLSCREEN},
    [CONTROL_NEXT_PLAYER] = {DO_FOLLOW, -1},
    [CONTROL_FREE_CAMERA] = {DO_FREE_CAMERA},
    [CONTROL_PAUSE] = {DO_PAUSE},
    [CONTROL_SEEK_BACK] = {DO_SKIP, -SKIP_S},
    [CONTROL_SEEK_ON] = {DO_SKIP, SKIP_S},
    [CONTROL_STEP_BACK] = {DO_STEP, -1},
    [CONTROL_STEP_ON] = {DO_STEP, 1},
    [CONTROL_PREVIOUS_THROW] = {DO_SEEK_THROW, -1},
    [CONTROL_NEXT_THROW] = {DO_SEEK_THROW, 1},
    [CONTROL_SLOWER] = {DO_SPEED, -1},
    [CONTROL_FASTER] = {DO_SPEED, 1},
};

static ui_action prompted(const hud *shown, ui_action_kind kind, ui_action otherwise)
{
    for (uint32_t i = 0; i < shown->prompt_count; i++)
        if (shown->prompts[i].action.kind == kind)
            return shown->prompts[i].action;
    return otherwise;
}

ui_action escape_pressed(const hud *shown)
{
    return shown->card.kind != PANEL_NONE
               ? (ui_action){DO_BACK}
               : prompted(shown, DO_BACK, (ui_action){DO_OPEN, PANEL_MENU});
}

ui_action control_pressed(control which, bool repeat, control_role role, const room_scene *scene,
                          const hud *shown)
{
    /* Unless they fly the camera, the sideways keys seek, as in any player. */
    if (role == AS_REPLAY && scene->followed != SLOT_NONE &&
        (which == CONTROL_LEFT || which == CONTROL_RIGHT))
        which = which == CONTROL_LEFT ? CONTROL_SEEK_BACK : CONTROL_SEEK_ON;
    if (which == CONTROL_COUNT || (repeat && which < CONTROL_SEEK_BACK))
        return NO_ACTION;
    if (which == CONTROL_SIT && scene->picture && scene->picture->own_table != TABLE_NONE)
        return (ui_action){DO_STAND};
    if (which == CONTROL_SIT || which == CONTROL_TABLES)
        return prompted(shown, which == CONTROL_SIT ? DO_SEAT : DO_WATCH, actions[which]);
    return actions[which];
}

ui_action control_released(control which)
{
    return which == CONTROL_THROW ? (ui_action){DO_RELEASE} : NO_ACTION;
}

bool control_closes(control which, ui_event_kind in_menu, panel_kind open)
{
    return which != CONTROL_COUNT && actions[which].kind == DO_OPEN &&
           actions[which].index == (int32_t)open && (in_menu == UI_NOTHING || in_menu == UI_NEXT);
}

control control_of_action(ui_action action)
{
    if (action.kind == DO_SEAT || action.kind == DO_STAND)
        return CONTROL_SIT;
    if (action.kind == DO_THROW)
        return CONTROL_THROW;
    if (action.kind == DO_WATCH)
        return CONTROL_TABLES;
    for (int i = 0; action.kind != DO_NOTHING && i < CONTROL_COUNT; i++)
        if (actions[i].kind == action.kind && actions[i].index == action.index)
            return (control)i;
    return CONTROL_COUNT;
}
