/* The parts of the HUD. Each needs a picture. */
#pragma once

#include "client/present/nodes.h"

hud_progress hud_progress_of(const screen *s); /* all but this one */
hud_turn hud_turn_of(const screen *s);
hud_throw hud_result_of(const screen *s); /* while it is being announced */
float hud_celebration_of(const screen *s);
void hud_add_scoreboard(const screen *s, hud_scoreboard *board);
void hud_add_lines(const screen *s, hud *out);
void hud_add_prompts(const screen *s, hud *out);
void hud_add_standings(const screen *s, panel *card);
void hud_add_projector_card(const screen *s, panel *card);

hud_throw hud_throw_of(const screen *s, const throw_result *result);
/* A line of the history's log. */
hud_line hud_line_of(const screen *s, const room_event *event);
/* The prompt that starts, pauses or resumes the viewer's game. Its label is NULL if they cannot. */
hud_prompt hud_game_prompt(const screen *s);
