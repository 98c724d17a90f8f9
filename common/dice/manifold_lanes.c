/* A die against another: separating axes, and then one face clipped to the other. */
#include "common/dice/die_group.h"
#include "common/dice/manifold.h"

/* A face is the steadier axis, so an edge pair has to be this much better. */
#define EDGE_HANDICAP 0.02f

/* The last is spare, and has no direction. */
enum { FACE_AXES = 6, AXES = 16 };

typedef struct {
    float x[AXES], y[AXES], z[AXES];
} axis_list;

LANES_INLINE void put_axis(axis_list *axes, int at, v3 axis)
{
    axes->x[at] = axis.x;
    axes->y[at] = axis.y;
    axes->z[at] = axis.z;
}

/* Those across two edges are not yet unit. */
LANES_INLINE void list_axes(const die_frame *other, axis_list *axes)
{
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        v3 edge = other->axes[i];
        put_axis(axes, 2 * i, (v3){i == 0, i == 1, i == 2});
        put_axis(axes, 2 * i + 1, edge);
        put_axis(axes, FACE_AXES + 3 * i, (v3){0, -edge.z, edge.y});
        put_axis(axes, FACE_AXES + 3 * i + 1, (v3){edge.z, 0, -edge.x});
        put_axis(axes, FACE_AXES + 3 * i + 2, (v3){-edge.y, edge.x, 0});
    }
    put_axis(axes, AXES - 1, (v3){0});
}

/* Gives the axis with the widest gap, toward the die, unless that gap is out of reach. `other` is
 * in the die's own axes. */
static bool find_parting(const die_frame *other, float reach, v3 *normal)
{
    axis_list axes;
    float gaps[AXES];
    list_axes(other, &axes);
    for (uint32_t first = 0; first < AXES; first += LANES) {
        lanes3 axis = {lanes_load(axes.x + first), lanes_load(axes.y + first),
                       lanes_load(axes.z + first)};
        lanes_mask face = lanes_from_bits(((1u << FACE_AXES) - 1) >> first);
        lanes squared = lanes3_dot(axis, axis);
        axis = lanes3_select(face, axis, lanes3_scale(axis, 1.0f / lanes_sqrt(squared)));
        lanes along = lanes3_dot(axis, lanes3_all(other->centre));
        lanes gap =
            lanes_abs(along) - lanes_extent(axis) - lanes_extent(lanes_to_local(other, axis));
        gap = lanes_select(face, gap, gap - EDGE_HANDICAP);
        gap = lanes_select(squared > 1e-4f, gap, lanes_all(-INFINITY));
        if (lanes_bits(gap >= reach))
            return false;
        axis = lanes3_select(along > 0, (lanes3){-axis.x, -axis.y, -axis.z}, axis);
        lanes_store(axes.x + first, axis.x);
        lanes_store(axes.y + first, axis.y);
        lanes_store(axes.z + first, axis.z);
        lanes_store(gaps + first, gap);
    }
    uint32_t best = 0;
    float widest = gaps[0];
    for (uint32_t i = 1; i < AXES - 1; i++) {
        best = gaps[i] > widest ? i : best;
        widest = max_f(gaps[i], widest);
    }
    *normal = (v3){axes.x[best], axes.y[best], axes.z[best]};
    return true;
}

void LANES_NAME(manifold_add_die)(manifold *contacts, const die_frame *other)
{
    const die_frame *own = &contacts->die;
    die_frame seen = {die_to_local(own, v3_sub(other->centre, own->centre)),
                      {die_to_local(own, other->axes[0]), die_to_local(own, other->axes[1]),
                       die_to_local(own, other->axes[2])}};
    v3 normal;
    if (!find_parting(&seen, contacts->reach, &normal))
        return;

    uint32_t axis = die_major_axis(die_to_local(&seen, normal));
    v3 out = seen.axes[axis], u = seen.axes[(axis + 1) % 3], v = seen.axes[(axis + 2) % 3];
    v3 middle = v3_add_scaled(seen.centre, out, v3_dot(out, normal) > 0 ? 1.0f : -1.0f);
    v3 diagonal = v3_add(u, v), across = v3_sub(u, v);
    const v3 face[] = {v3_add(middle, diagonal), v3_add(middle, across), v3_sub(middle, diagonal),
                       v3_sub(middle, across)};
    manifold_add_polygon(contacts, face, 4, normal, 0);
}
