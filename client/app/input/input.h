/* Turns SDL's events into what they mean, in play or in a menu. */
#pragma once

#include "client/app/input/menu_input.h"
#include "client/controller/controller.h"

/* Zero is ready for use. */
typedef struct {
    controls controls;
    menu_repeat repeat;
    bool unfocused, skip_motion, jump;
} input_state;

typedef struct {
    bool playing; /* no menu is open */
    bool typing;
    bool pointer_needed; /* a timeline is shown, so that a captured mouse looks only in a drag */
    bool pointer_busy;   /* a widget is being held */
    control_role role;
    uint32_t look_mode;
    const bindings *bound;
} input_context;

typedef struct {
    input_edge edge;
    control which; /* the edge's, or CONTROL_COUNT */
    bool escape;   /* Escape or Start went down */
    ui_event for_ui;
    bool pointed;
    float x, y; /* where, in the window's units */
    float look_x, look_y, zoom;
} input_report;

input_report input_read(input_state *in, const input_context *context, const SDL_Event *event);
/* Once a frame, in a menu: a gamepad's repeats. */
ui_event input_repeat(input_state *in, double time_s);
/* Once a frame. */
steering input_steering(input_state *in, const input_context *context);
/* For when a menu opens or closes. */
void input_release_all(input_state *in);
bool input_is_looking(const input_state *in, const input_context *context);
bool input_is_escape(input_edge edge);
