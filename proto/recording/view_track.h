/* The view track: what a spectator saw, as differences from tick to tick. Its coding belongs to the
 * file format, not to the network or the simulation, so every later release can read it. */
#pragma once

#include "common/model/view.h"

/* Players' poses are taken on ticks that are a multiple of this, on ticks with commands, and at
 * checkpoints. Everything else is exact on every tick. */
enum { MREC_POSE_EVERY_TICKS = 3 };

enum {
    MREC_VIEW_SETUP = 1,
    MREC_VIEW_ROSTER = 2,
    MREC_VIEW_GAME = 4,
    MREC_VIEW_PLAYERS = 8,
    MREC_VIEW_DICE = 16,
    MREC_VIEW_ALL = 31,
};

enum { MREC_PLAYER_NUMBERS = 4, MREC_DIE_NUMBERS = 7 };

typedef struct {
    uint32_t numbers[MREC_PLAYER_NUMBERS]; /* x, y, z, facing */
    uint32_t marks;                        /* pose flags and teleports */
} mrec_player;

typedef struct {
    uint32_t marks;                                 /* visible, moving and throws */
    uint32_t numbers[DICE_COUNT][MREC_DIE_NUMBERS]; /* position, rotation */
} mrec_dice;

/* Quantized, so that two views compare exactly. Zero is the view before a checkpoint. */
typedef struct {
    view_setup setup;
    uint32_t slot_count;
    roster_entry roster[PLAYERS_MAX];
    mrec_player players[PLAYERS_MAX];
    mrec_dice dice;
    uint32_t game_size;
    uint8_t game[GAME_STATE_BYTES_MAX]; /* as game_state_serialize writes it */
} mrec_view;

typedef struct mrec_view_track mrec_view_track;

void mrec_view_set_players(mrec_view *view, const view_snapshot *snapshot);
void mrec_view_set_dice(mrec_view *view, const dice_poses *dice);
void mrec_view_set_game(mrec_view *view, const game_state *game);
/* Leaves the velocity zero: it is not recorded. */
player_pose mrec_view_player(const mrec_view *view, uint32_t slot);
dice_poses mrec_view_dice(const mrec_view *view);
/* Which of `parts` are not the same in both. */
uint32_t mrec_view_differences(const mrec_view *a, const mrec_view *b, uint32_t parts);

mrec_view_track *mrec_view_track_create(void);
void mrec_view_track_destroy(mrec_view_track *track); /* accepts NULL */
void mrec_view_track_reset(mrec_view_track *track);   /* before a checkpoint's record */
const mrec_view *mrec_view_track_view(const mrec_view_track *track);
const game_state *mrec_view_track_game(const mrec_view_track *track); /* for a reader */

/* One record, which brings *parts of the track's view to `target`. A reader passes NULL, and
 * learns *parts. After a failure the view is still safe to use. */
bool mrec_view_serialize(wire *w, mrec_view_track *track, const mrec_view *target, uint32_t *parts);
