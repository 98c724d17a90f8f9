/* A die against triangles, with no need to know their neighbours or their winding.
 *
 * Where a mesh is concave the die lies in front of every plane, and only its corners can touch,
 * along the face's normal: so a seam makes no contact at all. A plane that cuts through the die
 * is the sign of a ridge, and only that triangle takes the separating-axis test.
 *
 * The work goes in stages that each pass on a set of triangles, because a branch for each triangle
 * would cost more than its tests. */
#include "common/base/memory.h"
#include "common/dice/die_group.h"
#include "common/dice/static_mesh_block.h"

#define CUT_DEPTH 0.012f
/* A die lying across a ridge rests deeper than that, so that the ridge stays in sight. */
#define RIDGE_GIVE 0.016f
/* A corner this far past an edge still stands on the triangle, which bridges cracks. */
#define SEAM_WIDTH 0.02f
/* A die rides over steps this low, as its rounded edges would. */
#define RIDE_HEIGHT 0.05f
#define EDGE_HANDICAP 0.01f
#define FIRST_BITS UINT64_C(0x0101010101010101) /* of each byte */

enum { CORNER_COUNT = 8, RUN_BLOCKS = 8, RUN_TRIANGLES = RUN_BLOCKS * BLOCK_WIDTH };

static const block_points local_corners = {
    {-1, 1, -1, 1, -1, 1, -1, 1}, {-1, -1, 1, 1, -1, -1, 1, 1}, {-1, -1, -1, -1, 1, 1, 1, 1}};

typedef struct {
    manifold *contacts;
    bounds box;
    block_points corners;
} touch_query;

/* Up to eight blocks. A set of their triangles has a byte for each block. */
typedef struct {
    const static_mesh_block *const *blocks;
    uint64_t clear, cutting;    /* of those in reach */
    uint64_t under[RUN_BLOCKS]; /* a byte for each corner, of the triangles that it touches */
} block_run;

/* Normals are in the die's own axes, toward it. */
typedef struct {
    lanes3 normal;
    lanes gap;
} parting;

LANES_INLINE lanes3 load_points(const block_points *points, uint32_t first)
{
    return (lanes3){lanes_load(points->x + first), lanes_load(points->y + first),
                    lanes_load(points->z + first)};
}

LANES_INLINE void store_points(block_points *points, uint32_t first, lanes3 value)
{
    lanes_store(points->x + first, value.x);
    lanes_store(points->y + first, value.y);
    lanes_store(points->z + first, value.z);
}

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

LANES_INLINE lanes height_over(const block_planes *planes, uint32_t first, lanes3 point)
{
    return lanes3_dot(load_points(&planes->normal, first), point) -
           lanes_load(planes->offset + first);
}

LANES_INLINE lanes sign_of(lanes value)
{
    return lanes_select(value < 0, lanes_all(-1), lanes_all(1));
}

LANES_INLINE parting parting_select(lanes_mask mask, parting yes, parting no)
{
    return (parting){lanes3_select(mask, yes.normal, no.normal),
                     lanes_select(mask, yes.gap, no.gap)};
}

LANES_INLINE parting part_along(const lanes3 corners[3], lanes3 axis)
{
    lanes a = lanes3_dot(axis, corners[0]), b = lanes3_dot(axis, corners[1]);
    lanes c = lanes3_dot(axis, corners[2]);
    lanes behind = -lanes_max(lanes_max(a, b), c), ahead = lanes_min(lanes_min(a, b), c);
    return (parting){lanes3_scale(axis, sign_of(behind - ahead)),
                     lanes_max(behind, ahead) - lanes_extent(axis)};
}

LANES_INLINE parting part_by_edges(const lanes3 corners[3], parting best)
{
    lanes zero = {0};
    for (int i = 0; i < 3; i++) {
        lanes3 edge = lanes3_sub(corners[(i + 1) % 3], corners[i]);
        lanes least = lanes3_dot(edge, edge) * 1e-4f;
        const lanes3 crossed[] = {
            {zero, -edge.z, edge.y}, {edge.z, zero, -edge.x}, {-edge.y, edge.x, zero}};
        for (int k = 0; k < 3; k++) {
            lanes squared = lanes3_dot(crossed[k], crossed[k]);
            parting next =
                part_along(corners, lanes3_scale(crossed[k], 1.0f / lanes_sqrt(squared)));
            next.gap -= EDGE_HANDICAP;
            best = parting_select((squared > least) & (next.gap > best.gap), next, best);
        }
    }
    return best;
}

