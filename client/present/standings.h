/* A game's places as a table, the same wherever they are shown. */
#pragma once

#include "client/present/nodes.h"

/* The viewed game, in the form that the results have. It lasts as long as the screen's memory. */
const results_game *standings_of_viewed_game(const screen *s);

/* Who won, with what, and their prize. */
void add_champion(const screen *s, panel_node *parent, const results_game *game);
/* At most `rows_max` places, and the viewer's own. For a watcher or the organiser, rows can be
 * pressed if `pressable`. */
void add_standings(const screen *s, panel_node *parent, const results_game *game, uint32_t rows_max,
                   bool pressable);
/* What pressing someone's name does: the organiser selects them, and a watcher follows them. */
ui_action person_action(const screen *s, const player_key *key);

/* Starts a screen of the results. False, with a word on why, if there are none to show. */
bool begin_results(const screen *s, panel *out);
bool add_results_wait(const screen *s, panel_node *parent); /* the same, with no title or tabs */
