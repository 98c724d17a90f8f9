/* Dice against triangles, with no need to know their neighbours or their winding.
 *
 * Where a mesh is concave a die lies in front of every plane, and only its corners can touch,
 * along the face's normal: so a seam makes no contact at all. A plane that cuts through the die
 * is the sign of a ridge, and only that triangle takes the separating-axis test.
 *
 * All the dice go through each stage before the next. A stage passes on sets of bits, so the
 * processor knows early what is to be done, and seldom guesses wrong. */
#include "common/base/bytes.h"
#include "common/dice/block_lanes.h"

/* A corner this far past an edge still stands on the triangle, which bridges cracks. */
#define SEAM_WIDTH 0.02f

enum { CORNER_COUNT = 8, LISTED_MAX = 3 * INDEX_WORD_BITS, WORD_BYTES = sizeof(uint64_t) };

typedef struct {
    manifold *contacts;
    bounds box;
    block_points corners;
    uint32_t listed_end;
} touch_query;

/* Blocks whose boxes may overlap a die's, in the order of the dice. A set of a block's triangles,
 * or of the die's corners, is a byte. Eight sets are read at a time. */
typedef struct {
    uint32_t query_count, count; /* the second once they have been sifted */
    touch_query queries[DICE_COUNT];
    const static_mesh_block *blocks[LISTED_MAX];
    const touch_query *query_of[LISTED_MAX];
    uint8_t clear[LISTED_MAX], cutting[LISTED_MAX + WORD_BYTES]; /* the triangles in reach */
    uint8_t close_corners[LISTED_MAX + WORD_BYTES];
    uint8_t met[LISTED_MAX + WORD_BYTES];
    uint64_t under[LISTED_MAX]; /* for each corner, the clear triangles that it touches */
} block_list;

LANES_INLINE void store_plane(block_planes *planes, uint32_t first, lanes3 direction, lanes3 point)
{
    lanes3 normal = lanes3_scale(direction, 1.0f / lanes_sqrt(lanes3_dot(direction, direction)));
    store_points(&planes->normal, first, normal);
    lanes_store(planes->offset + first, lanes3_dot(normal, point));
}

void LANES_NAME(static_mesh_block_prepare)(static_mesh_block *block)
{
    for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES) {
        lanes3 a = load_points(&block->corners[0], first);
        lanes3 b = load_points(&block->corners[1], first);
        lanes3 c = load_points(&block->corners[2], first);
        store_plane(&block->face, first, lanes3_cross(lanes3_sub(b, a), lanes3_sub(c, a)), a);
        lanes3 normal = load_points(&block->face.normal, first);
        store_plane(&block->sides[0], first, lanes3_cross(lanes3_sub(b, a), normal), a);
        store_plane(&block->sides[1], first, lanes3_cross(lanes3_sub(c, b), normal), b);
        store_plane(&block->sides[2], first, lanes3_cross(lanes3_sub(a, c), normal), c);
    }
}

/* Each sift keeps only the blocks that have triangles left. It moves those from `at` down to `to`,
 * and returns where they end. */

LANES_INLINE size_t sift_by_box(block_list *list, const touch_query *query, size_t at, size_t to)
{
    const bounds box = query->box;
    for (size_t end = query->listed_end; at < end; at++) {
        const static_mesh_block *block = list->blocks[at];
        uint32_t overlapping = 0;
        for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES) {
            lanes3 min = load_points(&block->box.min, first),
                   max = load_points(&block->box.max, first);
            overlapping |=
                lanes_bits((min.x <= box.max.x) & (min.y <= box.max.y) & (min.z <= box.max.z) &
                           (max.x >= box.min.x) & (max.y >= box.min.y) & (max.z >= box.min.z))
                << first;
        }
        list->blocks[to] = block;
        list->clear[to] = (uint8_t)overlapping;
        to += overlapping != 0;
    }
    return to;
}

LANES_INLINE size_t sift_by_plane(block_list *list, const touch_query *query, size_t at, size_t end,
                                  size_t to)
{
    const die_frame die = query->contacts->die;
    float reach = query->contacts->reach;
    for (; at < end; at++) {
        const static_mesh_block *block = list->blocks[at];
        uint32_t in_reach = 0, cutting = 0;
        for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES) {
            lanes gap = part_by_face(&die, block, first).gap;
            in_reach |= lanes_bits(gap < reach) << first;
            cutting |= lanes_bits(gap < -CUT_DEPTH) << first;
        }
        in_reach &= list->clear[at];
        list->blocks[to] = block;
        list->clear[to] = (uint8_t)(in_reach & ~cutting);
        list->cutting[to] = (uint8_t)(in_reach & cutting);
        to += in_reach != 0;
    }
    return to;
}

