/* What a viewer knows of a room, decoded. The network and recordings each have their own coding of
 * it. With a game_state and the events, it is all that a client draws. */
#pragma once

#include "common/character/character_config.h"
#include "common/level/loaded_level.h"
#include "common/math/quat.h"
#include "common/model/game_state.h"

/* What stays the same until the level or the number of tables changes. */
typedef struct {
    uint32_t epoch; /* counts those changes */
    level_hash level;
    level_hash die_model; /* zeros for the built-in die */
    character_config character;
    float die_size_m;
    bowl_site bowl;     /* the first table's; a table_layout has them all */
    float bowl_reach_m; /* players this near its origin, on the level, may sit or throw */
} view_setup;

enum {
    POSE_PRESENT = 1, /* in the world now: not an empty slot, and not parked */
    POSE_GROUNDED = 2,
};

typedef struct {
    v3 feet;
    v3 velocity;
    uint16_t facing;
    uint8_t flags;
    uint8_t teleports; /* changes when the player was put somewhere: do not blend across it */
} player_pose;

typedef struct {
    v3 position;   /* bowl-local */
    quat rotation; /* on the die, +Y is 1, -Y 6, +Z 2, -Z 5, +X 3 and -X 4 */
} die_pose;

typedef struct {
    bool visible; /* false until the first throw in this level */
    bool moving;
    uint8_t throws; /* changes with each throw: do not blend across it */
    die_pose dice[DICE_COUNT];
} dice_poses;

typedef struct {
    uint32_t tick;
    uint32_t epoch;
    uint32_t table_count;
    dice_poses table_dice[TABLES_MAX];
    uint32_t slot_count; /* no slot from here on is in use */
    player_pose players[PLAYERS_MAX];
} view_snapshot;

/* Whether a player standing at `feet` is at the bowl. The server decides; clients prompt by it. */
bool view_at_bowl(const bowl_site *bowl, float reach_m, v3 feet);
