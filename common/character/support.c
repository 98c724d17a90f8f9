/* A round foot touches a stair's edge and a cliff at the same angle. What tells them apart is
 * whether a tread lies behind the edge and a floor before it, which small probes find out. Heights
 * are of the points touched, never of the feet, so the foot's shape adds nothing to a step. */
#include "common/character/mover.h"

enum { TREAD_PROBES_MAX = 16, FLOOR_PROBES_MAX = 3, TURNS_MAX = 12 };

#define TREAD_PROBE_RADIUS_M 0.06f
#define NEEDLE_RADIUS_M 0.004f
#define SOLE_RADII_MAX 0.4f
/* A foot that rests this squarely on an edge is on top of it already. */
#define UPRIGHT_Y 0.995f
/* A normal that is higher by this much is not just more of the same face. */
#define FLATTER_Y 0.02f
/* A face of over 60 degrees is a wall that leans, and no slide. */
#define WALL_Y 0.5f

/* A thin capsule whose lower half fills the heights of interest, so that it misses nothing. */
static column probe(const mover *m, v3 place, float radius, float lowest, float highest)
{
    float length = 2 * (highest - lowest);
    capsule body = {m->origin, at_height(place, lowest), radius, length + 2 * radius};
    column found;
    capsule_column(m->scene, m->cache, &(column_query){body, lowest, highest}, &found);
    found.ceiling_y += length; /* as for a ball */
    return found;
}

static float plane_height(v3 point, v3 normal, v3 place)
{
    return point.y - v3_dot(flat(v3_sub(place, point)), normal) / normal.y;
}

static float grade_of(const mover *m, v3 normal)
{
    return v3_length(flat(normal)) / max_f(normal.y, m->walkable_y);
}

/* Ground that slopes away from a step is higher at the step's `foot` than where it is touched. */
static float height_toward(const mover *m, v3 place, const column *found, v3 foot)
{
    v3 point = touched_point(place, m->config->radius_m, found);
    if (!found->on_face || found->normal.y < m->walkable_y)
        return point.y;
    return max_f(point.y, plane_height(point, found->normal, foot));
}

/* The height of the ground at the very foot of an edge: on a slope that is above the ground where
 * the capsule stands, and on a mere fold in the ground it is the edge itself. */
static float base_of(const mover *m, v3 edge, v3 normal)
{
    v3 place = v3_add_scaled(edge, outward(normal), 1.5f * NEEDLE_RADIUS_M);
    float lowest = min_f(m->tread_y, edge.y) - 4 * NEEDLE_RADIUS_M;
    column found = probe(m, place, NEEDLE_RADIUS_M, lowest, edge.y + NEEDLE_RADIUS_M);
    if (!has_ground(&found) || found.normal.y < m->walkable_y)
        return m->tread_y;
    float base_y = plane_height(touched_point(place, NEEDLE_RADIUS_M, &found), found.normal, edge);
    if (normal.y >= m->walkable_y && base_y > edge.y - NEEDLE_RADIUS_M)
        return edge.y;
    float climb_m =
        found.on_face ? grade_of(m, found.normal) * (2 * m->config->radius_m + m->stride_m) : 0;
    return clamp_f(base_y, m->tread_y, m->tread_y + climb_m);
}

/* Follows a steep surface up from `point` to a tread, or to a crest, no higher than `limit_y`. */
static bool find_tread(const mover *m, v3 point, v3 normal, float limit_y, float *tread_y)
{
    float radius = min_f(m->config->radius_m / 5, TREAD_PROBE_RADIUS_M);
    for (int i = 0; i < TREAD_PROBES_MAX && point.y <= limit_y; i++) {
        v3 out = outward(normal), place = v3_add_scaled(point, out, -0.3f * radius);
        column found = probe(m, place, radius, point.y - radius, limit_y + 2 * radius);
        if (!has_room(&found, max_f(found.ground_y, point.y)))
            return false;
        *tread_y = point.y;
        if (!has_ground(&found))
            return true;
        v3 next = touched_point(place, radius, &found);
        if (found.normal.y >= m->walkable_y) {
            /* A tread that slopes is as high as its front. */
            float front_y = found.on_face ? plane_height(next, found.normal, point) : next.y;
            *tread_y = max_f(point.y, min_f(next.y, front_y));
            return *tread_y <= limit_y;
        }
        if (v3_dot(outward(found.normal), out) < -0.3f) {
            *tread_y = max_f(point.y, next.y);
            return *tread_y <= limit_y;
        }
        point = next;
        normal = found.normal;
    }
    return false;
}

