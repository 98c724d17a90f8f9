/* What a walking capsule asks of a scene many times a second, through a cache of the triangles
 * near it. The cache changes the speed of an answer, never its bits. */
#pragma once

#include "common/base/memory.h"
#include "common/collide/query.h"

enum { BLOCK_TRIANGLES = 8, INNER_BLOCKS = 4, OUTER_BLOCKS = 128 };
enum { INNER_TRIANGLES = INNER_BLOCKS * BLOCK_TRIANGLES };

typedef struct {
    float at[3][3][BLOCK_TRIANGLES]; /* by corner, axis and triangle */
} triangle_block;

/* Zero is an empty cache. Its pages are touched only as far as it fills.
 *
 * Each box has every triangle that reaches into it. The outer one is wide, because the octree is
 * slow to read. The inner one is picked from it, so that a query fills few blocks of lanes. */
typedef struct collide_cache {
    bool filled;
    uint8_t halvings;     /* of the margin, where the mesh is too dense for all of it */
    uint16_t inner_count; /* if these do not fit, queries read the outer blocks */
    uint32_t outer_count;
    v3 lead; /* set by the user: where the capsule is likely to go */
    bounds inner_box, outer_box;
    triangle_block inner[INNER_BLOCKS], outer[OUTER_BLOCKS];
} collide_cache;

/* Starts to load what most queries read of a cache. */
static inline void collide_cache_prefetch(const collide_cache *cache)
{
    memory_prefetch(cache, offsetof(collide_cache, inner[1]));
}

/* An upright capsule. Places and heights are measured from `origin`, a point near it, so that they
 * are as fine far from the middle of the level as they are there. */
typedef struct {
    v3 origin, feet;
    float radius, height;
} capsule;

/* How far the capsule could move straight down and straight up. A triangle that already cuts it
 * counts as ground if feet no higher than `highest` would clear it, unless it is a face that
 * cuts the upper half; and otherwise as ceiling. */
typedef struct {
    capsule body;
    float lowest, highest; /* the heights of the feet that are of interest */
    /* When above 0, ground is only a face that is at least this level (the y of its normal),
     * touched at such a normal, and on its rim no higher than `floor_rim_y`. */
    float floor_normal_y, floor_rim_y;
} column_query;

#define COLUMN_OPEN 1e30f

typedef struct {
    float ground_y, ceiling_y; /* heights of the feet; -COLUMN_OPEN and COLUMN_OPEN for none */
    v3 normal;                 /* from the point where the ground is touched */
    bool on_face;              /* and not on an edge or a corner */
} column;

void capsule_column(const collide_scene *scene, collide_cache *cache, const column_query *query,
                    column *found);

typedef struct {
    float depth; /* below 0 it is a gap */
    v3 normal;   /* toward the capsule */
    triangle shape;
} capsule_touch;

/* So near counts as touching: a column rounds differently, and may have found it in the way. */
#define CAPSULE_GRAZE_M 1e-5f

/* The triangle that reaches deepest into the capsule, if any touches, of those that the feet would
 * have to rise above `above_y` to clear. -COLUMN_OPEN admits them all. */
bool capsule_deepest(const collide_scene *scene, collide_cache *cache, const capsule *body,
                     float above_y, capsule_touch *touch);
capsule_touch capsule_against(const capsule *body, const triangle *shape);
