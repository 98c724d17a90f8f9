/* Closed forms for a triangle in each lane, against a shape on the y axis. */
#pragma once

#include "common/collide/kernels.h"
#include "common/math/lanes.h"

typedef struct {
    lanes3 a, b, c;
} triangles;

LANES_INLINE triangles triangles_load(triangle_batch batch, uint32_t first)
{
    float(*at)[3][BLOCK_TRIANGLES] = batch.blocks[first / BLOCK_TRIANGLES].at;
    uint32_t lane = first % BLOCK_TRIANGLES;
    return (triangles){
        {lanes_load(at[0][0] + lane), lanes_load(at[0][1] + lane), lanes_load(at[0][2] + lane)},
        {lanes_load(at[1][0] + lane), lanes_load(at[1][1] + lane), lanes_load(at[1][2] + lane)},
        {lanes_load(at[2][0] + lane), lanes_load(at[2][1] + lane), lanes_load(at[2][2] + lane)}};
}

LANES_INLINE triangles triangles_from(triangles t, v3 origin)
{
    lanes3 by = lanes3_all(origin);
    return (triangles){lanes3_sub(t.a, by), lanes3_sub(t.b, by), lanes3_sub(t.c, by)};
}

LANES_INLINE triangles triangles_upside_down(triangles t)
{
    return (triangles){{t.a.x, -t.a.y, t.a.z}, {t.b.x, -t.b.y, t.b.z}, {t.c.x, -t.c.y, t.c.z}};
}

LANES_INLINE lanes_mask spans(lanes a, lanes b, lanes c, lanes low, lanes high)
{
    return (lanes_min(lanes_min(a, b), c) <= high) & (lanes_max(lanes_max(a, b), c) >= low);
}

LANES_INLINE lanes_mask triangles_in_bounds(triangles t, const bounds *box)
{
    lanes3 low = lanes3_all(box->min), high = lanes3_all(box->max);
    return spans(t.a.x, t.b.x, t.c.x, low.x, high.x) & spans(t.a.y, t.b.y, t.c.y, low.y, high.y) &
           spans(t.a.z, t.b.z, t.c.z, low.z, high.z);
}

/* The unit normal on the upper side. It is zero for a triangle with no area. */
LANES_INLINE lanes3 triangles_normal(triangles t)
{
    lanes3 normal = lanes3_cross(lanes3_sub(t.b, t.a), lanes3_sub(t.c, t.a));
    lanes scale = 1 / lanes_sqrt(lanes3_dot(normal, normal) + 1e-36f);
    return lanes3_scale(normal, lanes_select(normal.y < 0, -scale, scale));
}

/* Where a sphere comes to rest when it is lowered down the y axis. */
typedef struct {
    lanes y;    /* of its lowest point; -COLUMN_OPEN if it misses */
    lanes3 arm; /* from the point touched to its centre */
    lanes_mask on_face;
} perch;

/* The upright plane through an edge cuts a circle from the sphere. That circle touches the edge's
 * line where their tangents agree, or else the end nearer to that point.
 *
 * Each stage ends in a root or a division. Taking the three edges through one stage
 * before the next gives the processor something to do while it waits. */
typedef struct {
    lanes3 from, edge;
    lanes run_squared, run, per_run, per_length_squared;
    lanes ux, uz, aside, nearest, circle_squared, tangent;
    lanes along, past, lift_squared, lift;
} edge_work;

LANES_INLINE edge_work edge_measure(lanes3 from, lanes3 to)
{
    edge_work e = {.from = from, .edge = lanes3_sub(to, from)};
    lanes_mask upright = lanes_abs(e.edge.x) < 1e-12f;
    e.edge.x = lanes_select(upright, lanes_all(1e-12f), e.edge.x);
    e.run_squared = e.edge.x * e.edge.x + e.edge.z * e.edge.z;
    e.run = lanes_sqrt(e.run_squared);
    e.per_length_squared = 1 / (e.run_squared + e.edge.y * e.edge.y);
    e.per_run = 1 / e.run;
    return e;
}

