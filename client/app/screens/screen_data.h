/* All that the window's screens may read in a pass. They change none of it, and return an action.
 */
#pragma once

#include "client/app/client_settings.h"
#include "client/app/files/file_picker.h"
#include "client/app/hosting/last_evening.h"
#include "client/app/room_search.h"
#include "client/app/toasts.h"
#include "client/app/window_action.h"
#include "client/controller/controller.h"
#include "client/ui/parts.h"
#include "client/ui/widgets.h"

typedef enum {
    SCREEN_JOIN,
    SCREEN_RESUME,
    SCREEN_FILES,
    SCREEN_SETTINGS,
    SCREEN_CONNECTING,
    SCREEN_FAILURE,
    SCREEN_ROOM, /* the HUD, and the controller's panel if one is open */
} screen_kind;

typedef struct {
    bool shown;
    float frame_s;
    uint32_t triangles;
    v3 position;
    bool live;
    session_stats link;
} statistics;

typedef struct {
    screen_kind screen;
    language spoken;
    const client_settings *settings;
    bool has_chinese_font, has_sound;
    bool gamepad; /* was used last, so that prompts name its buttons */
    const toast_list *toasts;

    const room_search *search;
    const file_picker *picker;
    const last_evening *last_evening;
    phrase failure; /* the last one */
    const char *failure_detail;
    bool can_retry, hosting;

    /* These are NULL, or zero, where there is none. */
    bool over_room;
    control_role role;
    const hud *hud;
    const hud_tags *tags;
    const panel *panel;
    const playback_mark *marks;
    uint32_t mark_count;
    controller *describer; /* of the marks */
    bool show_controls;
    statistics statistics;
} screen_data;

/* The phrase TEXT_<id> in the language of the `data` in scope. */
#define SAY(id) phrase_text(data->spoken, TEXT_##id)
#define FILL(id, ...) phrase_fill(data->spoken, TEXT_##id, __VA_ARGS__).text

/* A button that gives `action`. */
static inline void action_button(ui_state *ui, rect b, const char *text, bool primary,
                                 ui_action action, ui_action *chosen)
{
    ui_identify_next(ui, action);
    if (primary ? ui_primary_button(ui, b, text) : ui_button(ui, b, text))
        *chosen = action;
}
