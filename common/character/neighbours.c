/* Players are firm but for a thin soft skin. Whoever walks into it pushes the other away. A push is
 * added to the move that the player asks for, so it never forces anyone into a wall. */
#include "common/character/mover.h"

#define SKIN_RADII 0.08f
#define PUSH_MAX_MPS 1.5f
#define APART_M 0.001f

typedef struct {
    v3 away;
    float overlap_m;
} separation;

static separation separation_of(const character_config *config, v3 offset)
{
    float width = 2 * config->radius_m;
    float above = max_f(abs_f(offset.y) - (config->height_m - width), 0);
    float distance = v3_length(flat(offset));
    if (above >= width || distance == 0)
        return (separation){{0}, -COLUMN_OPEN};
    return (separation){v3_scale(flat(offset), -1 / distance),
                        sqrtf(width * width - above * above) - distance};
}

static v3 offset_now(const mover *m, v3 offset)
{
    return v3_sub(offset, v3_sub(m->feet, m->start));
}

v3 neighbours_push(const mover *m, const character_neighbours *neighbours, v3 wish)
{
    float skin_m = SKIN_RADII * m->config->radius_m;
    v3 push = {0};
    for (uint32_t i = 0; i < neighbours->count; i++) {
        separation apart = separation_of(m->config, neighbours->offsets[i]);
        if (v3_dot(wish, apart.away) < 0)
            apart.overlap_m -= skin_m;
        if (apart.overlap_m > APART_M)
            push = v3_add_scaled(push, apart.away, 0.6f * apart.overlap_m);
    }
    /* Weaker than walking, so that nobody can be held in place by pushes. */
    float most_m = clamp_f(0.4f * m->config->walk_speed_mps, 0.1f, PUSH_MAX_MPS) * TICK_S;
    float length = v3_length(push);
    return length > most_m ? v3_scale(push, most_m / length) : push;
}

bool neighbours_block(const mover *m, v3 move, clip_planes *planes)
{
    float skin_m = SKIN_RADII * m->config->radius_m;
    for (uint32_t i = 0; i < m->blockers->count && planes->count < CLIP_PLANES_MAX; i++) {
        v3 offset = offset_now(m, m->blockers->offsets[i]);
        float after_m = separation_of(m->config, v3_sub(offset, move)).overlap_m;
        if (after_m <= skin_m + CLEARANCE_M)
            continue;
        separation apart = separation_of(m->config, offset);
        float least = min_f(apart.overlap_m - skin_m, 0);
        if (v3_dot(apart.away, move) < least - CLEARANCE_M) {
            planes->items[planes->count++] = (clip_plane){apart.away, least, .yields = true};
            return true;
        }
    }
    return false;
}

bool neighbours_overlap(const mover *m, const character_neighbours *neighbours)
{
    for (uint32_t i = 0; i < neighbours->count; i++)
        if (separation_of(m->config, offset_now(m, neighbours->offsets[i])).overlap_m > 0)
            return true;
    return false;
}
