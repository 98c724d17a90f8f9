#include "common/character/mover.h"

enum { PUSHES_MAX = 16, RINGS = 32, RING_PLACES = 16, STOREYS_MAX = 256 };

#define SETTLE_M 0.005f

/* Lifts `feet` onto any walkable ground that cuts the lower half of the capsule. */
static bool fits_standing(const mover *m, v3 *feet, bool needs_ground)
{
    float height = m->config->height_m;
    column found = mover_column(m, *feet, feet->y - height, feet->y + height / 2);
    float feet_y = max_f(found.ground_y, feet->y);
    if (!has_room(&found, feet_y) || (needs_ground && !has_ground(&found)) ||
        (feet_y > feet->y && found.normal.y < m->walkable_y))
        return false;
    feet->y = feet_y;
    return true;
}

static bool push_clear(const mover *m, v3 *feet)
{
    for (int i = 0; i < PUSHES_MAX; i++) {
        capsule_touch touch;
        if (!mover_deepest(m, *feet, -COLUMN_OPEN, &touch) || touch.depth < CLEARANCE_M)
            return true;
        *feet = v3_add_scaled(*feet, touch.normal, touch.depth + CLEARANCE_M);
    }
    return false;
}

/* Widening rings; without need of ground, also straight up. */
static bool search_around(mover *m, float reach_m, bool needs_ground)
{
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int i = needs_ground ? 0 : -1; i < RING_PLACES; i++) {
            v3 direction = i < 0 ? (v3){0, 1, 0}
                                 : heading_direction((uint16_t)(i * (HEADING_STEPS / RING_PLACES)));
            v3 feet = v3_add_scaled(m->feet, direction, reach_m * (float)ring / RINGS);
            if (fits_standing(m, &feet, needs_ground) &&
                !(needs_ground && solid_is_wall(m, feet))) {
                m->feet = feet;
                return true;
            }
        }
    }
    return false;
}

static void free_capsule(mover *m)
{
    capsule_touch touch;
    v3 feet = m->feet;
    bool overlaps = mover_deepest(m, feet, -COLUMN_OPEN, &touch) && touch.depth > CLEARANCE_M;
    if (overlaps && !fits_standing(m, &feet, false) && !push_clear(m, &feet)) {
        float reach_m = max_f(16 * m->config->radius_m, 3);
        if (!search_around(m, reach_m, true))
            search_around(m, reach_m, false);
    } else if (!solid_is_wall(m, feet) ||
               !search_around(m, WALL_THICKNESS_MAX_M / 2 + 1.5f * m->config->radius_m, true)) {
        m->feet = feet;
    }
}

void placement_settle(mover *m)
{
    free_capsule(m);
    solid_leave_block(m, &m->feet);
    column found = mover_column(m, m->feet, m->feet.y - SETTLE_M, m->feet.y + SETTLE_M);
    m->grounded = found.ground_y >= m->feet.y - SETTLE_M && has_room(&found, found.ground_y) &&
                  support_lands_on(m, &found, &m->tread_y);
    if (m->grounded)
        m->feet.y = found.ground_y;
}

bool character_find_footing(const character_config *config, const collide_scene *scene, v3 near,
                            float reach_m, v3 *feet)
{
    mover m = mover_for(config, scene, slope_limit_of(config), NULL, near);
    float nearest_y = COLUMN_OPEN, from_y = reach_m;
    for (int i = 0; i < STOREYS_MAX && from_y >= -reach_m && nearest_y > 0; i++) {
        column_query query = {mover_body(&m, (v3){0, from_y, 0}), -reach_m, from_y, m.walkable_y,
                              COLUMN_OPEN};
        column found;
        capsule_column(scene, NULL, &query, &found);
        float ground_y = found.ground_y;
        if (ground_y == -COLUMN_OPEN)
            break;
        capsule_touch touch;
        bool fits = !mover_deepest(&m, (v3){0, ground_y, 0}, -COLUMN_OPEN, &touch) ||
                    touch.depth < HEIGHT_SLACK_M;
        if (fits && abs_f(ground_y) < nearest_y)
            nearest_y = ground_y;
        else if (fits)
            break;
        from_y = ground_y - (fits ? config->height_m : config->radius_m / 4);
    }
    if (nearest_y == COLUMN_OPEN)
        return false;
    *feet = at_height(near, near.y + nearest_y);
    return true;
}
