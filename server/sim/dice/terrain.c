#include "server/sim/dice/terrain.h"

#include "common/base/memory.h"
#include "server/sim/dice/terrain_block.h"

#include <assert.h>
#include <stdlib.h>

/* More than a float's step at the edge of any level. */
#define ROUNDING_M 0.004f

struct dice_terrain {
    collide_scene scene;
    float unit_m;
    bounds region; /* empty when its triangles did not fit */
    terrain_tree tree;
    terrain_block *blocks;
    block_bounds *nodes;
    uint32_t block_capacity;
};

/* Packs triangles into blocks. With `contacts`, each is tested as it fills and then reused. */
typedef struct {
    terrain_block *blocks;
    uint32_t block_capacity, block_count, slot_count;
    bool overflowed;
    v3 origin;
    float per_metre;
    bounds box;
    manifold *contacts;
} packer;

static uint32_t blocks_for(uint32_t items)
{
    return (items + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
}

dice_terrain *terrain_create(uint32_t capacity_triangles)
{
    dice_terrain *terrain = memory_zeroed(1, sizeof *terrain);
    terrain->unit_m = 1;
    terrain->region = bounds_empty();
    terrain->block_capacity = MAX(blocks_for(capacity_triangles), 1);
    /* Not zeroed, so that only the pages a bowl fills are ever resident. */
    terrain->blocks = memory_resize(NULL, terrain->block_capacity, sizeof *terrain->blocks);
    size_t node_count = terrain->block_capacity / (BLOCK_WIDTH - 1) + TERRAIN_LEVELS_MAX;
    terrain->nodes = memory_resize(NULL, node_count, sizeof *terrain->nodes);
    return terrain;
}

void terrain_destroy(dice_terrain *terrain)
{
    if (!terrain)
        return;
    free(terrain->blocks);
    free(terrain->nodes);
    free(terrain);
}

static void put_bounds(block_bounds *boxes, uint32_t slot, bounds box)
{
    block_put(&boxes->min, slot, box.min);
    block_put(&boxes->max, slot, box.max);
}

static bounds union_of(const block_bounds *boxes)
{
    bounds all = bounds_empty();
    for (uint32_t slot = 0; slot < BLOCK_WIDTH; slot++)
        all = (bounds){v3_min(all.min, block_get(&boxes->min, slot)),
                       v3_max(all.max, block_get(&boxes->max, slot))};
    return all;
}

static void close_block(packer *pack)
{
    terrain_block *block = &pack->blocks[pack->block_count];
    for (uint32_t slot = pack->slot_count; slot < BLOCK_WIDTH; slot++) {
        put_bounds(&block->box, slot, bounds_empty());
        for (int i = 0; i < 3; i++)
            block_put(&block->corners[i], slot, block_get(&block->corners[i], 0));
    }
    block->whole = union_of(&block->box);
    SIMD_PICK(terrain_block_prepare)(block);
    pack->slot_count = 0;
    if (pack->contacts)
        SIMD_PICK(terrain_tree_touch)(&(terrain_tree){block}, &pack->box, pack->contacts);
    else
        pack->block_count++;
}

static bool pack_triangle(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    packer *pack = context;
    v3 a = v3_scale(v3_sub(shape->a, pack->origin), pack->per_metre);
    v3 b = v3_scale(v3_sub(shape->b, pack->origin), pack->per_metre);
    v3 c = v3_scale(v3_sub(shape->c, pack->origin), pack->per_metre);
    v3 ab = v3_sub(b, a), ac = v3_sub(c, a), area = v3_cross(ab, ac);
    bool has_plane = v3_dot(area, area) > 1e-11f * v3_dot(ab, ab) * v3_dot(ac, ac) + 1e-20f;
    if (!has_plane)
        return true;
    if (pack->block_count == pack->block_capacity) {
        pack->overflowed = true;
        return false;
    }

    terrain_block *block = &pack->blocks[pack->block_count];
    uint32_t slot = pack->slot_count++;
    block_put(&block->corners[0], slot, a);
    block_put(&block->corners[1], slot, b);
    block_put(&block->corners[2], slot, c);
    put_bounds(&block->box, slot, bounds_include(bounds_include((bounds){a, a}, b), c));
    if (pack->slot_count == BLOCK_WIDTH)
        close_block(pack);
    return true;
}

static void pack_tree(packer *pack, const octree *tree, v3 origin, float unit_m)
{
    if (!tree)
        return;
    pack->origin = origin;
    pack->per_metre = 1 / unit_m;
    bounds box = {v3_add_scaled(origin, pack->box.min, unit_m),
                  v3_add_scaled(origin, pack->box.max, unit_m)};
    octree_visit_triangles(tree, bounds_grow(box, ROUNDING_M), pack_triangle, pack);
}

static void pack_scene(packer *pack, const dice_terrain *terrain)
{
    pack_tree(pack, terrain->scene.prop, (v3){0}, terrain->unit_m);
    pack_tree(pack, terrain->scene.level, terrain->scene.prop_origin, terrain->unit_m);
    if (pack->slot_count > 0)
        close_block(pack);
}

/* The octree's order keeps neighbours together, so runs of eight make tight enough nodes. */
static void build_tree(dice_terrain *terrain, uint32_t block_count)
{
    terrain_tree *tree = &terrain->tree;
    *tree = (terrain_tree){terrain->blocks};
    block_bounds *nodes = terrain->nodes;
    uint32_t child_count = block_count;
    do {
        uint32_t level = tree->level_count++;
        assert(level < TERRAIN_LEVELS_MAX);
        uint32_t node_count = MAX(blocks_for(child_count), 1);
        for (uint32_t i = 0; i < node_count * BLOCK_WIDTH; i++) {
            bounds child = bounds_empty();
            if (i < child_count)
                child =
                    level > 0 ? union_of(&tree->levels[level - 1][i]) : terrain->blocks[i].whole;
            put_bounds(&nodes[i / BLOCK_WIDTH], i % BLOCK_WIDTH, child);
        }
        tree->levels[level] = nodes;
        nodes += node_count;
        child_count = node_count;
    } while (child_count > 1);
}

void terrain_set(dice_terrain *terrain, const collide_scene *scene, float unit_m, bounds region)
{
    terrain->scene = *scene;
    terrain->unit_m = unit_m;
    packer pack = {terrain->blocks, terrain->block_capacity, .box = region};
    pack_scene(&pack, terrain);
    terrain->region = pack.overflowed ? bounds_empty() : region;
    if (!pack.overflowed)
        build_tree(terrain, pack.block_count);
}

static bool encloses(bounds outer, bounds inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

static void touch_uncached(const dice_terrain *terrain, bounds box, manifold *contacts)
{
    terrain_block block;
    packer pack = {&block, 1, .box = box, .contacts = contacts};
    pack_scene(&pack, terrain);
}

void terrain_touch(const dice_terrain *terrain, manifold *contacts)
{
    const die_frame *die = &contacts->die;
    v3 half = {die_extent(die_to_local(die, (v3){1, 0, 0})),
               die_extent(die_to_local(die, (v3){0, 1, 0})),
               die_extent(die_to_local(die, (v3){0, 0, 1}))};
    bounds box = {v3_sub(die->centre, half), v3_add(die->centre, half)};
    box = bounds_grow(box, contacts->reach);
    if (encloses(terrain->region, box))
        SIMD_PICK(terrain_tree_touch)(&terrain->tree, &box, contacts);
    else
        touch_uncached(terrain, box, contacts);
}

float terrain_sight(const dice_terrain *terrain, v3 from, v3 to)
{
    v3 start = v3_add_scaled(terrain->scene.prop_origin, from, terrain->unit_m);
    collide_hit hit;
    if (collide_ray(&terrain->scene, start, v3_scale(v3_sub(to, from), terrain->unit_m), &hit))
        return hit.fraction;
    return 1;
}
