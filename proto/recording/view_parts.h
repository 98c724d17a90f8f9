/* What both versions of the view track share. Private to view_track.c and version_1.c. */
#pragma once

#include "proto/recording/coding.h"
#include "proto/recording/view_track.h"

struct mrec_view_track {
    mrec_view view;
    game_state *games[TABLES_MAX]; /* a reader's; NULL until one has been read */
    mrec_trend player_trends[PLAYERS_MAX][MREC_PLAYER_NUMBERS];
    mrec_trend die_trends[TABLES_MAX][DICE_COUNT][MREC_DIE_NUMBERS];
};

void mrec_serialize_setup(wire *w, view_setup *setup, const view_setup *target);
void mrec_serialize_roster(wire *w, mrec_view_track *track, const mrec_view *target,
                           void (*serialize_player)(wire *w, roster_entry *entry));
void mrec_serialize_game(wire *w, mrec_view_track *track, const mrec_view *target, uint32_t table);
void mrec_serialize_players(wire *w, mrec_view_track *track, const mrec_view *target);
void mrec_serialize_dice(wire *w, mrec_view_track *track, const mrec_view *target, uint32_t table);
