/* A column is exact however far it reaches, so a free fall needs no substeps. Only what is left of
 * the fall after it meets a steep face is slid along that face, a stride at a time. */
#include "common/character/mover.h"

enum { SLIDES_MAX = 32 };

/* A ceiling within 60 degrees of level ends a jump; a steeper one turns it aside. */
#define CEILING_Y (-0.5f)

static void land(mover *m, float tread_y)
{
    m->grounded = true;
    m->velocity.y = 0;
    m->tread_y = tread_y;
}

/* The move nearest to `wanted` that ends clear, and the planes that shaped it. */
static v3 slide_along_faces(const mover *m, v3 wanted, clip_planes *planes)
{
    v3 move = wanted;
    planes->count = 0;
    for (int tries = 0; tries < CLIP_PLANES_MAX; tries++) {
        capsule_touch touch;
        if (!mover_deepest(m, v3_add(m->feet, move), -COLUMN_OPEN, &touch) || touch.depth <= 0)
            return move;
        if (wanted.y > 0 && touch.normal.y < CEILING_Y) {
            *planes = (clip_planes){1, {{.normal = {0, -1, 0}}}};
            return (v3){0};
        }
        if (!mover_add_plane(m, move, &touch, (v3){0}, planes))
            break;
        move = clip_move(planes, wanted);
    }
    *planes = (clip_planes){1, {{.normal = {0, wanted.y > 0 ? -1.0f : 1.0f, 0}}}};
    return (v3){0};
}

/* Two or three steep faces together can hold a capsule up as well as a floor does. */
static bool holds_up(const mover *m, const clip_planes *planes, v3 move)
{
    v3 slip = clip_velocity(planes, move, 1, (v3){0, -1, 0});
    return v3_dot(slip, slip) <= 1 - m->walkable_y * m->walkable_y;
}

/* Running into a slope must not turn into speed up it, so that part is taken off first. */
static void deflect(mover *m, const clip_planes *planes, v3 move)
{
    v3 before = m->velocity;
    for (uint32_t i = 0; i < planes->count; i++) {
        v3 out = v3_unit_or(flat(planes->items[i].normal), (v3){0});
        m->velocity = v3_add_scaled(m->velocity, out, -min_f(v3_dot(m->velocity, out), 0));
    }
    m->velocity = clip_velocity(planes, move, TICK_S, m->velocity);
    m->velocity.y = min_f(m->velocity.y, max_f(before.y, 0));
    gait_cap_speed(m);
}

static void slide_remainder(mover *m, float rise)
{
    for (int i = 0; i < SLIDES_MAX && rise != 0; i++) {
        float part = clamp_f(rise, -m->stride_m, m->stride_m);
        clip_planes planes;
        v3 move = slide_along_faces(m, (v3){0, part, 0}, &planes);
        m->feet = v3_add(m->feet, move);
        rise -= part;
        if (planes.count == 0)
            continue;
        if (part < 0 && holds_up(m, &planes, move))
            land(m, m->feet.y);
        else
            deflect(m, &planes, move);
        return;
    }
}

void fall_toward(mover *m, const column *here, float wanted_y)
{
    if (wanted_y > m->feet.y) {
        m->feet.y = clamp_f(here->ceiling_y, m->feet.y, wanted_y);
    } else if (has_room(here, m->feet.y)) {
        bool arrives = here->ground_y >= wanted_y && here->ground_y <= m->feet.y + HEIGHT_SLACK_M;
        m->feet.y = clamp_f(here->ground_y, wanted_y, m->feet.y);
        float tread_y;
        if (arrives && support_lands_on(m, here, &tread_y)) {
            m->feet.y = here->ground_y;
            land(m, tread_y);
            return;
        }
    }
    slide_remainder(m, wanted_y - m->feet.y);
}
