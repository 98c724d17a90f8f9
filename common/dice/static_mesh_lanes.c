/* A die against triangles, with no need to know their neighbours or their winding.
 *
 * Where a mesh is concave the die lies in front of every plane, and only its corners can touch,
 * along the face's normal: so a seam makes no contact at all. A plane that cuts through the die
 * is the sign of a ridge, and only that triangle takes the separating-axis test. */
#include "common/dice/static_mesh_block.h"
#include "common/math/lanes.h"

#define CUT_DEPTH 0.012f
/* A die lying across a ridge rests deeper than that, so that the ridge stays in sight. */
#define RIDGE_GIVE 0.016f
/* A corner this far past an edge still stands on the triangle, which bridges cracks. */
#define SEAM_WIDTH 0.02f
/* A die rides over steps this low, as its rounded edges would. */
#define RIDE_HEIGHT 0.05f
#define EDGE_HANDICAP 0.01f

enum { CORNER_COUNT = 8 };

static const block_points local_corners = {
    {-1, 1, -1, 1, -1, 1, -1, 1}, {-1, -1, 1, 1, -1, -1, 1, 1}, {-1, -1, -1, -1, 1, 1, 1, 1}};

typedef struct {
    const static_mesh_tree *tree;
    manifold *contacts;
    lanes3 low, high;
    float corner_range;
    block_points corners;
} touch_query;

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

LANES_INLINE v3 lane_of(lanes3 v, uint32_t lane)
{
    return (v3){v.x[lane], v.y[lane], v.z[lane]};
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

LANES_INLINE lanes_mask overlapping(const touch_query *query, const block_bounds *boxes,
                                    uint32_t first)
{
    lanes3 min = load_points(&boxes->min, first), max = load_points(&boxes->max, first);
    return (min.x <= query->high.x) & (min.y <= query->high.y) & (min.z <= query->high.z) &
           (max.x >= query->low.x) & (max.y >= query->low.y) & (max.z >= query->low.z);
}

LANES_INLINE lanes height_over(const block_planes *planes, uint32_t first, lanes3 point)
{
    return lanes3_dot(load_points(&planes->normal, first), point) -
           lanes_load(planes->offset + first);
}

LANES_INLINE lanes3 to_local(const die_frame *die, lanes3 v)
{
    return (lanes3){lanes3_dot(lanes3_all(die->axes[0]), v),
                    lanes3_dot(lanes3_all(die->axes[1]), v),
                    lanes3_dot(lanes3_all(die->axes[2]), v)};
}

LANES_INLINE lanes extent_along(lanes3 local)
{
    return lanes_abs(local.x) + lanes_abs(local.y) + lanes_abs(local.z);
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
                     lanes_max(behind, ahead) - extent_along(axis)};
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

typedef struct {
    uint32_t lanes_met;
    lanes3 corners[3], normal;
} ridge_contacts;

static void find_ridges(const manifold *contacts, const static_mesh_block *block, uint32_t first,
                        const parting *face, lanes_mask cutting, ridge_contacts *ridges)
{
    lanes3 centre = lanes3_all(contacts->die.centre);
    for (int i = 0; i < 3; i++)
        ridges->corners[i] =
            to_local(&contacts->die, lanes3_sub(load_points(&block->corners[i], first), centre));
    parting best = part_from(ridges->corners, *face, cutting, contacts->reach);
    ridges->normal = best.normal;
    ridges->lanes_met = lanes_bits(cutting & (best.gap < contacts->reach));
}

static void add_ridge(manifold *contacts, const ridge_contacts *ridges, uint32_t lane)
{
    const v3 corners[] = {lane_of(ridges->corners[0], lane), lane_of(ridges->corners[1], lane),
                          lane_of(ridges->corners[2], lane)};
    manifold_add_polygon(contacts, corners, 3, lane_of(ridges->normal, lane), RIDGE_GIVE);
}

/* A bit for each of the die's corners that could touch something within `box`. */
LANES_INLINE uint32_t corners_near(const touch_query *query, const bounds *box)
{
    lanes3 low = lanes3_all(box->min), high = lanes3_all(box->max);
    uint32_t near = 0;
    for (uint32_t first = 0; first < CORNER_COUNT; first += LANES) {
        lanes3 at = load_points(&query->corners, first);
        lanes3 under = lanes3_sub(low, at), over = lanes3_sub(at, high);
        lanes outside = lanes_max(lanes_max(under.x, over.x), lanes_max(under.y, over.y));
        outside = lanes_max(outside, lanes_max(under.z, over.z));
        near |= lanes_bits(outside < query->corner_range) << first;
    }
    return near;
}

/* For each triangle, a bit for each of those corners that is over it and within reach. */
LANES_INLINE lanes_mask find_corners(const touch_query *query, const static_mesh_block *block,
                                     uint32_t first, lanes side, uint32_t candidates)
{
    lanes_mask found = {0};
    for (; candidates; candidates &= candidates - 1) {
        uint32_t i = (uint32_t)__builtin_ctz(candidates);
        lanes3 corner = lanes3_all(block_get(&query->corners, i));
        lanes gap = height_over(&block->face, first, corner) * side;
        lanes outside = lanes_max(lanes_max(height_over(&block->sides[0], first, corner),
                                            height_over(&block->sides[1], first, corner)),
                                  height_over(&block->sides[2], first, corner));
        found |= (gap < query->contacts->reach) & (outside < SEAM_WIDTH) & (1 << i);
    }
    return found;
}

static void add_corner(const touch_query *query, const static_mesh_block *block, uint32_t slot,
                       float side, uint32_t corner)
{
    v3 normal = block_get(&block->face.normal, slot), at = block_get(&query->corners, corner);
    float height = v3_dot(normal, at) - block->face.offset[slot];
    /* The seam's width would carry a needle's point far beyond its end. */
    v3 foot = v3_add_scaled(at, normal, -height);
    bounds box = {block_get(&block->box.min, slot), block_get(&block->box.max, slot)};
    if (!bounds_overlap(bounds_grow(box, SEAM_WIDTH), (bounds){foot, foot}))
        return;
    manifold_point point = {v3_sub(at, query->contacts->die.centre), v3_scale(normal, side),
                            height * side, manifold_cell(block_get(&local_corners, corner))};
    manifold_add(query->contacts, &point);
}

LANES_INLINE void touch_lanes(const touch_query *query, const static_mesh_block *block,
                              uint32_t first, uint32_t candidates)
{
    manifold *contacts = query->contacts;
    lanes height = height_over(&block->face, first, lanes3_all(contacts->die.centre));
    lanes side = sign_of(height);
    lanes3 normal = to_local(&contacts->die, load_points(&block->face.normal, first));
    lanes gap = lanes_abs(height) - extent_along(normal);
    lanes_mask near = overlapping(query, &block->box, first) & (gap < contacts->reach);
    if (!lanes_bits(near))
        return;

    lanes_mask cutting = near & (gap < -CUT_DEPTH);
    lanes_mask corners = near & ~cutting & find_corners(query, block, first, side, candidates);
    ridge_contacts ridges;
    ridges.lanes_met = 0;
    if (lanes_bits(cutting))
        find_ridges(contacts, block, first, &(parting){lanes3_scale(normal, side), gap}, cutting,
                    &ridges);

    for (uint32_t met = lanes_bits(corners != 0) | ridges.lanes_met; met; met &= met - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(met);
        if (ridges.lanes_met >> lane & 1)
            add_ridge(contacts, &ridges, lane);
        for (uint32_t left = (uint32_t)corners[lane]; left; left &= left - 1)
            add_corner(query, block, first + lane, side[lane], (uint32_t)__builtin_ctz(left));
    }
}

static void touch_block(const touch_query *query, const static_mesh_block *block)
{
    uint32_t candidates = corners_near(query, &block->whole);
    for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES)
        touch_lanes(query, block, first, candidates);
}

