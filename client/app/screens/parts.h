/* Pieces that several screens are made of. */
#pragma once

#include "client/app/screens/screens.h"
#include "client/ui/widgets.h"

void panel_draw(canvas *c, rect b, rgba colour);

typedef struct {
    rect content, corner; /* the corner is beside the title, for the way back */
} dialog;

/* A titled panel in the middle, as near that size as fits. */
dialog dialog_begin(app_state *app, const char *title, float width, float height);
/* Adds the way back. It comes last, so that the focus starts in the content. */
void dialog_end(app_state *app, dialog d);

/* `done` is from 0 to 1. */
void meter_draw(canvas *c, rect b, float done, rgba colour);
/* A meter that sweeps to and fro while `done` is negative. */
void progress_draw(app_state *app, rect b, float done);
/* Six dice across the middle of the box, as large as fit. A face of 0 stands for any. */
void dice_draw(canvas *c, rect b, const uint8_t faces[DICE_COUNT]);
/* Fours first and the rest by size, as people lay them out. */
void dice_draw_sorted(canvas *c, rect b, const uint8_t faces[DICE_COUNT]);

/* What to press for a control, on the device last used; empty if nothing. */
sentence key_for(const app_state *app, control which);
sentence escape_key(const app_state *app);
float keycap_width(canvas *c, const char *key);
void keycap_draw(canvas *c, rect *line, const char *key); /* cuts it from the left */

rgba player_colour(const player_key *key);
/* A dot of the player's colour, then the name. */
void player_draw(canvas *c, rect b, const player_key *key, const char *name, text_style style);

const char *rank_name(const app_state *app, bobing_rank rank);
const char *tier_name(const app_state *app, prize_tier tier);
/* The same, with the host's label for the prize if there is one. */
sentence prize_name(const app_state *app, prize_tier tier);
const char *game_action_name(const app_state *app);
