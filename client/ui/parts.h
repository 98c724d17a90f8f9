/* Things that several screens show. None of them takes input. */
#pragma once

#include "client/ui/theme.h"
#include "common/model/game_state.h"

#define DICE_ASPECT 6.9f /* the width of six dice in a line, over their height */

void frame_draw(canvas *c, rect b, rgba colour);

/* `done` is from 0 to 1. */
void meter_draw(canvas *c, rect b, float done, rgba colour);
/* A meter that sweeps to and fro while `done` is negative. */
void progress_draw(canvas *c, rect b, float done, double time_s);
/* Six dice across the middle of the box, as large as fit. A face of 0 stands for any. */
void dice_draw(canvas *c, rect b, const uint8_t faces[DICE_COUNT]);
/* As large as fits with modules of whole pixels, which is what a camera reads best. */
void qr_draw(canvas *c, rect b, const char *text);

float keycap_width(canvas *c, const char *key);
void keycap_draw(canvas *c, rect *line, const char *key); /* cuts it from the left */

/* A dot of the player's colour, the name, and a champion's crown. */
void player_draw(canvas *c, rect b, rgba colour, const char *name, bool champion, text_style style);
float player_width(canvas *c, const char *name, bool champion, text_style style);