typedef struct {
    v3 place;
    column found;
    float lowest_y, tread_y;
} slip;

/* Lowers the capsule `gap_m` clear of the point that it touches. False if it drops too far. */
static bool slip_off(const mover *m, slip *s, float gap_m)
{
    float radius = m->config->radius_m;
    v3 out = outward(s->found.normal);
    v3 foot = v3_add_scaled(touched_point(s->place, radius, &s->found), out, gap_m);
    s->place = at_height(v3_add_scaled(foot, out, radius + 2 * HEIGHT_SLACK_M), s->found.ground_y);
    s->found = mover_column(m, s->place, s->lowest_y - radius, s->tread_y);
    return has_ground(&s->found) && height_toward(m, s->place, &s->found, foot) >= s->lowest_y;
}

static bool slip_stops(const mover *m, const slip *s)
{
    return s->found.normal.y >= m->walkable_y || !s->found.on_face;
}

/* Takes each steep face to run all the way down. */
static bool stops_past_faces(const mover *m, slip s)
{
    for (int i = 0; i < FLOOR_PROBES_MAX; i++) {
        v3 normal = s.found.normal;
        float drop_m = touched_point(s.place, m->config->radius_m, &s.found).y - s.lowest_y;
        float face_m = drop_m * normal.y / max_f(v3_length(flat(normal)), 0.1f);
        if (!slip_off(m, &s, s.found.on_face ? face_m : 0))
            return false;
        if (slip_stops(m, &s))
            return true;
    }
    return false;
}

/* The face of a bevelled or rounded nosing ends sooner, with the next stair close under it. */
static bool stops_past_nosing(const mover *m, slip s)
{
    for (int i = 0; i < FLOOR_PROBES_MAX; i++) {
        float flatter_y = s.found.normal.y + FLATTER_Y;
        if (!slip_off(m, &s, 0))
            return false;
        if (s.found.normal.y > flatter_y && slip_stops(m, &s))
            return true;
    }
    return false;
}

/* Whether a capsule that slipped off would stop no more than a step below the tread. A wide
 * foot spans several stairs, and so may drop by its radius. */
static bool floor_lies_below(const mover *m, v3 place, column found, float tread_y)
{
    float lowest_y =
        tread_y - max_f(m->config->step_height_m, m->config->radius_m) - HEIGHT_SLACK_M;
    slip s = {place, found, lowest_y, tread_y};
    return stops_past_faces(m, s) || stops_past_nosing(m, s);
}

/* A slope may fall away by its grade, and a step by its height. */
static bool drops_too_far(const mover *m, v3 place, float across_m, const column *found)
{
    v3 uphill = v3_add_scaled(place, outward(found->normal), -m->config->radius_m);
    float slope_m =
        across_m * min_f(m->grade, max_f(grade_of(m, found->normal), 1.25f)) + HEIGHT_SLACK_M;
    return found->ground_y < m->feet.y - slope_m &&
           height_toward(m, place, found, uphill) < m->tread_y - m->config->step_height_m - slope_m;
}

bool support_walks_onto(const mover *m, v3 place, const column *found, float *tread_y)
{
    if (!has_ground(found))
        return false;
    v3 point = touched_point(place, m->config->radius_m, found);
    float across_m = v3_length(flat(v3_sub(place, m->feet)));
    float rise_m = found->ground_y - m->feet.y, step_m = m->config->step_height_m + HEIGHT_SLACK_M;
    if (rise_m < 0 && drops_too_far(m, place, across_m, found))
        return false;

    bool walkable = found->normal.y >= m->walkable_y;
    *tread_y = point.y;
    if (walkable && (found->on_face || rise_m <= 0 ||
                     (found->normal.y > UPRIGHT_Y && rise_m <= across_m * m->grade)))
        return true;
    float limit_y = m->tread_y + step_m;
    if (point.y > limit_y)
        limit_y = base_of(m, point, found->normal) + step_m;
    if (walkable)
        return point.y <= limit_y;
    return find_tread(m, point, found->normal, limit_y, tread_y) &&
           (rise_m > -CLEARANCE_M || floor_lies_below(m, place, *found, *tread_y));
}

