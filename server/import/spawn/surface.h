/* Where a player of the default size can stand, and how they get from one such place to the next:
 * by walking, by jumping up, or by dropping. A tile is the top of one span of the heightfield. */
#pragma once

#include "common/character/character_config.h"
#include "server/import/spawn/heightfield.h"

enum { SIDES = 4, ALL_SIDES = 15 };

/* What a side of a tile leads to, if not to another tile. */
#define TILE_NONE UINT32_MAX /* nothing: a fall out of the level, or the end of the grid */
#define TILE_WALL (UINT32_MAX - 1)

#define OPENNESS_MAX_M 3.0f
#define THING_HEIGHT_LEAST_M 0.25f

typedef struct {
    uint32_t column;
    uint32_t beside[SIDES];
    float wall_m;         /* to the nearest thing that cannot be passed, as far as it matters */
    float openness_m;     /* to the nearest wall, ledge or obstacle */
    uint8_t walks, rises; /* a bit for each side: it can be walked across; something stands there */
    bool has_headroom;
    bool is_floor; /* it has headroom, and is not too steep */
} tile;

typedef struct {
    heightfield field;
    character_config body;
    float jump_m;
    tile *tiles; /* one for each span */
    uint32_t count;
} surface;

surface surface_create(const level *source, bounds area, float cell_m);
void surface_destroy(surface *ground); /* accepts a zeroed one */

static inline float surface_height(const surface *ground, uint32_t number)
{
    return ground->field.spans[number].high;
}

v3 surface_point(const surface *ground, uint32_t number);
/* The tile in the column of `point` that is nearest in height, within `tolerance_m`; or TILE_NONE.
 */
uint32_t surface_tile_at(const surface *ground, v3 point, float tolerance_m);
/* Floor with room for a player, at `point` or within 1.5 m of it and about as high; or TILE_NONE.
 */
uint32_t surface_floor_near(const surface *ground, v3 point);
/* The floor that a player can walk to across that side, and back; or TILE_NONE. */
static inline uint32_t surface_walk(const surface *ground, uint32_t number, int side)
{
    return ground->tiles[number].walks >> side & 1 ? ground->tiles[number].beside[side] : TILE_NONE;
}

/* Whether a player's middle can be over it. Walls fill whole columns, so the margin keeps a door
 * open that is just wide enough. */
static inline bool surface_fits_player(const surface *ground, uint32_t number)
{
    return ground->tiles[number].has_headroom &&
           ground->tiles[number].wall_m >= ground->body.radius_m - 0.6f * ground->field.cell_m;
}

/* A search outward from some tiles. It marks each tile that it comes to with a label. */
typedef struct {
    uint32_t *labels; /* for every tile; 0 until it is reached */
    uint32_t *order;  /* the tiles reached, the nearest first */
    uint32_t count, spread;
} flood;

typedef enum { FLOOD_WALKING, FLOOD_WITH_JUMPS } flood_moves;

flood flood_create(const surface *ground);
void flood_destroy(flood *search);
void flood_start_at(flood *search, uint32_t number, uint32_t label);
/* To wherever a player's middle can go. */
void flood_spread(flood *search, const surface *ground, flood_moves moves);
/* Then to the floor by the walls, which only the rest of their body covers. */
void flood_to_walls(flood *search, const surface *ground);