/* The direction in which each triangle holds the die off, and the widest gap along any axis. */
static parting part_from(const lanes3 corners[3], parting face, lanes_mask wanted, float reach)
{
    static const v3 own[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    parting best = face, facing = face;
    lanes most_aligned = {0};
    for (int i = 0; i < 3; i++) {
        parting next = part_along(corners, lanes3_all(own[i]));
        lanes aligned = lanes3_dot(next.normal, face.normal);
        best = parting_select(next.gap > best.gap, next, best);
        facing = parting_select(aligned > most_aligned, next, facing);
        most_aligned = lanes_max(aligned, most_aligned);
    }
    if (!lanes_bits(wanted & (best.gap < reach)))
        return best;
    best = part_by_edges(corners, best);

    /* A triangle that the die can slide over must not stop it edge on. */
    lanes passable = lanes_min(best.gap, (lanes){0}) - RIDE_HEIGHT;
    best.normal =
        lanes3_select((most_aligned > 0.9f) & (facing.gap > passable), facing.normal, best.normal);
    best.normal = lanes3_select(face.gap > passable, face.normal, best.normal);
    return best;
}

/* Along each triangle's own normal. */
LANES_INLINE parting part_by_face(const die_frame *die, const static_mesh_block *block,
                                  uint32_t first)
{
    lanes height = height_over(&block->face, first, lanes3_all(die->centre));
    lanes3 normal = lanes_to_local(die, load_points(&block->face.normal, first));
    return (parting){lanes3_scale(normal, sign_of(height)),
                     lanes_abs(height) - lanes_extent(normal)};
}

LANES_INLINE uint64_t overlapping(const block_run *run, uint32_t count, bounds box)
{
    uint64_t found = 0;
    for (uint32_t i = count; i-- > 0;) {
        const block_bounds *boxes = &run->blocks[i]->box;
        found <<= BLOCK_WIDTH;
        for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES) {
            lanes3 min = load_points(&boxes->min, first), max = load_points(&boxes->max, first);
            found |= lanes_bits((min.x <= box.max.x) & (min.y <= box.max.y) & (min.z <= box.max.z) &
                                (max.x >= box.min.x) & (max.y >= box.min.y) & (max.z >= box.min.z))
                     << first;
        }
    }
    return found;
}

/* Sorts a run's triangles into clear, cutting and out of reach. */
LANES_INLINE void sift_triangles(const touch_query *query, block_run *run, uint32_t count)
{
    const manifold *contacts = query->contacts;
    uint64_t in_reach = 0, cutting = 0;
    for (uint32_t i = count; i-- > 0;) {
        in_reach <<= BLOCK_WIDTH;
        cutting <<= BLOCK_WIDTH;
        for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES) {
            lanes gap = part_by_face(&contacts->die, run->blocks[i], first).gap;
            in_reach |= lanes_bits(gap < contacts->reach) << first;
            cutting |= lanes_bits(gap < -CUT_DEPTH) << first;
        }
    }
    in_reach &= overlapping(run, count, query->box);
    run->clear = in_reach & ~cutting;
    run->cutting = in_reach & cutting;
}

/* A byte for each block with a clear triangle, of the die's corners that are close to its box. */
LANES_INLINE uint64_t corners_to_try(const touch_query *query, const block_run *run, uint32_t count)
{
    float range = query->contacts->reach + 2 * SEAM_WIDTH;
    uint64_t found = 0;
    for (uint32_t i = count; i-- > 0;) {
        const bounds *box = &run->blocks[i]->whole;
        found <<= CORNER_COUNT;
        for (uint32_t first = 0; first < CORNER_COUNT; first += LANES) {
            lanes3 at = load_points(&query->corners, first);
            found |= lanes_bits((box->min.x < at.x + range) & (box->min.y < at.y + range) &
                                (box->min.z < at.z + range) & (box->max.x > at.x - range) &
                                (box->max.y > at.y - range) & (box->max.z > at.z - range))
                     << first;
        }
    }
    /* The first bit of each byte comes to say whether any of its bits is set. */
    uint64_t any = run->clear | run->clear >> 4;
    any |= any >> 2;
    any |= any >> 1;
    return found & (any & FIRST_BITS) * UINT8_MAX;
}

/* Of some of a block's clear triangles, those that a corner is over and within reach of. */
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

/* For the lanes' worth of triangles from number `first` of a run. */
typedef struct {
    uint32_t first, lanes_met;
    lanes3 corners[3], normal;
} ridge_contacts;