LANES_INLINE void edge_cut_circle(edge_work *e, float radius)
{
    e->ux = e->edge.x * e->per_run;
    e->uz = e->edge.z * e->per_run;
    e->aside = e->from.x * e->uz - e->from.z * e->ux;
    e->nearest = -(e->from.x * e->ux + e->from.z * e->uz);
    e->circle_squared = radius * radius - e->aside * e->aside;
    e->tangent = lanes_sqrt(lanes_abs(e->circle_squared) * e->per_length_squared);
}

LANES_INLINE void edge_touch(edge_work *e)
{
    e->along = lanes_clamp(e->nearest + e->edge.y * e->tangent, lanes_all(0), e->run);
    e->past = e->along - e->nearest;
    e->lift_squared = e->circle_squared - e->past * e->past;
    e->lift = lanes_sqrt(lanes_abs(e->lift_squared));
}

LANES_INLINE void edge_offer(const edge_work *e, float radius, perch *best)
{
    lanes y = e->from.y + e->edge.y * (e->along * e->per_run) + (e->lift - radius);
    lanes_mask better = (e->lift_squared > 0) & (y > best->y);
    lanes3 arm = {-(e->aside * e->uz + e->past * e->ux), e->lift,
                  e->aside * e->ux - e->past * e->uz};
    best->y = lanes_select(better, y, best->y);
    best->arm = lanes3_select(better, arm, best->arm);
}

/* Neighbours weigh their common edge alike, so a ray (radius 0) cannot slip between them. */
LANES_INLINE perch perch_on_face(triangles t, lanes3 normal, float radius)
{
    lanes3 arm = lanes3_scale(normal, lanes_all(radius));
    lanes ax = t.a.x + arm.x, bx = t.b.x + arm.x, cx = t.c.x + arm.x;
    lanes az = t.a.z + arm.z, bz = t.b.z + arm.z, cz = t.c.z + arm.z;
    lanes wa = bx * cz - bz * cx, wb = cx * az - cz * ax, wc = ax * bz - az * bx;
    lanes total = wa + wb + wc;
    lanes_mask inside =
        ~((lanes_min(lanes_min(wa, wb), wc) < 0) & (lanes_max(lanes_max(wa, wb), wc) > 0));
    inside &= (total != 0) & (normal.y > 1e-5f);
    lanes y = t.a.y + (wb * (t.b.y - t.a.y) + wc * (t.c.y - t.a.y)) /
                          lanes_select(inside, total, lanes_all(1));
    return (perch){lanes_select(inside, y + (arm.y - radius), lanes_all(-COLUMN_OPEN)), arm,
                   inside};
}

LANES_INLINE perch perch_on(triangles t, lanes3 normal, float radius)
{
    edge_work ab = edge_measure(t.a, t.b), bc = edge_measure(t.b, t.c), ca = edge_measure(t.c, t.a);
    edge_cut_circle(&ab, radius);
    edge_cut_circle(&bc, radius);
    edge_cut_circle(&ca, radius);
    perch face = perch_on_face(t, normal, radius);
    edge_touch(&ab);
    edge_touch(&bc);
    edge_touch(&ca);
    perch rim = {.y = lanes_select(face.on_face, lanes_all(COLUMN_OPEN), face.y), .arm = face.arm};
    edge_offer(&ab, radius, &rim);
    edge_offer(&bc, radius, &rim);
    edge_offer(&ca, radius, &rim);
    /* A seam that is touched squarely is as good as the face. */
    lanes_mask square = (lanes3_dot(rim.arm, normal) > 0.9995f * radius) & (normal.y > 0.01f);
    return (perch){lanes_select(face.on_face, face.y, rim.y), rim.arm, face.on_face | square};
}

/* The height of a sphere's top when it is raised up the y axis; COLUMN_OPEN if it misses. */
LANES_INLINE lanes hang_under(triangles t, lanes3 normal, float radius)
{
    return -perch_on(triangles_upside_down(t), (lanes3){-normal.x, normal.y, -normal.z}, radius).y;
}

