/* Which panels are open, one over another, and whom or what they are about. */
#pragma once

#include "client/present/screen.h"

enum { NAVIGATION_DEPTH = 8 };

/* Zero has none open. Only this module changes it. */
typedef struct {
    panel_position stack[NAVIGATION_DEPTH];
    uint32_t depth;
    player_identity person, other;
    ui_action question;
} navigation;

panel_position navigation_top(const navigation *nav); /* of kind PANEL_NONE if none is open */
/* A panel that is already open comes back to the top. */
void navigation_open(navigation *nav, panel_kind kind, int32_t pick);
void navigation_back(navigation *nav);
void navigation_close(navigation *nav);
/* Opens PANEL_CONFIRM. `other` may be NULL. */
void navigation_ask(navigation *nav, ui_action question, const player_identity *other);
/* Closes it and returns its question, or DO_NOTHING if it is not open. */
ui_action navigation_answer(navigation *nav);
/* False for an action that is not about panels. */
bool navigation_apply(navigation *nav, const screen *s, ui_action action);
