/* Everything drawn over the room. Each function lays out its part and acts on the pass's event. */
#pragma once

#include "client/app/app.h"

/* One pass over whatever is showing. */
void screens_pass(app_state *app, ui_event event);

/* Pages outside a room. */
void join_page(app_state *app);
void recordings_open(app_state *app);
void recordings_page(app_state *app);
void connecting_page(app_state *app);
void failure_page(app_state *app);
void settings_page(app_state *app);
/* The label of a setting, by its place in client_settings; TEXT_COUNT if it has none. */
phrase settings_label(size_t offset);

/* Pages in a room. The last two need a picture. */
void menu_page(app_state *app);
void players_page(app_state *app);
void rules_page(app_state *app);

/* Over a room that is being played. They need a picture, and cut what they use from *space. */
void name_tags_draw(app_state *app);
void turn_banner_draw(app_state *app, rect space);
/* Returns its place, which is empty when there is nothing to announce. */
rect result_banner_draw(app_state *app, rect *space);
void prompts_draw(app_state *app, rect *space);
void scoreboard_draw(app_state *app, rect space, rect banner);
bool standings_are_due(const app_state *app);
void standings_draw(app_state *app, rect space);
/* False if they were not showing. */
bool standings_dismiss(app_state *app);
void chat_draw(app_state *app, rect space);
void controls_card_draw(app_state *app, rect *space);
void network_overlay_draw(app_state *app, rect *space);
void timeline_draw(app_state *app, rect *space);

/* What the connection or an upload is busy with. False when nothing; `done` may be negative. */
bool progress_describe(const app_state *app, sentence *words, float *done);
