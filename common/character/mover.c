#include "common/character/mover.h"

#include <assert.h>

/* A slope of exactly the limit is walkable, and at a limit of 0 so are the seams of a floor. */
#define WALKABLE_SLACK 6e-4f
#define GRADE_SLACK 0.035f

#define BEHIND_PLANE_M 0.0005f
#define NEARLY_CLEAR_M (0.25f * CLEARANCE_M)

slope_limit slope_limit_of(const character_config *config)
{
    sin_cos slope = trig_degrees(config->max_slope_degrees);
    return (slope_limit){config->max_slope_degrees, slope.cos - WALKABLE_SLACK,
                         slope.sin / slope.cos + GRADE_SLACK};
}

/* The clip plane that frees a capsule which is `depth` into a surface after `move`. On a slope a
 * move across also goes up or down, which turns and scales the plane. */
static bool plane_from(v3 normal, float depth, v3 move, v3 slope, clip_plane *plane)
{
    if (slope.y > 0) {
        normal = flat(v3_add_scaled(normal, slope, -normal.y / slope.y));
        move.y = 0;
    }
    float length = v3_length(normal);
    if (length < 1e-3f)
        return false;
    normal = v3_scale(normal, 1 / length);
    *plane = (clip_plane){normal, v3_dot(normal, move) + depth / length + CLEARANCE_M};
    return true;
}

static bool touches_face(const capsule_touch *touch)
{
    const triangle *t = &touch->shape;
    v3 normal = v3_unit_or(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), (v3){0});
    return abs_f(v3_dot(normal, touch->normal)) > 0.9999f;
}

/* The plane at the end of a move ignores seams in a flat wall. But round a corner it cuts off the
 * start, and then the plane from the start is the one that stops a capsule squeezing through. */
static capsule_touch blocking_plane(const mover *m, v3 move, const capsule_touch *end)
{
    float start_depth = end->depth + v3_dot(end->normal, move);
    if (start_depth < -NEARLY_CLEAR_M || (start_depth < BEHIND_PLANE_M && touches_face(end)))
        return *end;
    capsule body = mover_body(m, m->feet);
    capsule_touch start = capsule_against(&body, &end->shape);
    bool seam = start_depth < BEHIND_PLANE_M && v3_dot(start.normal, end->normal) < 0.998f;
    start.depth -= v3_dot(start.normal, move);
    return seam ? *end : start;
}

/* A plane only approximates a surface, and may wrongly rule out where the walker stands. So they
 * are pushed back from it no faster than lets the move still go forward. */
static float retreat_allowed(v3 normal, v3 move)
{
    float into = -v3_dot(normal, move);
    return into > NEARLY_CLEAR_M ? 0.5f * into * (1 - into * into / v3_dot(move, move)) : 0;
}

bool mover_add_plane(const mover *m, v3 move, const capsule_touch *touch, v3 slope,
                     clip_planes *planes)
{
    assert(planes->count <= CLIP_PLANES_MAX);
    capsule_touch blocking = blocking_plane(m, move, touch);
    clip_plane plane;
    if (planes->count == CLIP_PLANES_MAX ||
        !plane_from(blocking.normal, blocking.depth, move, slope, &plane))
        return false;
    /* A capsule that only touches is not pushed back, or it would shake. */
    if (plane.least < 1.5f * CLEARANCE_M)
        plane.least = min_f(plane.least, 0);
    else if (m->grounded && v3_dot(plane.normal, move) < NEARLY_CLEAR_M)
        plane.least = min_f(plane.least, retreat_allowed(plane.normal, flat(move)));

    /* The plane must still rule out this move, or the same one would be tried again. */
    plane.least = max_f(plane.least, v3_dot(plane.normal, move) + CLEARANCE_M / 2);
    planes->items[planes->count++] = plane;
    return true;
}