static void find_ridges(const touch_query *query, const block_run *run, uint32_t first,
                        ridge_contacts *ridges)
{
    const manifold *contacts = query->contacts;
    const static_mesh_block *block = run->blocks[first / BLOCK_WIDTH];
    lanes_mask cutting = lanes_from_bits((uint32_t)(run->cutting >> first));
    for (int i = 0; i < 3; i++) {
        lanes3 corner = load_points(&block->corners[i], first % BLOCK_WIDTH);
        ridges->corners[i] =
            lanes_to_local(&contacts->die, lanes3_sub(corner, lanes3_all(contacts->die.centre)));
    }
    parting face = part_by_face(&contacts->die, block, first % BLOCK_WIDTH);
    parting best = part_from(ridges->corners, face, cutting, contacts->reach);
    ridges->first = first;
    ridges->normal = best.normal;
    ridges->lanes_met = lanes_bits(cutting & (best.gap < contacts->reach));
}

static void add_ridge(const touch_query *query, const block_run *run, uint32_t at,
                      ridge_contacts *ridges)
{
    uint32_t lane = at % LANES;
    if (ridges->first != at - lane)
        find_ridges(query, run, at - lane, ridges);
    if (!(ridges->lanes_met >> lane & 1))
        return;
    const v3 corners[] = {lanes3_get(&ridges->corners[0], lane),
                          lanes3_get(&ridges->corners[1], lane),
                          lanes3_get(&ridges->corners[2], lane)};
    manifold_add_polygon(query->contacts, corners, 3, lanes3_get(&ridges->normal, lane),
                         RIDGE_GIVE);
}

LANES_INLINE void add_contacts(const touch_query *query, const block_run *run, uint64_t met)
{
    ridge_contacts ridges;
    ridges.first = RUN_TRIANGLES;
    for (; met; met &= met - 1) {
        uint32_t at = (uint32_t)__builtin_ctzll(met), block = at / BLOCK_WIDTH,
                 slot = at % BLOCK_WIDTH;
        if (run->cutting >> at & 1)
            add_ridge(query, run, at, &ridges);
        for (uint64_t left = run->under[block] >> slot & FIRST_BITS; left; left &= left - 1)
            add_corner(query, run->blocks[block], slot,
                       (uint32_t)__builtin_ctzll(left) / BLOCK_WIDTH);
    }
}

LANES_INLINE void touch_run(const touch_query *query, const static_mesh_block *const *blocks,
                            uint32_t count)
{
    block_run run = {blocks};
    sift_triangles(query, &run, count);
    uint64_t met = run.cutting;
    for (uint64_t left = corners_to_try(query, &run, count); left; left &= left - 1) {
        size_t at = (size_t)__builtin_ctzll(left), block = at / CORNER_COUNT,
               corner = at % CORNER_COUNT;
        uint64_t found =
            triangles_under(blocks[block], (uint8_t)(run.clear >> block * BLOCK_WIDTH),
                            block_get(&query->corners, corner), query->contacts->reach);
        run.under[block] |= found << corner * BLOCK_WIDTH;
        met |= found << block * BLOCK_WIDTH;
    }
    add_contacts(query, &run, met);
}

static void touch_blocks(const touch_query *query, const static_mesh_block *const *blocks,
                         uint32_t count)
{
    for (uint32_t first = 0; first < count; first += RUN_BLOCKS)
        touch_run(query, blocks + first, MIN(count - first, RUN_BLOCKS));
}

LANES_INLINE void begin_query(touch_query *query, const bounds *box, manifold *contacts)
{
    query->contacts = contacts;
    query->box = *box;
    const die_frame *die = &contacts->die;
    for (uint32_t first = 0; first < CORNER_COUNT; first += LANES) {
        lanes3 local = load_points(&local_corners, first);
        lanes3 at = lanes3_add_scaled(lanes3_all(die->centre), lanes3_all(die->axes[0]), local.x);
        at = lanes3_add_scaled(at, lanes3_all(die->axes[1]), local.y);
        store_points(&query->corners, first,
                     lanes3_add_scaled(at, lanes3_all(die->axes[2]), local.z));
    }
}

void LANES_NAME(static_mesh_blocks_touch)(const static_mesh_block *blocks, const slice_index *index,
                                          const bounds *box, manifold *contacts)
{
    touch_query query;
    begin_query(&query, box, contacts);
    if (!index) {
        touch_blocks(&query, &blocks, 1);
        return;
    }
    const static_mesh_block *listed[2 * INDEX_WORD_BITS];
    uint32_t count = 0;
    uint64_t *sets[INDEX_SIDES];
    slice_index_sets(index, box->min, box->max, sets);
    for (uint32_t word = 0; word < index->word_count; word++, blocks += INDEX_WORD_BITS) {
        for (uint64_t left = slice_index_shared(sets, word); left; left &= left - 1)
            listed[count++] = &blocks[__builtin_ctzll(left)];
        if (count > INDEX_WORD_BITS) {
            touch_blocks(&query, listed, count);
            count = 0;
        }
    }
    touch_blocks(&query, listed, count);
}
