/* Players are firm but for a thin soft skin. Whoever walks into it pushes the other away. A push is
 * added to the move that the player asks for, so it never forces anyone into a wall. */
#include "common/character/mover.h"
#include "common/math/lanes.h"

#define SKIN_RADII 0.08f
#define PUSH_MAX_MPS 1.5f
#define APART_M 0.001f

typedef struct {
    lanes3 away;
    lanes overlap_m;
} separation;

LANES_INLINE separation separation_of(const character_config *config, lanes3 offset)
{
    float width = 2 * config->radius_m;
    lanes zero = {0}, above = lanes_max(lanes_abs(offset.y) - (config->height_m - width), zero);
    lanes3 across = {offset.x, zero, offset.z};
    lanes distance = lanes3_length(across);
    lanes overlap_m = lanes_sqrt(width * width - above * above) - distance;
    lanes_mask beside = (above < width) & (distance != 0);
    return (separation){
        lanes3_select(beside, lanes3_scale(across, -1.0f / distance), (lanes3){zero, zero, zero}),
        lanes_select(beside, overlap_m, lanes_all(-COLUMN_OPEN))};
}

LANES_INLINE lanes3 offsets_from(const character_neighbours *neighbours, uint32_t first)
{
    return (lanes3){lanes_load(neighbours->x + first), lanes_load(neighbours->y + first),
                    lanes_load(neighbours->z + first)};
}

LANES_INLINE lanes3 offsets_now(const mover *m, const character_neighbours *neighbours,
                                uint32_t first)
{
    return lanes3_sub(offsets_from(neighbours, first), lanes3_all(v3_sub(m->feet, m->start)));
}

/* Leaves out the lanes past the last neighbour. */
LANES_INLINE uint32_t those_in(const character_neighbours *neighbours, uint32_t first,
                               lanes_mask mask)
{
    return lanes_bits(mask) & ((1u << neighbours->count) - 1) >> first;
}

v3 LANES_NAME(neighbours_push)(const mover *m, const character_neighbours *neighbours, v3 wish)
{
    float skin_m = SKIN_RADII * m->config->radius_m;
    v3 push = {0};
    for (uint32_t first = 0; first < neighbours->count; first += LANES) {
        separation apart = separation_of(m->config, offsets_from(neighbours, first));
        lanes overlap_m = lanes_select(lanes3_dot(lanes3_all(wish), apart.away) < 0,
                                       apart.overlap_m - skin_m, apart.overlap_m);
        lanes3 each = lanes3_scale(apart.away, 0.6f * overlap_m);
        for (uint32_t left = those_in(neighbours, first, overlap_m > APART_M); left;
             left &= left - 1)
            push = v3_add(push, lanes3_get(&each, (uint32_t)__builtin_ctz(left)));
    }
    /* Weaker than walking, so that nobody can be held in place by pushes. */
    float most_m = clamp_f(0.4f * m->config->walk_speed_mps, 0.1f, PUSH_MAX_MPS) * TICK_S;
    float length = v3_length(push);
    return length > most_m ? v3_scale(push, most_m / length) : push;
}

bool LANES_NAME(neighbours_block)(const mover *m, v3 move, clip_planes *planes)
{
    float skin_m = SKIN_RADII * m->config->radius_m;
    for (uint32_t first = 0; first < m->blockers->count && planes->count < CLIP_PLANES_MAX;
         first += LANES) {
        lanes3 offset = offsets_now(m, m->blockers, first);
        lanes after_m = separation_of(m->config, lanes3_sub(offset, lanes3_all(move))).overlap_m;
        separation apart = separation_of(m->config, offset);
        lanes least = lanes_min(apart.overlap_m - skin_m, (lanes){0});
        lanes_mask closing = lanes3_dot(apart.away, lanes3_all(move)) < least - CLEARANCE_M;
        uint32_t blocking =
            those_in(m->blockers, first, closing & (after_m > skin_m + CLEARANCE_M));
        if (blocking) {
            uint32_t lane = (uint32_t)__builtin_ctz(blocking);
            planes->items[planes->count++] =
                (clip_plane){lanes3_get(&apart.away, lane), least[lane], .yields = true};
            return true;
        }
    }
    return false;
}

bool LANES_NAME(neighbours_overlap)(const mover *m, const character_neighbours *neighbours)
{
    for (uint32_t first = 0; first < neighbours->count; first += LANES) {
        separation apart = separation_of(m->config, offsets_now(m, neighbours, first));
        if (those_in(neighbours, first, apart.overlap_m > 0))
            return true;
    }
    return false;
}
