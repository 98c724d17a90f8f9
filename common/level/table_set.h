/* The built-in tables and bowls that stand in a level, and the scene that they make with it. The
 * room and every client build the same one from a list of sites. */
#pragma once

#include "common/level/table.h"

typedef struct table_set table_set;

table_set *table_set_create(float die_size_m);
void table_set_destroy(table_set *set); /* accepts NULL */
/* Copies the sites and borrows `solid`, which may be NULL. Does not allocate. */
void table_set_place(table_set *set, const bowl_site *sites, uint32_t count, const octree *solid);

/* What stands at a site of that kind; NULL for BOWL_NONE and BOWL_LEVEL. */
const table_prop *table_set_prop(const table_set *set, bowl_kind kind);
/* What characters collide with: the level and every table's fence. It lives as long as the set. */
const collide_scene *table_set_scene(const table_set *set);
/* The table whose fence holds those feet in, or -1. */
int table_set_enclosing(const table_set *set, v3 feet, float body_height_m);
/* Of the floor that the table at that site takes up, or else of the bowl. */
float table_set_radius_m(const table_set *set, const bowl_site *site);
/* Players this near a site's origin may sit or throw there. */
float table_set_reach_m(const table_set *set, const bowl_site *site);