LANES_INLINE void find_close_corners(block_list *list, const touch_query *query, size_t at,
                                     size_t end)
{
    float range = query->contacts->reach + 2 * SEAM_WIDTH;
    const block_points corners = query->corners;
    for (; at < end; at++) {
        const bounds *box = &list->blocks[at]->whole;
        uint32_t close = 0;
        for (uint32_t first = 0; first < CORNER_COUNT; first += LANES) {
            lanes3 p = load_points(&corners, first);
            close |= lanes_bits((box->min.x < p.x + range) & (box->min.y < p.y + range) &
                                (box->min.z < p.z + range) & (box->max.x > p.x - range) &
                                (box->max.y > p.y - range) & (box->max.z > p.z - range))
                     << first;
        }
        list->close_corners[at] = (uint8_t)close;
        list->under[at] = 0;
        list->query_of[at] = query;
    }
}

/* Of some of a block's clear triangles, those that a corner is over and within reach of. No
 * corner is as far behind a clear one as the least reach, so its side does not matter: that holds
 * while rounding is under 0.018, or for about 100,000 die units round the bowl. */
LANES_INLINE uint32_t triangles_under(const static_mesh_block *block, uint32_t wanted, v3 corner,
                                      float reach)
{
    lanes3 at = lanes3_all(corner);
    uint32_t found = 0;
    for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES) {
        if (LANES < BLOCK_WIDTH && !(wanted >> first & ((1u << LANES) - 1)))
            continue;
        lanes gap = lanes_abs(height_over(&block->face, first, at));
        lanes outside = lanes_max(lanes_max(height_over(&block->sides[0], first, at),
                                            height_over(&block->sides[1], first, at)),
                                  height_over(&block->sides[2], first, at));
        found |= lanes_bits((gap < reach) & (outside < SEAM_WIDTH)) << first;
    }
    return found & wanted;
}

LANES_INLINE void try_close_corners(block_list *list)
{
    for (size_t first = 0, count = list->count; first < count; first += WORD_BYTES) {
        uint64_t met = load_u64(list->cutting + first);
        for (uint64_t left = load_u64(list->close_corners + first); left; left &= left - 1) {
            size_t at = (size_t)__builtin_ctzll(left), i = first + at / CORNER_COUNT;
            uint32_t corner = at % CORNER_COUNT;
            const touch_query *query = list->query_of[i];
            uint64_t found =
                triangles_under(list->blocks[i], list->clear[i], block_get(&query->corners, corner),
                                query->contacts->reach);
            list->under[i] |= found << corner * BLOCK_WIDTH;
            met |= found << (at - corner);
        }
        store_u64(list->met + first, met);
    }
}

LANES_INLINE void add_corner(const touch_query *query, const static_mesh_block *block,
                             uint32_t slot, uint32_t corner)
{
    /* What manifold_cell gives for each. */
    static const uint8_t cells[CORNER_COUNT] = {0, 3, 12, 15, 48, 51, 60, 63};
    v3 normal = block_get(&block->face.normal, slot), at = block_get(&query->corners, corner);
    float height = v3_dot(normal, at) - block->face.offset[slot];
    /* The seam's width would carry a needle's point far beyond its end. */
    v3 foot = v3_add_scaled(at, normal, -height);
    bounds box = {block_get(&block->box.min, slot), block_get(&block->box.max, slot)};
    if (!bounds_overlap(bounds_grow(box, SEAM_WIDTH), (bounds){foot, foot}))
        return;
    float side =
        v3_dot(normal, query->contacts->die.centre) < block->face.offset[slot] ? -1.0f : 1.0f;
    manifold_point point = {v3_sub(at, query->contacts->die.centre), v3_scale(normal, side),
                            height * side, cells[corner]};
    manifold_add(query->contacts, point);
}

