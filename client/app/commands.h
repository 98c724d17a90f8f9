/* What the controls do. */
#pragma once

#include "client/app/app.h"

void commands_press(app_state *app, control pressed, bool repeat);
void commands_release(app_state *app, control released);
/* Turns what is held into this frame's movement. */
void commands_steer(app_state *app, float elapsed_s);

/* It swings from 0 to 1 and back for as long as the throw is held. */
float commands_throw_strength(const app_state *app);
/* Start, pause or resume, whichever fits the game as it stands. */
action_kind commands_game_action(const game_state *game);
