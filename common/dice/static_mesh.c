#include "common/dice/static_mesh.h"

#include "common/base/memory.h"
#include "common/dice/static_mesh_block.h"
#include "common/level/bowl.h"

#include <stdlib.h>

/* More than a float's step at the edge of any level. */
#define ROUNDING_M 0.004f

enum { CACHE_LINE_BYTES = 64 };

/* Prepared triangles, for all the meshes that share them. */
typedef struct {
    char *memory;
    static_mesh_block *blocks; /* in `memory`, from the start of a cache line */
    uint64_t *words;           /* for their indexes */
    uint32_t block_capacity, blocks_used;
    size_t word_capacity, words_used;
    /* The last one that held a built-in bowl and nothing of the level: most tables are alike. */
    const dice_static_mesh *last_plain;
} block_store;

struct dice_static_mesh {
    const octree *bowl, *solid;
    v3 origin;
    float unit_m;
    const static_mesh_block *blocks;
    slice_index index; /* its span is empty when the triangles did not fit */
    block_store *store;
    bool owns_store;
};

/* Packs triangles into blocks. With `contacts`, each is tested as it fills and then reused. */
typedef struct {
    static_mesh_block *blocks;
    uint32_t block_capacity, block_count, slot_count;
    bool overflowed;
    v3 origin;
    float per_metre;
    bounds box;
    manifold *contacts;
} packer;

dice_static_mesh *static_mesh_create(uint32_t capacity_triangles)
{
    block_store *store = memory_zeroed(1, sizeof *store);
    store->block_capacity = MAX((capacity_triangles + BLOCK_WIDTH - 1) / BLOCK_WIDTH, 1);
    /* Each table's index ends on a whole word. */
    store->word_capacity = slice_index_words(store->block_capacity + TABLES_MAX * INDEX_WORD_BITS);
    /* Not zeroed, so that only the pages a bowl fills are ever resident. */
    store->memory = memory_resize(NULL, store->block_capacity + 1, sizeof *store->blocks);
    store->blocks = (void *)(store->memory + -(uintptr_t)store->memory % CACHE_LINE_BYTES);
    store->words = memory_resize(NULL, store->word_capacity, sizeof *store->words);
    dice_static_mesh *mesh = static_mesh_share(&(dice_static_mesh){.store = store});
    mesh->owns_store = true;
    return mesh;
}

dice_static_mesh *static_mesh_share(dice_static_mesh *first)
{
    const dice_static_mesh empty = {
        .unit_m = 1, .index.span = bounds_empty(), .store = first->store};
    return memory_copy(&empty, sizeof empty);
}

void static_mesh_destroy(dice_static_mesh *mesh)
{
    if (mesh && mesh->owns_store) {
        free(mesh->store->memory);
        free(mesh->store->words);
        free(mesh->store);
    }
    free(mesh);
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
    static_mesh_block *block = &pack->blocks[pack->block_count];
    for (uint32_t slot = pack->slot_count; slot < BLOCK_WIDTH; slot++) {
        put_bounds(&block->box, slot, bounds_empty());
        for (int i = 0; i < 3; i++)
            block_put(&block->corners[i], slot, block_get(&block->corners[i], 0));
    }
    block->whole = union_of(&block->box);
    SIMD_PICK(static_mesh_block_prepare)(block);
    pack->slot_count = 0;
    if (pack->contacts)
        SIMD_PICK(static_mesh_block_touch)(block, pack->contacts);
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

    static_mesh_block *block = &pack->blocks[pack->block_count];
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

static void pack_scene(packer *pack, const dice_static_mesh *mesh)
{
    pack_tree(pack, mesh->bowl, (v3){0}, mesh->unit_m);
    pack_tree(pack, mesh->solid, mesh->origin, mesh->unit_m);
    if (pack->slot_count > 0)
        close_block(pack);
}

/* The octree's order keeps neighbours together, so runs of eight make tight enough boxes. */
static void index_blocks(dice_static_mesh *mesh, uint32_t block_count, bounds region)
{
    block_store *store = mesh->store;
    mesh->blocks = store->blocks + store->blocks_used;
    mesh->index = slice_index_begin(store->words + store->words_used, block_count, region);
    store->blocks_used += block_count;
    store->words_used += slice_index_words(block_count);
    for (uint32_t i = 0; i < block_count; i++)
        slice_index_add(&mesh->index, i, mesh->blocks[i].whole);
    slice_index_finish(&mesh->index);
}

static bool level_reaches_into(const dice_static_mesh *mesh, bounds region)
{
    packer no_room = {.box = region};
    pack_tree(&no_room, mesh->solid, mesh->origin, mesh->unit_m);
    return no_room.overflowed;
}

void static_mesh_set(dice_static_mesh *mesh, const octree *bowl, const octree *solid, v3 origin,
                     float unit_m, bounds region)
{
    block_store *store = mesh->store;
    if (mesh->owns_store)
        store->words_used = store->blocks_used = 0;
    if (mesh->owns_store || store->last_plain == mesh)
        store->last_plain = NULL;
    *mesh = (dice_static_mesh){bowl,
                               solid,
                               origin,
                               unit_m,
                               .index.span = bounds_empty(),
                               .store = store,
                               .owns_store = mesh->owns_store};

    bool plain = !level_reaches_into(mesh, region);
    const dice_static_mesh *like = store->last_plain;
    if (plain && like && like->bowl == bowl && like->unit_m == unit_m &&
        bounds_enclose(like->index.span, region) && bounds_enclose(region, like->index.span)) {
        mesh->blocks = like->blocks;
        mesh->index = like->index;
        return;
    }
    packer pack = {store->blocks + store->blocks_used, store->block_capacity - store->blocks_used,
                   .box = region};
    pack_scene(&pack, mesh);
    if (pack.overflowed ||
        slice_index_words(pack.block_count) > store->word_capacity - store->words_used)
        return;
    index_blocks(mesh, pack.block_count, region);
    if (plain)
        store->last_plain = mesh;
}

static void touch_uncached(const dice_static_mesh *mesh, manifold *contacts)
{
    static_mesh_block block;
    packer pack = {&block, 1, .box = manifold_bounds(contacts), .contacts = contacts};
    pack_scene(&pack, mesh);
}

void static_mesh_touch(const dice_static_mesh *mesh, manifold *found, uint32_t dice)
{
    uint32_t left = SIMD_PICK(static_mesh_index_touch)(mesh->blocks, &mesh->index, found, dice);
    for (; left; left &= left - 1)
        touch_uncached(mesh, &found[__builtin_ctz(left)]);
}

float static_mesh_sight(const dice_static_mesh *mesh, v3 from, v3 to)
{
    const collide_prop bowl = {mesh->bowl, mesh->origin, INFINITY};
    const collide_scene scene = {.level = mesh->solid, .props = &bowl, .prop_count = 1};
    v3 start = v3_add_scaled(mesh->origin, from, mesh->unit_m);
    collide_hit hit;
    if (collide_ray(&scene, start, v3_scale(v3_sub(to, from), mesh->unit_m), &hit))
        return hit.fraction;
    return 1;
}
