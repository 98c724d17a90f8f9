/* The built-in table and bowl: a prop that can stand in any level. Its shapes are in bowl-local
 * coordinates, and depend on the size of the dice alone. */
#pragma once

#include "common/collide/query.h"
#include "common/level/level.h"

/* An unseen wall round the table with a steep roof, so that nobody stands on it. */
typedef struct {
    float roof_rise; /* for each metre inward */
    octree *solid;
} table_fence;

typedef struct {
    bowl_kind kind;
    float radius_m;     /* of the floor that it takes up */
    float rim_height_m; /* above that floor */
    float bowl_radius_m, bowl_depth_m;
    octree *for_dice;                  /* the bowl and the table top */
    table_fence tall_fence, low_fence; /* the low one is for indoors */
} table_prop;

/* `kind` is BOWL_TABLE, BOWL_SMALL_TABLE or BOWL_BARE. */
table_prop *table_create(float die_size_m, bowl_kind kind);
void table_destroy(table_prop *table); /* accepts NULL */

/* The table standing with its foot at `floor`. */
bowl_site table_site(const table_prop *table, v3 floor);
/* Whether those feet are inside the fence, which is hollow and would hold a player in. */
bool table_encloses(const table_prop *table, const bowl_site *site, const octree *solid, v3 feet,
                    float body_height_m);
collide_prop table_fence_prop(const table_prop *table, const bowl_site *site, const octree *solid);
/* The same table for drawing, with normals and materials. The caller frees it. */
level table_model(float die_size_m, bowl_kind kind);
