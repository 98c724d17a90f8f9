/* Triangles are sorted by the path of octants that leads to their centre, so that every cell is a
 * run of the sorted list. A node halves its fullest runs until it has eight: on a surface, where
 * half of the octants are empty, that wastes no slot. */
#include "common/base/memory.h"
#include "common/collide/octree_layout.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* An item is a key above a triangle's number. Each level of the key is three bits of octant, under
 * a bit that sets apart the triangles too large for that cell: they would swell their neighbours'
 * bounds. */
enum { KEY_LEVELS = 9, KEY_BITS = 4 * KEY_LEVELS, NUMBER_BITS = 64 - KEY_BITS };
enum { CELLS_ACROSS = 1 << KEY_LEVELS };
/* From here on runs are cut in the middle, which bounds the depth whatever the shape. */
enum { SPATIAL_DEPTH_MAX = OCTREE_DEPTH_MAX - 16 };
enum { RECENT_BITS = 11 };

typedef struct {
    uint32_t first, count;
} run;

typedef struct {
    const v3 *positions;
    const uint32_t *indices;
    uint64_t *items, *spare;
    octree *tree;
    size_t node_capacity, vertex_capacity;
    uint32_t recent[1 << RECENT_BITS]; /* the last vertex stored with each hash */
} builder;

static uint32_t item_number(uint64_t item)
{
    return (uint32_t)item & ((1u << NUMBER_BITS) - 1);
}

static inline bounds item_bounds(const builder *b, uint64_t item)
{
    const uint32_t *corners = b->indices + 3 * (size_t)item_number(item);
    v3 p = b->positions[corners[0]], q = b->positions[corners[1]], r = b->positions[corners[2]];
    return (bounds){v3_min(v3_min(p, q), r), v3_max(v3_max(p, q), r)};
}

static inline v3 centre_of(bounds box)
{
    return v3_add(v3_scale(box.min, 0.5f), v3_scale(box.max, 0.5f));
}

static inline float longest_side(bounds box)
{
    v3 size = v3_sub(box.max, box.min);
    return max_f(max_f(size.x, size.y), size.z);
}

/* Moves bit i of a cell's number to bit 4i. */
static inline uint64_t spread(float cell)
{
    uint64_t bits = (uint32_t)min_f(cell, CELLS_ACROSS - 1);
    bits = (bits | bits << 24) & 0x1000000ffu;
    bits = (bits | bits << 12) & 0x1000f000fu;
    bits = (bits | bits << 6) & 0x103030303u;
    return (bits | bits << 3) & 0x111111111u;
}

static inline uint64_t key_of(v3 cell, float cells_long)
{
    uint32_t doubled_cells = (uint32_t)min_f(cells_long * 0.5f, CELLS_ACROSS - 1);
    int levels_too_large = 31 - __builtin_clz(doubled_cells * 2 + 1);
    uint64_t too_large = 0x888888888u & (((uint64_t)1 << 4 * levels_too_large) - 1);
    return too_large | spread(cell.x) << 2 | spread(cell.z) << 1 | spread(cell.y);
}

