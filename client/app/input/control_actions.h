/* What each key or button asks for, at this moment. */
#pragma once

#include "client/app/input/bindings.h"
#include "client/app/window_action.h"
#include "client/controller/controller.h"
#include "client/ui/ui.h"

ui_action control_pressed(control which, bool repeat, control_role role, const room_scene *scene,
                          const hud *shown);
/* Escape, with no menu open. */
ui_action escape_pressed(const hud *shown);
ui_action control_released(control which);
/* Whether it is the key that opened that panel. `in_menu` is what else the key means there. */
bool control_closes(control which, ui_event_kind in_menu, panel_kind open);
/* The control that does it, or CONTROL_COUNT. */
control control_of_action(ui_action action);
