#include "common/dice/manifold.h"

#include <stddef.h>

#define SAME_DIRECTION 0.98f /* the cosine of 11° */
#define OUTER_PREFERENCE 0.01f

/* Each of the four cuts adds a corner, and rounding can make a sliver concave. */
enum { CLIPPED_MAX = 16 };

/* Of two points about as deep, the one further out steadies the die more. */
static float standing(const manifold_point *point)
{
    return OUTER_PREFERENCE * v3_dot(point->arm, point->arm) - point->gap;
}

void manifold_contest(manifold *contacts, const manifold_point *point)
{
    manifold_point *rival = NULL;
    for (uint32_t i = 0; i < contacts->count && !rival; i++)
        if (contacts->points[i].cell == point->cell &&
            v3_dot(contacts->points[i].normal, point->normal) > SAME_DIRECTION)
            rival = &contacts->points[i];

    if (!rival && contacts->count < MANIFOLD_POINTS_MAX) {
        contacts->points[contacts->count++] = *point;
        return;
    }
    if (!rival) {
        rival = contacts->points;
        for (uint32_t i = 1; i < contacts->count; i++)
            if (standing(&contacts->points[i]) < standing(rival))
                rival = &contacts->points[i];
    }
    if (standing(point) > standing(rival))
        *rival = *point;
}

/* Cycles the components so that `axis` comes last. */
static v3 with_last(v3 v, uint32_t axis)
{
    return axis == 0 ? (v3){v.y, v.z, v.x} : axis == 1 ? (v3){v.z, v.x, v.y} : v;
}

/* Cuts away x > 1, and turns the rest a quarter about z for the next cut. */
static uint32_t cut_and_turn(const v3 *from, uint32_t count, v3 *to)
{
    uint32_t kept = 0;
    for (uint32_t i = 0, last = count - 1; i < count && kept + 2 <= CLIPPED_MAX; last = i++) {
        v3 a = from[last], b = from[i];
        if ((a.x > 1) != (b.x > 1)) {
            v3 crossing = v3_lerp(a, b, (1 - a.x) / (b.x - a.x));
            to[kept++] = (v3){crossing.y, -1, crossing.z};
        }
        if (!(b.x > 1))
            to[kept++] = (v3){b.y, -b.x, b.z};
    }
    return kept;
}

void manifold_add_polygon(manifold *contacts, const v3 *corners, uint32_t count, v3 normal,
                          float give)
{
    uint32_t axis = die_major_axis(normal);
    v3 toward = with_last(normal, axis);
    float face = toward.z > 0 ? -1.0f : 1.0f;

    /* Slide each corner along the normal onto that face's plane, keeping the distance as z. */
    v3 shadow[CLIPPED_MAX], spare[CLIPPED_MAX];
    float per_height = 1 / toward.z;
    bool overhangs = false;
    for (uint32_t i = 0; i < count; i++) {
        v3 corner = with_last(corners[i], axis);
        float gap = (face - corner.z) * per_height;
        shadow[i] = (v3){corner.x + toward.x * gap, corner.y + toward.y * gap, gap};
        overhangs |= max_f(abs_f(shadow[i].x), abs_f(shadow[i].y)) > 1;
    }
    for (int half = 0; half < 2 && overhangs; half++)
        count = cut_and_turn(spare, cut_and_turn(shadow, count, spare), shadow);

    manifold_point point = {.normal = die_from_local(&contacts->die, normal)};
    for (uint32_t i = 0; i < count; i++) {
        /* What lies beyond the middle of the die belongs to its far side. */
        if (shadow[i].z >= contacts->reach || shadow[i].z < -DIE_CORNER_RADIUS)
            continue;
        v3 local = with_last((v3){shadow[i].x, shadow[i].y, face}, (4 - axis) % 3);
        point.arm = die_from_local(&contacts->die, local);
        point.gap = shadow[i].z + (die_extent(local) > 2.999f ? 0 : give);
        point.cell = manifold_cell(local);
        manifold_add(contacts, point);
    }
}