static void insertion_sort(uint64_t *items, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        uint32_t at = i;
        for (; at > 0 && items[at - 1] > item; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Both digit sizes take an even number of passes, so the result ends in `items`. */
static void radix_sort(uint64_t *items, uint64_t *spare, uint32_t count)
{
    int digit_bits = count > 1024 ? 9 : 6;
    uint32_t digits = 1u << digit_bits, starts[1 << 9];
    for (int shift = NUMBER_BITS; shift < 64; shift += digit_bits) {
        memset(starts, 0, digits * sizeof *starts);
        for (uint32_t i = 0; i < count; i++)
            starts[items[i] >> shift & (digits - 1)]++;
        for (uint32_t digit = 0, total = 0; digit < digits; digit++) {
            total += starts[digit];
            starts[digit] = total - starts[digit];
        }
        for (uint32_t i = 0; i < count; i++)
            spare[starts[items[i] >> shift & (digits - 1)]++] = items[i];
        uint64_t *sorted = spare;
        spare = items;
        items = sorted;
    }
}

/* Keys a run within the cube round its own centres. */
static void sort_by_cell(builder *b, run part)
{
    uint64_t *items = b->items + part.first;
    bounds cube = bounds_empty();
    for (uint32_t i = 0; i < part.count; i++)
        cube = bounds_include(cube, centre_of(item_bounds(b, items[i])));
    float cells_per_m = CELLS_ACROSS / max_f(longest_side(cube), 1e-6f);
    for (uint32_t i = 0; i < part.count; i++) {
        bounds box = item_bounds(b, items[i]);
        v3 cell = v3_scale(v3_sub(centre_of(box), cube.min), cells_per_m);
        items[i] =
            key_of(cell, longest_side(box) * cells_per_m) << NUMBER_BITS | item_number(items[i]);
    }
    if (part.count <= 48)
        insertion_sort(items, part.count);
    else
        radix_sort(items, b->spare, part.count);
}

static uint64_t differing_key_bits(const builder *b, run part)
{
    return (b->items[part.first] ^ b->items[part.first + part.count - 1]) >> NUMBER_BITS;
}

/* How many items of the run lie in the lower half of the smallest cell that holds it. */
static uint32_t lower_half(builder *b, run part, uint32_t depth)
{
    if (depth < SPATIAL_DEPTH_MAX && differing_key_bits(b, part) == 0)
        sort_by_cell(b, part);
    uint64_t differing = differing_key_bits(b, part);
    if (depth >= SPATIAL_DEPTH_MAX || differing == 0)
        return part.count / 2;

    int bit = NUMBER_BITS + 63 - __builtin_clzll(differing);
    uint32_t below = 0;
    for (uint32_t left = part.count; left > 1; left -= left / 2)
        below += b->items[part.first + below + left / 2] >> bit & 1 ? 0 : left / 2;
    return below + 1;
}

static uint32_t divide(builder *b, run whole, uint32_t depth, run parts[OCTREE_CHILDREN])
{
    parts[0] = whole;
    uint32_t count = 1;
    for (; count < OCTREE_CHILDREN; count++) {
        uint32_t fullest = 0;
        for (uint32_t i = 1; i < count; i++)
            fullest = parts[i].count > parts[fullest].count ? i : fullest;
        run part = parts[fullest];
        if (part.count <= OCTREE_LEAF_TRIANGLES / 2)
            break;
        uint32_t lower = lower_half(b, part, depth);
        for (uint32_t i = count; i > fullest + 1; i--)
            parts[i] = parts[i - 1];
        parts[fullest].count = lower;
        parts[fullest + 1] = (run){part.first + lower, part.count - lower};
    }
    return count;
}

/* Shares by position, because models repeat a vertex for each normal and texture seam. */
static inline uint32_t store_vertex(builder *b, const v3 *position, uint32_t oldest)
{
    octree *tree = b->tree;
    uint32_t bits[3], stored[3];
    memcpy(bits, position, sizeof bits);
    uint64_t hash = bits[0] * 0x9e3779b97f4a7c15u + bits[1] * 0xc2b2ae3d27d4eb4fu +
                    bits[2] * 0xd6e8feb86659fd93u;
    uint32_t *recent = &b->recent[hash >> (64 - RECENT_BITS)];

    uint32_t next = tree->vertex_count;
    tree->vertices[next] = *position;
    uint32_t candidate = *recent >= oldest ? *recent : next;
    memcpy(stored, &tree->vertices[candidate], sizeof stored);
    bool same = ((bits[0] ^ stored[0]) | (bits[1] ^ stored[1]) | (bits[2] ^ stored[2])) == 0;
    *recent = same ? candidate : next;
    tree->vertex_count += *recent == next;
    return *recent;
}

static octree_child build_leaf(builder *b, run part, bounds *extent)
{
    octree *tree = b->tree;
    tree->vertices = memory_reserve(tree->vertices, &b->vertex_capacity,
                                    tree->vertex_count + 3 * part.count, sizeof(v3));
    uint32_t oldest = tree->vertex_count - MIN(tree->vertex_count, OCTREE_SHARED_VERTICES);
    bounds box = bounds_empty();
    for (uint32_t i = part.first; i < part.first + part.count; i++) {
        const uint32_t *corners = b->indices + 3 * (size_t)item_number(b->items[i]);
        for (int k = 0; k < 3; k++) {
            const v3 *position = &b->positions[corners[k]];
            tree->corners[i][k] = (uint8_t)(store_vertex(b, position, oldest) - oldest);
            box = bounds_include(box, *position);
        }
    }
    *extent = box;
    return (octree_child){.first = part.first, .first_vertex = oldest, .triangles = part.count};
}

static void set_child(octree_node *node, uint32_t slot, octree_child child, bounds box)
{
    node->children[slot] = child;
    node->min[0][slot] = box.min.x;
    node->min[1][slot] = box.min.y;
    node->min[2][slot] = box.min.z;
    node->max[0][slot] = box.max.x;
    node->max[1][slot] = box.max.y;
    node->max[2][slot] = box.max.z;
}

static octree_child build_node(builder *b, run whole, uint32_t depth, bounds *extent)
{
    assert(depth < OCTREE_DEPTH_MAX);
    octree *tree = b->tree;
    uint32_t index = tree->node_count++;
    tree->nodes =
        memory_reserve(tree->nodes, &b->node_capacity, tree->node_count, sizeof(octree_node));

    run parts[OCTREE_CHILDREN];
    uint32_t count = divide(b, whole, depth, parts);
    *extent = bounds_empty();
    for (uint32_t i = 0; i < OCTREE_CHILDREN; i++) {
        octree_child child = {0};
        bounds box = bounds_empty();
        if (i < count)
            child = parts[i].count <= OCTREE_LEAF_TRIANGLES
                        ? build_leaf(b, parts[i], &box)
                        : build_node(b, parts[i], depth + 1, &box);
        set_child(&tree->nodes[index], i, child, box);
        *extent = (bounds){v3_min(extent->min, box.min), v3_max(extent->max, box.max)};
    }
    return (octree_child){.first = index};
}

octree *octree_build(const v3 *positions, uint32_t vertex_count, const uint32_t *indices,
                     uint32_t triangle_count)
{
    assert(triangle_count <= OCTREE_TRIANGLES_MAX && (vertex_count > 0 || triangle_count == 0));
    octree *tree = memory_zeroed(1, sizeof *tree);
    tree->triangle_count = triangle_count;
    tree->extent = bounds_empty();
    if (triangle_count == 0)
        return tree;

    builder b = {.positions = positions, .indices = indices, .tree = tree};
    b.items = memory_resize(NULL, triangle_count, sizeof *b.items);
    b.spare = memory_resize(NULL, triangle_count, sizeof *b.spare);
    tree->corners = memory_resize(NULL, triangle_count, sizeof *tree->corners);
    for (uint32_t i = 0; i < triangle_count; i++)
        b.items[i] = i;
    build_node(&b, (run){0, triangle_count}, 0, &tree->extent);
    free(b.items);
    free(b.spare);

    tree->nodes = memory_resize(tree->nodes, tree->node_count, sizeof *tree->nodes);
    tree->vertices = memory_resize(tree->vertices, tree->vertex_count + 1, sizeof(v3));
    tree->vertices[tree->vertex_count] = (v3){0};
    return tree;
}
