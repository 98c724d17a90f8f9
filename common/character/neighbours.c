/* Players are firm but for a thin soft skin. Whoever walks into it pushes the other away. A push is
 * only a wish to move, so the level has the last word. */
#include "common/character/mover.h"

#define SKIN_RADII 0.08f
#define PUSH_MAX_MPS 1.5f
#define APART_M 0.001f

typedef struct {
    v3 away;
    float overlap_m;
} meeting;

static meeting meet(const character_config *config, v3 offset)
{
    float width = 2 * config->radius_m;
    float above = max_f(abs_f(offset.y) - (config->height_m - width), 0);
    float distance = v3_length(flat(offset));
    if (above >= width || distance == 0)
        return (meeting){{0}, -COLUMN_OPEN};
    return (meeting){v3_scale(flat(offset), -1 / distance),
                     sqrtf(width * width - above * above) - distance};
}

static v3 offset_now(const mover *m, v3 offset)
{
    return v3_sub(offset, v3_sub(m->feet, m->start));
}

v3 company_push(const mover *m, const character_company *company, v3 wish)
{
    float skin_m = SKIN_RADII * m->config->radius_m;
    v3 push = {0};
    for (uint32_t i = 0; i < company->count; i++) {
        meeting met = meet(m->config, company->offsets[i]);
        if (v3_dot(wish, met.away) < 0)
            met.overlap_m -= skin_m;
        if (met.overlap_m > APART_M)
            push = v3_add_scaled(push, met.away, 0.6f * met.overlap_m);
    }
    /* Weaker than walking, so that nobody can be held in place by pushes. */
    float most_m = clamp_f(0.4f * m->config->walk_speed_mps, 0.1f, PUSH_MAX_MPS) * TICK_S;
    float length = v3_length(push);
    return length > most_m ? v3_scale(push, most_m / length) : push;
}

bool company_blocks(const mover *m, v3 move, limits *planes)
{
    float skin_m = SKIN_RADII * m->config->radius_m;
    for (uint32_t i = 0; i < m->blockers->count && planes->count < LIMITS_MAX; i++) {
        v3 offset = offset_now(m, m->blockers->offsets[i]);
        float after_m = meet(m->config, v3_sub(offset, move)).overlap_m;
        if (after_m <= skin_m + CLEARANCE_M)
            continue;
        meeting met = meet(m->config, offset);
        float least = min_f(met.overlap_m - skin_m, 0);
        if (v3_dot(met.away, move) < least - CLEARANCE_M) {
            planes->items[planes->count++] = (limit){met.away, least, .yields = true};
            return true;
        }
    }
    return false;
}

bool company_overlaps(const mover *m, const character_company *company)
{
    for (uint32_t i = 0; i < company->count; i++)
        if (meet(m->config, offset_now(m, company->offsets[i])).overlap_m > 0)
            return true;
    return false;
}
