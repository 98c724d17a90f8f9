#include "common/level/table_set.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

#define ARMS_LENGTH_M 3.0f /* from the edge of the table or the bowl */

struct table_set {
    table_prop *by_kind[BOWL_KIND_COUNT];
    bowl_site sites[TABLES_MAX];
    uint32_t count;
    collide_prop fences[TABLES_MAX];
    collide_scene scene;
};

table_set *table_set_create(float die_size_m)
{
    table_set *set = memory_zeroed(1, sizeof *set);
    for (int kind = 0; kind < BOWL_KIND_COUNT; kind++)
        if (kind != BOWL_NONE && kind != BOWL_LEVEL)
            set->by_kind[kind] = table_create(die_size_m, kind);
    return set;
}

void table_set_destroy(table_set *set)
{
    if (!set)
        return;
    for (int kind = 0; kind < BOWL_KIND_COUNT; kind++)
        table_destroy(set->by_kind[kind]);
    free(set);
}

void table_set_place(table_set *set, const bowl_site *sites, uint32_t count, const octree *solid)
{
    assert(count <= TABLES_MAX);
    set->count = count;
    set->scene = (collide_scene){.level = solid, .props = set->fences};
    for (uint32_t i = 0; i < count; i++) {
        set->sites[i] = sites[i];
        const table_prop *table = table_set_prop(set, sites[i].kind);
        if (table)
            set->fences[set->scene.prop_count++] = table_fence_prop(table, &sites[i], solid);
    }
}

const table_prop *table_set_prop(const table_set *set, bowl_kind kind)
{
    assert(kind < BOWL_KIND_COUNT);
    return set->by_kind[kind];
}

const collide_scene *table_set_scene(const table_set *set)
{
    return &set->scene;
}

int table_set_enclosing(const table_set *set, v3 feet, float body_height_m)
{
    for (uint32_t i = 0; i < set->count; i++) {
        const table_prop *table = table_set_prop(set, set->sites[i].kind);
        if (table && table_encloses(table, &set->sites[i], set->scene.level, feet, body_height_m))
            return (int)i;
    }
    return -1;
}

float table_set_radius_m(const table_set *set, const bowl_site *site)
{
    const table_prop *table = table_set_prop(set, site->kind);
    return table ? table->radius_m : site->radius_m;
}

float table_set_reach_m(const table_set *set, const bowl_site *site)
{
    return table_set_radius_m(set, site) + ARMS_LENGTH_M;
}
