/* Seidel's method: if the best move so far breaks the next plane, then the best move lies on that
 * plane, which leaves the same problem with one dimension fewer. */
#include "common/character/clip_planes.h"

#define ROUNDING_M 2e-6f
#define TOUCHING_M 0.001f

static float shortfall(const clip_plane *plane, v3 move)
{
    return plane->least - v3_dot(plane->normal, move);
}

/* Goes along the unit vector `way` to the plane. False if that is parallel to it. */
static bool reach(const clip_plane *plane, v3 way, v3 *move)
{
    float rate = v3_dot(plane->normal, way);
    if (abs_f(rate) < 1e-5f)
        return false;
    *move = v3_add_scaled(*move, way, shortfall(plane, *move) / rate);
    return true;
}

/* `move` comes in as the nearest point of the whole line, or plane. */
static bool nearest_on_line(const clip_plane *earlier, uint32_t count, v3 line, v3 *move)
{
    for (uint32_t i = 0; i < count; i++)
        if (shortfall(&earlier[i], *move) > ROUNDING_M && !reach(&earlier[i], line, move))
            return false;
    return true;
}

static bool nearest_on_plane(const clip_plane *earlier, uint32_t count, v3 normal, v3 *move)
{
    v3 nearest = *move;
    for (uint32_t i = 0; i < count; i++) {
        if (shortfall(&earlier[i], *move) <= ROUNDING_M)
            continue;
        v3 line = v3_unit_or(v3_cross(normal, earlier[i].normal), (v3){0});
        *move = nearest;
        if (!reach(&earlier[i], v3_cross(line, normal), move) ||
            !nearest_on_line(earlier, i, line, move))
            return false;
    }
    return true;
}

v3 clip_move(const clip_planes *planes, v3 wanted)
{
    v3 move = wanted;
    for (uint32_t i = 0; i < planes->count; i++) {
        const clip_plane *plane = &planes->items[i];
        if (shortfall(plane, move) <= 0)
            continue;
        move = v3_add_scaled(wanted, plane->normal, shortfall(plane, wanted));
        if (!nearest_on_plane(planes->items, i, plane->normal, &move))
            return (v3){0};
    }
    /* Planes that nearly face each other can meet far away. */
    return v3_length(move) <= v3_length(wanted) + TOUCHING_M ? move : (v3){0};
}

v3 clip_velocity(const clip_planes *planes, v3 move, float seconds, v3 velocity)
{
    clip_planes touched;
    touched.count = 0;
    for (uint32_t i = 0; i < planes->count; i++) {
        const clip_plane *plane = &planes->items[i];
        if (shortfall(plane, move) > -TOUCHING_M)
            touched.items[touched.count++] =
                (clip_plane){plane->normal, plane->yields ? plane->least : 0};
    }
    return v3_scale(clip_move(&touched, v3_scale(velocity, seconds)), 1 / seconds);
}
