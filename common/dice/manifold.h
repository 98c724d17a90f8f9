/* The few points at which one die touches, or may soon touch, the mesh or another die. */
#pragma once

#include "common/dice/body.h"
#include "common/math/simd.h"

enum { MANIFOLD_POINTS_MAX = 20, MANIFOLD_CELL_LIMIT = 64 };

typedef struct {
    v3 arm;    /* from the die's centre to the point on its surface */
    v3 normal; /* unit, toward the die */
    float gap; /* negative when they overlap */
    uint32_t cell;
} manifold_point;

typedef struct {
    die_frame die;
    float reach; /* wider gaps cannot close in this step */
    uint32_t count;
    uint64_t cells_seen; /* a bit for each */
    manifold_point points[MANIFOLD_POINTS_MAX];
} manifold;

static inline uint32_t manifold_band(float local)
{
    return (uint32_t)((local > -0.6f) + (local > 0) + (local > 0.6f));
}

/* Each face is four cells by four. They meet in its middle, so that even a narrow support holds a
 * die at several points. */
static inline uint32_t manifold_cell(v3 local)
{
    return manifold_band(local.x) + 4 * manifold_band(local.y) + 16 * manifold_band(local.z);
}

static inline void manifold_begin(manifold *contacts, die_frame die, float reach)
{
    contacts->die = die;
    contacts->reach = reach;
    contacts->count = 0;
    contacts->cells_seen = 0;
}

/* The box round the die and its reach. */
static inline bounds manifold_bounds(const manifold *contacts)
{
    const v3 *axes = contacts->die.axes;
    v3 centre = contacts->die.centre;
    v3 half = {die_extent((v3){axes[0].x, axes[1].x, axes[2].x}),
               die_extent((v3){axes[0].y, axes[1].y, axes[2].y}),
               die_extent((v3){axes[0].z, axes[1].z, axes[2].z})};
    return bounds_grow((bounds){v3_sub(centre, half), v3_add(centre, half)}, contacts->reach);
}

/* The rest of manifold_add, for a point that may have to displace another. */
void manifold_contest(manifold *contacts, const manifold_point *point);

/* Keeps the deepest point in each cell for each direction, however fine the mesh is. */
static inline void manifold_add(manifold *contacts, manifold_point point)
{
    uint64_t cell = (uint64_t)1 << point.cell;
    if (contacts->cells_seen & cell || contacts->count == MANIFOLD_POINTS_MAX)
        manifold_contest(contacts, &point);
    else
        contacts->points[contacts->count++] = point;
    contacts->cells_seen |= cell;
}

/* Adds the part of a triangle or quadrilateral that the die would meet, going against `normal`.
 * Both are in the die's own axes. Points other than the die's corners may sink by `give`. */
void manifold_add_polygon(manifold *contacts, const v3 *corners, uint32_t count, v3 normal,
                          float give);

SIMD_DECLARE(void, manifold_add_die, (manifold * contacts, const die_frame *other));