/* The shortest way from a triangle to the y axis between 0 and some length. */
typedef struct {
    lanes squared;
    lanes3 arm;
} approach;

LANES_INLINE lanes3 arm_to_axis(lanes3 point, float length)
{
    return (lanes3){-point.x, lanes_clamp(point.y, lanes_all(0), lanes_all(length)) - point.y,
                    -point.z};
}

/* The height on the axis that is nearest to an edge. */
LANES_INLINE lanes axis_height_by(lanes3 from, lanes3 to, float length)
{
    lanes zero = lanes_all(0);
    lanes3 edge = lanes3_sub(to, from);
    lanes run_squared = edge.x * edge.x + edge.z * edge.z + 1e-30f;
    lanes toward = -(from.x * edge.x + from.z * edge.z);
    lanes y = from.y + edge.y * lanes_clamp(toward / run_squared, zero, lanes_all(1));
    return lanes_clamp(y, zero, lanes_all(length));
}

/* The point of an edge that is nearest to that height. */
LANES_INLINE lanes3 edge_point_by(lanes3 from, lanes3 to, lanes axis_y)
{
    lanes3 edge = lanes3_sub(to, from);
    lanes run_squared = edge.x * edge.x + edge.z * edge.z + 1e-30f;
    lanes toward = -(from.x * edge.x + from.z * edge.z);
    lanes share = (toward + (axis_y - from.y) * edge.y) / (run_squared + edge.y * edge.y);
    return lanes3_add(from, lanes3_scale(edge, lanes_clamp(share, lanes_all(0), lanes_all(1))));
}

LANES_INLINE void approach_from_point(lanes3 point, float length, approach *best)
{
    lanes3 arm = arm_to_axis(point, length);
    lanes squared = lanes3_dot(arm, arm);
    best->arm = lanes3_select(squared < best->squared, arm, best->arm);
    best->squared = lanes_min(squared, best->squared);
}

/* The point is rebuilt from its weights, so that even a needle, whose normal is mostly rounding,
 * never seems nearer than it is. */
LANES_INLINE approach approach_from_face(triangles t, lanes3 normal, float length)
{
    lanes crossing = lanes3_dot(normal, t.a) / (normal.y + 1e-20f);
    lanes axis_y = lanes_clamp(crossing, lanes_all(0), lanes_all(length));
    lanes3 ab = lanes3_sub(t.b, t.a), ac = lanes3_sub(t.c, t.a);
    lanes3 to_axis = {-t.a.x, axis_y - t.a.y, -t.a.z};
    lanes area = lanes3_dot(lanes3_cross(ab, ac), normal);
    lanes per_area = 1 / lanes_select(area != 0, area, lanes_all(1));
    lanes wb = lanes3_dot(lanes3_cross(to_axis, ac), normal) * per_area;
    lanes wc = lanes3_dot(lanes3_cross(ab, to_axis), normal) * per_area;
    lanes_mask inside = (area != 0) & (wb >= 0) & (wc >= 0) & (wb + wc <= 1);

    lanes3 arm = lanes3_sub(to_axis, lanes3_add(lanes3_scale(ab, wb), lanes3_scale(ac, wc)));
    return (approach){lanes_select(inside, lanes3_dot(arm, arm), lanes_all(COLUMN_OPEN)),
                      lanes3_scale(normal, lanes3_dot(arm, normal))};
}

LANES_INLINE approach approach_from(triangles t, lanes3 normal, float length)
{
    lanes ab_y = axis_height_by(t.a, t.b, length), bc_y = axis_height_by(t.b, t.c, length);
    lanes ca_y = axis_height_by(t.c, t.a, length);
    lanes3 ab = edge_point_by(t.a, t.b, ab_y), bc = edge_point_by(t.b, t.c, bc_y);
    lanes3 ca = edge_point_by(t.c, t.a, ca_y);
    approach best = approach_from_face(t, normal, length);
    approach_from_point(ab, length, &best);
    approach_from_point(bc, length, &best);
    approach_from_point(ca, length, &best);
    return best;
}