LANES_INLINE void add_contacts(const block_list *list)
{
    const uint64_t first_bits = 0x0101010101010101;
    block_ridges ridges;
    ridges.in_reach = 0;
    size_t ridges_of = LISTED_MAX;
    for (size_t first = 0; first < list->count; first += WORD_BYTES) {
        for (uint64_t met = load_u64(list->met + first); met; met &= met - 1) {
            size_t at = (size_t)__builtin_ctzll(met), i = first + at / BLOCK_WIDTH;
            uint32_t slot = at % BLOCK_WIDTH;
            const touch_query *query = list->query_of[i];
            uint64_t corners = list->under[i] >> slot & first_bits;
            uint32_t cutting = list->cutting[i];
            bool is_ridge = cutting >> slot & 1;
            if (is_ridge && ridges_of != i) {
                LANES_NAME(ridges_find)
                (query->contacts, list->blocks[i], cutting, &ridges);
                ridges_of = i;
            }
            if (is_ridge && ridges.in_reach >> slot & 1)
                LANES_NAME(ridges_add)(query->contacts, &ridges, slot);
            for (; corners; corners &= corners - 1)
                add_corner(query, list->blocks[i], slot,
                           (uint32_t)__builtin_ctzll(corners) / BLOCK_WIDTH);
        }
    }
}

/* Empties the list. */
static void touch_listed(block_list *list)
{
    touch_query *queries = list->queries;
    size_t count = list->query_count;
    /* Where each die's blocks start after each sift. */
    size_t overlapping[DICE_COUNT + 1] = {0}, in_reach[DICE_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++)
        overlapping[i + 1] =
            sift_by_box(list, &queries[i], i > 0 ? queries[i - 1].listed_end : 0, overlapping[i]);
    for (size_t i = 0; i < count; i++)
        in_reach[i + 1] =
            sift_by_plane(list, &queries[i], overlapping[i], overlapping[i + 1], in_reach[i]);
    for (size_t i = 0; i < count; i++) {
        find_close_corners(list, &queries[i], in_reach[i], in_reach[i + 1]);
        queries[i].listed_end = 0;
    }
    list->count = (uint32_t)in_reach[count];
    store_u64(list->close_corners + list->count, 0);
    store_u64(list->cutting + list->count, 0);
    try_close_corners(list);
    add_contacts(list);
}

LANES_INLINE touch_query *add_query(block_list *list, manifold *contacts, bounds box)
{
    static const block_points local_corners = {
        {-1, 1, -1, 1, -1, 1, -1, 1}, {-1, -1, 1, 1, -1, -1, 1, 1}, {-1, -1, -1, -1, 1, 1, 1, 1}};
    touch_query *query = &list->queries[list->query_count++];
    query->contacts = contacts;
    query->box = box;
    const die_frame *die = &contacts->die;
    for (uint32_t first = 0; first < CORNER_COUNT; first += LANES) {
        lanes3 local = load_points(&local_corners, first);
        lanes3 at = lanes3_add_scaled(lanes3_all(die->centre), lanes3_all(die->axes[0]), local.x);
        at = lanes3_add_scaled(at, lanes3_all(die->axes[1]), local.y);
        store_points(&query->corners, first,
                     lanes3_add_scaled(at, lanes3_all(die->axes[2]), local.z));
    }
    return query;
}

void LANES_NAME(static_mesh_block_touch)(const static_mesh_block *block, manifold *contacts)
{
    block_list list;
    list.query_count = 0;
    list.blocks[0] = block;
    add_query(&list, contacts, manifold_bounds(contacts))->listed_end = 1;
    touch_listed(&list);
}

uint32_t LANES_NAME(static_mesh_index_touch)(const static_mesh_block *blocks,
                                             const slice_index *index, manifold *found,
                                             uint32_t dice)
{
    block_list list;
    uint32_t outside = 0, count = 0;
    list.query_count = 0;
    for (; dice; dice &= dice - 1) {
        manifold *contacts = &found[__builtin_ctz(dice)];
        bounds box = manifold_bounds(contacts);
        if (!bounds_enclose(index->span, box)) {
            outside |= dice & -dice;
            continue;
        }
        uint64_t *sets[INDEX_SIDES];
        slice_index_sets(index, box.min, box.max, sets);
        touch_query *query = add_query(&list, contacts, box);
        for (uint32_t word = 0; word < index->word_count; word++) {
            const static_mesh_block *first = blocks + (size_t)word * INDEX_WORD_BITS;
            for (uint64_t left = slice_index_shared(sets, word); left; left &= left - 1)
                list.blocks[count++] = first + __builtin_ctzll(left);
            if (count > LISTED_MAX - INDEX_WORD_BITS) {
                query->listed_end = count;
                touch_listed(&list);
                count = 0;
            }
        }
        query->listed_end = count;
    }
    touch_listed(&list);
    return outside;
}
