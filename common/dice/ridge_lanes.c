/* A die against a triangle whose plane cuts through it: the separating-axis test. */
#include "common/dice/block_lanes.h"

/* A die rides over steps this low, as its rounded edges would. */
#define RIDE_HEIGHT 0.05f
#define EDGE_HANDICAP 0.01f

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

void LANES_NAME(ridges_find)(const manifold *contacts, const static_mesh_block *block,
                             uint32_t cutting, block_ridges *ridges)
{
    const die_frame *die = &contacts->die;
    ridges->in_reach = 0;
    for (uint32_t first = 0; first < BLOCK_WIDTH; first += LANES) {
        lanes_mask wanted = lanes_from_bits(cutting >> first);
        if (!lanes_bits(wanted))
            continue;
        lanes3 corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = lanes_to_local(
                die, lanes3_sub(load_points(&block->corners[i], first), lanes3_all(die->centre)));
            store_points(&ridges->corners[i], first, corners[i]);
        }
        parting best = part_from(corners, part_by_face(die, block, first), wanted, contacts->reach);
        store_points(&ridges->normal, first, best.normal);
        ridges->in_reach |= lanes_bits(wanted & (best.gap < contacts->reach)) << first;
    }
}

void LANES_NAME(ridges_add)(manifold *contacts, const block_ridges *ridges, uint32_t slot)
{
    const v3 corners[] = {block_get(&ridges->corners[0], slot),
                          block_get(&ridges->corners[1], slot),
                          block_get(&ridges->corners[2], slot)};
    manifold_add_polygon(contacts, corners, 3, block_get(&ridges->normal, slot), RIDGE_GIVE);
}
