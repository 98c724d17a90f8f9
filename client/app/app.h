/* The window client as a whole. app.c runs its frames, travel.c takes it into and out of rooms,
 * events.c and commands.c apply what the player does, and screens/ shows it all. */
#pragma once

#include "client/app/client_settings.h"
#include "client/app/hosting.h"
#include "client/app/input/menu_input.h"
#include "client/app/screens/page_state.h"
#include "client/app/speaker.h"
#include "client/app/visit/baking.h"
#include "client/app/visit/viewpoint.h"
#include "client/app/window.h"
#include "client/render_loader/render_loader.h"
#include "client/ui/draw/canvas_gl.h"

/* From the command line. None of it is saved. */
typedef struct {
    const char *address, *recording; /* at most one */
    const char *name;
    const char *settings_path;
    const char *screenshot;
    double screenshot_after_s, seek_s;
    int width, height;
    uint32_t camera, spoken;
    bool has_camera, has_language, has_size;
    bool spectate, no_predict, paused, stay;
} app_options;

/* One at a time. With PAGE_NONE, the keys are the game's. */
typedef enum {
    PAGE_NONE,
    PAGE_JOIN,
    PAGE_RECORDINGS,
    PAGE_CONNECTING,
    PAGE_FAILURE,
    PAGE_MENU,
    PAGE_SETTINGS,
    PAGE_PLAYERS,
    PAGE_RULES,
    PAGE_CHAT,
} page;

enum { TOASTS_MAX = 3 };

typedef struct {
    sentence words;
    double until_s;
} toast;

typedef struct {
    app_options options;
    client_settings settings;
    bool settings_changed;
    bool settings_unreadable; /* so the file is left alone, for its owner to mend */
    language spoken;
    bool has_chinese_font;

    app_window window;
    renderer *renderer;
    render_loader *loader;
    canvas canvas;
    canvas_gl canvas_gl;
    speaker *speaker; /* NULL with no sound device */
    bool settled;     /* past the point where the command line can fail */

    controls controls;
    menu_repeat menu_repeat;
    bool unfocused, skip_motion;
    bool jump_wanted, winding;
    double wind_started_s;

    ui_state ui;
    page page, parent_page;
    page_state pages;
    toast toasts[TOASTS_MAX];
    bool show_controls, show_network, show_collision;

    visit visit;
    viewpoint viewpoint;
    render_frame frame;
    level_hash drawn_level;
    char address[INVITE_TEXT_BYTES]; /* to give to friends */
    bool arrived;                    /* this visit has shown its room */
    hosting *hosting;
    baking *baking;
    uint32_t upload_request;
    bool uploading;

    uint64_t now_ns;
    double time_s, shown_s; /* since the start, and since there was something to show */
    uint32_t timed_frames;  /* since warming up, for the rate that a screenshot reports */
    double timed_s;
    float frame_s; /* smoothed */
    bool quitting;
    int exit_status;
} app_state;

/* Returns NULL and fills `error` when there can be no window, or no recording to show in it. */
app_state *app_create(const app_options *options, error_info *error);
/* Leaves the room, saves the settings, and returns the exit status. */
int app_destroy(app_state *app);
/* One frame. False when it is time to stop. */
bool app_frame(app_state *app);

void app_show(app_state *app, page next);
/* To the page that this one was opened from. */
void app_back(app_state *app);
void app_toast(app_state *app, const char *text);
/* Call after any change. They are saved when the page next changes, or at the end. */
void app_settings_changed(app_state *app);

/* The phrase TEXT_<id> in the language of the `app` in scope. */
#define SAY(id) phrase_text(app->spoken, TEXT_##id)
#define FILL(id, ...) phrase_fill(app->spoken, TEXT_##id, __VA_ARGS__).text