bool support_lifts_in_air(const mover *m, v3 place, const column *found)
{
    float radius = m->config->radius_m;
    v3 point = touched_point(place, radius, found);
    float sole_y = m->feet.y + radius * min_f(1 - m->walkable_y, SOLE_RADII_MAX);
    return found->normal.y >= m->walkable_y &&
           (found->on_face || point.y <= sole_y || base_of(m, point, found->normal) == point.y);
}

bool support_lands_on(const mover *m, const column *found, float *tread_y)
{
    v3 point = touched_point(m->feet, m->config->radius_m, found);
    *tread_y = point.y;
    return found->normal.y >= m->walkable_y ||
           (find_tread(m, point, found->normal, point.y + m->config->step_height_m, tread_y) &&
            floor_lies_below(m, m->feet, *found, *tread_y));
}

bool support_lies_beside(const mover *m, v3 place, const column *found, float *tread_y)
{
    if (found->ground_y < m->feet.y - m->stride_m || !has_room(found, found->ground_y))
        return false;
    *tread_y = touched_point(place, m->config->radius_m, found).y;
    if (floor_lies_below(m, place, *found, *tread_y))
        return true;
    float aside_m = m->stride_m / 4;
    place = v3_add_scaled(place, outward(found->normal), aside_m);
    column there = mover_column(m, place, m->feet.y - m->stride_m, m->feet.y + m->stride_m);
    return support_walks_onto(m, place, &there, tread_y);
}

bool support_steps_down_beside(const mover *m, v3 *place, column *found, float *tread_y)
{
    if (!has_ground(found) || found->normal.y >= min_f(m->walkable_y, WALL_Y))
        return false;
    float lowest = m->tread_y - m->config->step_height_m - m->config->radius_m;
    v3 move = v3_sub(*place, m->feet);
    float across_m = v3_length(move), aside_m = across_m / 64;
    for (int i = 0; i < TURNS_MAX; i++, aside_m *= 1.6f) {
        v3 way = v3_unit_or(v3_add_scaled(move, outward(found->normal), aside_m), (v3){0});
        if (v3_dot(way, m->wish) <= 0)
            return false;
        v3 beside = v3_add_scaled(m->feet, way, across_m);
        column there = mover_column(m, beside, lowest, m->feet.y);
        if (has_room(&there, m->feet.y) && support_walks_onto(m, beside, &there, tread_y)) {
            *place = beside;
            *found = there;
            return true;
        }
    }
    return false;
}

static v3 downhill(v3 normal)
{
    return v3_unit_or(v3_sub(v3_scale(normal, normal.y), (v3){0, 1, 0}), (v3){0});
}

bool support_finds_crease(mover *m, v3 *place, column *found, float *tread_y)
{
    if (!has_ground(found) || found->normal.y >= m->walkable_y)
        return false;
    v3 side = found->normal, down = downhill(side);
    v3 lower = v3_add_scaled(at_height(*place, found->ground_y), down, m->stride_m);
    capsule_touch other;
    if (!mover_deepest(m, lower, -COLUMN_OPEN, &other) || other.normal.y >= m->walkable_y)
        return false;
    float closing = -v3_dot(down, other.normal);
    v3 crease = v3_unit_or(v3_cross(side, other.normal), (v3){0, 1, 0});
    if (closing < 0.1f || v3_dot(downhill(other.normal), side) >= 0 ||
        v3_length(flat(crease)) < m->walkable_y)
        return false;

    v3 held =
        v3_add_scaled(lower, down, -min_f((other.depth + CLEARANCE_M) / closing, m->stride_m));
    v3 move = flat(v3_sub(*place, m->feet));
    /* It may turn a walker, but not pull them back. */
    if (v3_dot(v3_sub(held, m->feet), move) < -HEIGHT_SLACK_M * v3_length(move))
        return false;
    float slope_m = v3_length(move) * m->grade + 4 * HEIGHT_SLACK_M;
    column there = mover_column(m, held, held.y - m->stride_m, held.y + m->stride_m);
    if (abs_f(there.ground_y - m->feet.y) > slope_m || !has_room(&there, there.ground_y))
        return false;

    v3 along = outward(crease);
    if (v3_dot(flat(m->velocity), side) < 0)
        m->velocity = v3_scale(along, v3_dot(m->velocity, along));
    *place = held;
    *found = there;
    *tread_y = touched_point(held, m->config->radius_m, &there).y;
    return true;
}
