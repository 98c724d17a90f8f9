/* Draws client/present's HUD over the room. */
#pragma once

#include "client/app/screens/screen_data.h"
#include "client/ui/panel/panel_view.h"

/* Cuts from *space what toasts must keep clear of. */
ui_action hud_draw(panel_view *card, ui_state *ui, const screen_data *data, rect *space);
/* Only what follows the game, and takes no input. */
void hud_draw_beside_panel(canvas *c, const screen_data *data, rect space);
void hud_progress_draw(ui_state *ui, hud_progress progress, rect *space);
