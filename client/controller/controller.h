/* A client, less its shell. It turns a session or a recording into a view, sounds, a HUD and the
 * open panel, and applies the actions that come back. It uses no SDL, disk, DNS or clock, so the
 * window and the page share it. In each frame:
 *
 *   controller_apply(c, action);              for whatever was pressed
 *   controller_steer(c, held, elapsed_s);
 *   controller_update(c, now_ns, elapsed_s, aspect);
 *   while (controller_next_request(c, &request)) ...
 *   draw controller_scene(c), controller_hud(c) and controller_panel(c)
 */
#pragma once

#include "client/audio/synth.h"
#include "client/camera/camera_settings.h"
#include "client/camera/camera_view.h"
#include "client/controller/shell.h"
#include "client/controller/steering.h"
#include "client/playback/playback.h"
#include "client/present/hud.h"
#include "client/present/phrases.h"
#include "client/session/session.h"

typedef struct controller controller;

/* Strings are copied. */
typedef struct {
    /* One of these two, borrowed until controller_destroy. The controller updates it. */
    session *session;
    playback *playback;
    const camera_settings *camera; /* borrowed, and may change at any time */
    camera_style style;
    language spoken;
    unsigned abilities; /* shell_ability flags */
    bool spectating;
    bool projector;
    bool hosting;   /* the room ends when this client leaves it */
    uint32_t table; /* from 1, to sit at or watch, as a table's own link says; 0 for none */
    /* The guests' link, the moonroom:// invite and the organiser's link, as far as the shell knows
     * them. Only their address and key are ever shown to guests. */
    const char *link, *invite, *console_link;
    const char *memory; /* what SHELL_REMEMBER last gave; NULL at first */
    /* The shell's own entries in the menu, such as its settings. They end with TEXT_COUNT. */
    const shell_entry *menu;
} controller_config;

controller *controller_create(const controller_config *config);
void controller_destroy(controller *c); /* accepts NULL */
void controller_set_language(controller *c, language spoken);
/* As in the config, when they change. */
void controller_set_links(controller *c, const char *link, const char *invite_text,
                          const char *console_link);
/* For a shell that hosts the room. It is copied. */
void controller_set_network(controller *c, const host_network *network);

/* Send a model to be the room's level. The first takes `file` and leaves it empty; the second needs
 * a session that has a baker. */
void controller_upload(controller *c, const char *name, byte_buffer *file);
void controller_upload_path(controller *c, const char *path);

/* Accepts any action at any time: one that does not fit the moment does nothing. */
void controller_apply(controller *c, ui_action action);

void controller_steer(controller *c, steering held, float elapsed_s);
void controller_look(controller *c, float dx, float dy); /* a mouse or a drag, in counts */
void controller_zoom(controller *c, float notches);

/* `aspect` is the view's width over its height. */
void controller_update(controller *c, uint64_t now_ns, double elapsed_s, float aspect);
/* Adds the sounds of the last update. */
void controller_play_sounds(const controller *c, synth *out);
/* The request's contents last until the next call. */
bool controller_next_request(controller *c, shell_request *request);

/* What the renderer needs. */
typedef struct {
    const room_picture *picture; /* NULL while there is nothing to draw */
    camera_view view;
    uint16_t followed; /* or SLOT_NONE */
    double time_s;
} room_scene;

room_scene controller_scene(const controller *c);

/* Each of these builds its result afresh, which lasts until it is next called. */
const hud *controller_hud(controller *c);
const hud_tags *controller_tags(controller *c);
const panel *controller_panel(controller *c); /* NULL when none is open */
panel_kind controller_open_panel(const controller *c);

/* Shows a line for a few seconds. */
void controller_toast(controller *c, const char *text);
/* For a mark on a recording's timeline: when, who and what. */
sentence controller_describe_mark(controller *c, const playback_mark *mark);
/* Why a session failed, in plain words. */
phrase controller_failure_phrase(session_failure failure);
