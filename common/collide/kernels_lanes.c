#include "common/collide/triangle_lanes.h"

/* Feet on a floor, or a head at a ceiling, may be in it by a rounding error. */
#define TOUCHING_M 0.001f

/* The first lane with the greatest value, if that beats `best`; or else -1. */
LANES_INLINE int winning_lane(lanes values, float best)
{
    if (!lanes_bits(values > best))
        return -1;
    values = lanes_max(values, lanes_all(best)); /* which leaves no NaN */
    return __builtin_ctz(lanes_bits(values == lanes_greatest(values)));
}

LANES_INLINE lanes_mask is_floor(const column_query *query, lanes3 normal, perch rest)
{
    float radius = query->body.radius;
    lanes touched_y = rest.y + (radius - rest.arm.y);
    return (normal.y >= query->floor_normal_y) & (rest.arm.y >= query->floor_normal_y * radius) &
           (rest.on_face | (touched_y <= query->floor_rim_y));
}

void LANES_NAME(kernel_column)(triangle_batch batch, const bounds *box, const column_query *query,
                               column *best)
{
    const capsule *body = &query->body;
    float cut_below_y = body->feet.y - TOUCHING_M;
    float straight_m = min_f(body->height - 2 * body->radius, body->height / 2);
    float surely_ground_y =
        min_f(query->highest, max_f(cut_below_y + straight_m, body->feet.y + TOUCHING_M));

    for (uint32_t first = 0; first < batch.count; first += LANES) {
        triangles t = triangles_load(batch, first);
        lanes_mask ground = triangles_in_bounds(t, box);
        if (!lanes_bits(ground))
            continue;
        t = triangles_from(triangles_from(t, body->origin), (v3){body->feet.x, 0, body->feet.z});
        lanes3 normal = triangles_normal(t);
        perch rest = perch_on(t, normal, body->radius);

        lanes_mask tall = ground & (rest.y > surely_ground_y);
        if (lanes_bits(tall)) {
            lanes under = hang_under(t, normal, body->radius) - body->height;
            lanes_mask cuts_head = rest.on_face & (rest.y + under > 2 * body->feet.y);
            lanes_mask ceiling =
                tall & ((rest.y > query->highest) | (under > cut_below_y) | cuts_head);
            ground &= ~ceiling;
            int lane = winning_lane(lanes_select(ceiling, -under, lanes_all(-COLUMN_OPEN)),
                                    -best->ceiling_y);
            if (lane >= 0)
                best->ceiling_y = under[lane];
        }

        if (query->floor_normal_y > 0)
            ground &= is_floor(query, normal, rest);
        int lane =
            winning_lane(lanes_select(ground, rest.y, lanes_all(-COLUMN_OPEN)), best->ground_y);
        if (lane >= 0) {
            best->ground_y = rest.y[lane];
            best->normal = v3_scale(lanes3_get(&rest.arm, lane), 1 / body->radius);
            best->on_face = rest.on_face[lane];
        }
    }
}

void LANES_NAME(kernel_deepest)(triangle_batch batch, const bounds *box, const capsule *body,
                                float above_y, capsule_touch *best)
{
    v3 lower_centre = {body->feet.x, body->feet.y + body->radius, body->feet.z};
    float length = max_f(body->height - 2 * body->radius, 0);

    for (uint32_t first = 0; first < batch.count; first += LANES) {
        triangles t = triangles_load(batch, first);
        lanes_mask near = triangles_in_bounds(t, box);
        if (!lanes_bits(near))
            continue;
        t = triangles_from(triangles_from(t, body->origin), lower_centre);
        lanes3 normal = triangles_normal(t);
        approach way = approach_from(t, normal, length);
        lanes depth = body->radius - lanes_sqrt(way.squared);
        near &= depth > best->depth;
        if (above_y > -COLUMN_OPEN && lanes_bits(near))
            near &= perch_on(t, normal, body->radius).y > above_y - lower_centre.y;

        int lane = winning_lane(lanes_select(near, depth, lanes_all(-COLUMN_OPEN)), best->depth);
        if (lane >= 0) {
            best->depth = depth[lane];
            best->normal = v3_unit_or(lanes3_get(&way.arm, lane),
                                      v3_unit_or(lanes3_get(&normal, lane), (v3){0, 1, 0}));
            best->shape = batch_get(batch, first + (uint32_t)lane);
        }
    }
}

LANES_INLINE lanes3 turn_into(const basis *frame, lanes3 a)
{
    return (lanes3){lanes3_dot(a, lanes3_all(frame->x)), lanes3_dot(a, lanes3_all(frame->y)),
                    lanes3_dot(a, lanes3_all(frame->z))};
}

LANES_INLINE triangles triangles_in_frame(triangle_batch batch, uint32_t first, const basis *frame)
{
    triangles t = triangles_from(triangles_load(batch, first), frame->origin);
    return (triangles){turn_into(frame, t.a), turn_into(frame, t.b), turn_into(frame, t.c)};
}

void LANES_NAME(kernel_cast)(triangle_batch batch, const basis *frame, float radius,
                             cast_touch *best)
{
    for (uint32_t first = 0; first < batch.count; first += LANES) {
        triangles t = triangles_in_frame(batch, first, frame);
        lanes3 normal = triangles_normal(t);
        perch rest = radius > 0 ? perch_on(t, normal, radius) : perch_on_face(t, normal, 0);
        lanes centre_y = rest.y + radius;
        lanes_mask ahead = centre_y <= 0;
        if (radius > 0 && lanes_bits(~ahead))
            ahead |= hang_under(t, normal, radius) < radius;

        lanes progress = lanes_min(centre_y, lanes_all(0));
        int lane =
            winning_lane(lanes_select(ahead, progress, lanes_all(-COLUMN_OPEN)), -best->distance);
        if (lane >= 0)
            *best = (cast_touch){abs_f(progress[lane]),
                                 lanes3_get(radius > 0 ? &rest.arm : &normal, lane)};
    }
}

LANES_INLINE lanes_mask meets_along(triangles t, lanes3 axis, v3 half_size)
{
    lanes reach = lanes_abs(axis.x) * half_size.x + lanes_abs(axis.y) * half_size.y +
                  lanes_abs(axis.z) * half_size.z;
    return spans(lanes3_dot(t.a, axis), lanes3_dot(t.b, axis), lanes3_dot(t.c, axis), -reach,
                 reach);
}

/* The thirteen separating axes. */
bool LANES_NAME(kernel_box)(triangle_batch batch, const basis *frame, v3 half_size)
{
    bounds box = {v3_negate(half_size), half_size};
    lanes zero = lanes_all(0);
    for (uint32_t first = 0; first < batch.count; first += LANES) {
        triangles t = triangles_in_frame(batch, first, frame);
        lanes3 edges[3] = {lanes3_sub(t.b, t.a), lanes3_sub(t.c, t.b), lanes3_sub(t.a, t.c)};
        lanes_mask meets = triangles_in_bounds(t, &box) &
                           meets_along(t, lanes3_cross(edges[0], edges[1]), half_size);
        for (int i = 0; i < 3; i++) {
            meets &= meets_along(t, (lanes3){zero, -edges[i].z, edges[i].y}, half_size);
            meets &= meets_along(t, (lanes3){edges[i].z, zero, -edges[i].x}, half_size);
            meets &= meets_along(t, (lanes3){-edges[i].y, edges[i].x, zero}, half_size);
        }
        if (lanes_bits(meets))
            return true;
    }
    return false;
}