static void touch_node(const touch_query *query, uint32_t level, uint32_t node)
{
    uint32_t children = 0;
    for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES)
        children |= lanes_bits(overlapping(query, &query->tree->levels[level][node], first))
                    << first;
    for (; children; children &= children - 1) {
        uint32_t child = node * BLOCK_WIDTH + (uint32_t)__builtin_ctz(children);
        if (level > 0)
            touch_node(query, level - 1, child);
        else
            touch_block(query, &query->tree->blocks[child]);
    }
}

LANES_INLINE void place_corners(const die_frame *die, block_points *corners)
{
    for (uint32_t first = 0; first < CORNER_COUNT; first += LANES) {
        lanes3 local = load_points(&local_corners, first), at = lanes3_all(die->centre);
        at = lanes3_add(at, lanes3_scale(lanes3_all(die->axes[0]), local.x));
        at = lanes3_add(at, lanes3_scale(lanes3_all(die->axes[1]), local.y));
        at = lanes3_add(at, lanes3_scale(lanes3_all(die->axes[2]), local.z));
        store_points(corners, first, at);
    }
}

void LANES_NAME(static_mesh_tree_touch)(const static_mesh_tree *tree, const bounds *box,
                                        manifold *contacts)
{
    touch_query query = {tree, contacts, lanes3_all(box->min), lanes3_all(box->max),
                         contacts->reach + 2 * SEAM_WIDTH};
    place_corners(&contacts->die, &query.corners);
    if (tree->level_count > 0)
        touch_node(&query, tree->level_count - 1, 0);
    else
        touch_block(&query, tree->blocks);
}
