/* What a spectator saw at one tick, quantized so that two views compare exactly. */
#pragma once

#include "common/base/bytes.h"
#include "common/model/evening.h"
#include "common/model/view.h"

/* Players' poses are taken on ticks that are a multiple of this, on ticks with commands, and at
 * checkpoints. Everything else is exact on every tick. */
enum { MREC_POSE_EVERY_TICKS = 3 };

enum {
    MREC_VIEW_SETUP = 1,
    MREC_VIEW_ROSTER = 2,
    MREC_VIEW_GAMES = 4,
    MREC_VIEW_PLAYERS = 8,
    MREC_VIEW_DICE = 16,
    MREC_VIEW_LAYOUT = 32,
    MREC_VIEW_EVENING = 64,
    MREC_VIEW_ALL = 127,
    MREC_VIEW_POSES = MREC_VIEW_PLAYERS | MREC_VIEW_DICE,
    MREC_VIEW_STATE = MREC_VIEW_ALL & ~MREC_VIEW_POSES,
};

enum { MREC_PLAYER_NUMBERS = 4, MREC_DIE_NUMBERS = 7, MREC_FACING_BITS = 12 };

typedef struct {
    uint32_t numbers[MREC_PLAYER_NUMBERS]; /* x, y, z, facing */
    uint32_t marks;                        /* pose flags and teleports */
} mrec_player;

typedef struct {
    uint32_t marks;                                 /* visible, moving and throws */
    uint32_t numbers[DICE_COUNT][MREC_DIE_NUMBERS]; /* position, rotation */
} mrec_dice;

/* Zero is empty. */
typedef struct {
    view_setup setup;
    table_layout layout;
    evening_settings evening;
    uint32_t slot_count;
    roster_entry roster[PLAYERS_MAX];
    mrec_player players[PLAYERS_MAX];
    mrec_dice dice[TABLES_MAX];    /* up to the layout's count, as are the games */
    byte_buffer games[TABLES_MAX]; /* as game_state_serialize writes them */
} mrec_view;

void mrec_view_free(mrec_view *view); /* what it holds, not the struct */

void mrec_view_set_players(mrec_view *view, const view_snapshot *snapshot);
void mrec_view_set_dice(mrec_view *view, uint32_t table, const dice_poses *dice);
void mrec_view_set_game(mrec_view *view, uint32_t table, const game_state *game);
/* Leaves the velocity zero: it is not recorded. */
player_pose mrec_view_player(const mrec_view *view, uint32_t slot);
dice_poses mrec_dice_poses(const mrec_dice *recorded);

/* Which of `parts` are not the same in both. */
uint32_t mrec_view_differences(const mrec_view *a, const mrec_view *b, uint32_t parts);
bool mrec_view_games_differ(const mrec_view *a, const mrec_view *b, uint32_t table);
