/* A move across is tried at its end: one column says how high the ground is there and whether the
 * capsule fits. Only when it does not are walls looked for, and the move shortened along them. */
#include "common/character/mover.h"

enum { RISES_MAX = 4 };

/* Faces that turn by less are one uneven wall, which only its deepest part may shape. */
#define SAME_WALL_COSINE 0.9f

/* What a blocked move is measured against. */
typedef struct {
    float feet_y;
    v3 slope;
    bool is_floor;
} footing;

typedef struct {
    v3 place;
    float lowest, highest;
    column found;
} attempt;

/* A capsule shorter than a step sees the tread as a ceiling, so it looks again from higher up. */
static void probe_above_riser(const mover *m, attempt *a)
{
    column found = a->found;
    for (int i = 0; i < RISES_MAX && !has_room(&found, found.ground_y); i++)
        found = mover_column(m, at_height(a->place, found.ground_y + 2 * HEIGHT_SLACK_M), a->lowest,
                             a->highest);
    float tread_y;
    if (!has_room(&found, found.ground_y) || !support_walks_onto(m, a->place, &found, &tread_y))
        return;
    /* The way up is from where it stands, and it may be grazing the riser. */
    column_query way_up = {mover_body(m, m->feet), m->feet.y, found.ground_y};
    way_up.body.radius -= HEIGHT_SLACK_M;
    column start;
    capsule_column(m->scene, m->cache, &way_up, &start);
    if (has_room(&start, found.ground_y))
        a->found = found;
}

static inline void probe_move(const mover *m, v3 move, float rise, attempt *a)
{
    a->place = v3_add(m->feet, move);
    float slope_m = v3_length(move) * m->grade + HEIGHT_SLACK_M;
    if (m->grounded) {
        float step_m = m->config->step_height_m;
        a->lowest = min_f(m->feet.y, m->tread_y - step_m - m->config->radius_m) - slope_m;
        a->highest = max_f(m->feet.y, m->tread_y + step_m) + slope_m;
    } else {
        a->lowest = m->feet.y + min_f(rise, 0);
        a->highest = m->feet.y + max_f(min_f(slope_m, m->config->radius_m), rise);
    }
    capsule_column(m->scene, m->cache,
                   &(column_query){mover_body(m, a->place), a->lowest, a->highest}, &a->found);
    if (m->grounded && !has_room(&a->found, a->found.ground_y) &&
        has_room(&a->found, m->feet.y - HEIGHT_SLACK_M))
        probe_above_riser(m, a);
}

/* The highest ground that is plainly floor, under whatever else is in the way. */
static bool find_floor(const mover *m, const attempt *a, footing *floor)
{
    float rim_y = m->tread_y + m->config->step_height_m + HEIGHT_SLACK_M;
    column found = a->found;
    if (found.normal.y < m->walkable_y || !found.on_face) {
        column_query query = {mover_body(m, a->place), a->lowest, a->highest, m->walkable_y, rim_y};
        capsule_column(m->scene, m->cache, &query, &found);
    }
    if (!has_ground(&found))
        return false;
    /* A floor that does not lead back to the feet is another one, below. */
    v3 move = v3_sub(a->place, m->feet);
    float start_y = found.ground_y + v3_dot(move, found.normal) / found.normal.y;
    if (start_y < m->feet.y - 0.5f * v3_length(move) - 10 * HEIGHT_SLACK_M)
        return false;
    *floor = (footing){found.ground_y, found.normal, true};
    return true;
}

static float tread_of(const mover *m, const footing *floor)
{
    return floor->feet_y + m->config->radius_m * (1 - floor->slope.y);
}

static void stand(mover *m, const attempt *a, float tread_y)
{
    m->feet = at_height(a->place, a->found.ground_y);
    m->tread_y = tread_y;
}

/* A capsule that a steep face holds just off the floor may make any move that lowers it. */
static bool leaves_for_floor(const mover *m, const attempt *a, const footing *floor)
{
    float floor_rise_m = -v3_dot(v3_sub(a->place, m->feet), floor->slope) / floor->slope.y;
    return a->found.ground_y - m->feet.y < floor_rise_m && has_room(&a->found, a->found.ground_y);
}

/* Each of these two either makes the move, or says at what height to look for what stops it. */
static bool try_walking(mover *m, attempt *a, footing *blocked)
{
    float tread_y;
    if (support_walks_onto(m, a->place, &a->found, &tread_y) ||
        support_finds_crease(m, &a->place, &a->found, &tread_y)) {
        if (has_room(&a->found, a->found.ground_y)) {
            stand(m, a, tread_y);
            return true;
        }
        *blocked = (footing){a->found.ground_y,
                             at_height(a->found.normal, max_f(a->found.normal.y, 0.01f))};
        return false;
    }
    bool on_floor = find_floor(m, a, blocked) && blocked->feet_y < a->found.ground_y;
    if (on_floor && leaves_for_floor(m, a, blocked)) {
        stand(m, a, tread_of(m, blocked));
        return true;
    }
    if (on_floor || a->found.ground_y > m->feet.y + CLEARANCE_M || !has_room(&a->found, m->feet.y))
        return false;
    if (support_steps_down_beside(m, &a->place, &a->found, &tread_y)) {
        stand(m, a, tread_y);
    } else if (support_lies_beside(m, a->place, &a->found, &tread_y)) {
        stand(m, a, min_f(tread_y, m->tread_y));
    } else {
        m->feet = a->place;
        m->grounded = false;
    }
    return true;
}

static bool try_flying(mover *m, const attempt *a, footing *blocked)
{
    const column *found = &a->found;
    float feet_y = m->feet.y;
    if (found->ground_y > feet_y + CLEARANCE_M) {
        if (!support_lifts_in_air(m, a->place, found))
            return false;
        feet_y = found->ground_y;
        *blocked = (footing){feet_y, found->normal};
    }
    if (!has_room(found, feet_y))
        return false;
    m->feet = at_height(a->place, feet_y);
    return true;
}

/* Beside a wall there may be a step, which reaches deeper but must not be mistaken for part of it.
 * The wall is whatever rises higher. */
static bool find_wall(const mover *m, const attempt *a, footing *blocked, capsule_touch *touch)
{
    v3 feet = at_height(a->place, blocked->feet_y);
    if (mover_deepest(m, feet, a->highest, touch))
        return true;
    if (!m->grounded)
        return false;
    float above_y = max_f(a->found.ground_y, m->feet.y) + HEIGHT_SLACK_M;
    if (mover_deepest(m, feet, above_y, touch))
        return true;
    /* An overhang may be met only from the step's edge, and not from the floor before it. */
    if (feet.y >= m->feet.y || !mover_deepest(m, a->place, above_y, touch))
        return false;
    *blocked = (footing){m->feet.y, {0, 1, 0}};
    return true;
}

/* A column reports a handrail, or a wall that leans away, as its highest ground and not as a
 * ceiling. Its triangle is the one that reaches that height from slightly further in. */
static bool find_obstacle(const mover *m, const attempt *a, v3 feet, capsule_touch *touch)
{
    if (!mover_deepest(m, feet, feet.y + CAPSULE_GRAZE_M, touch))
        return false;
    v3 out = outward(a->found.normal);
    capsule_touch highest;
    if (!m->grounded || a->found.ground_y <= feet.y ||
        v3_dot(outward(touch->normal), out) > SAME_WALL_COSINE ||
        !mover_deepest(m, v3_add_scaled(feet, out, -CLEARANCE_M), a->found.ground_y, &highest))
        return true;
    capsule body = mover_body(m, feet);
    *touch = capsule_against(&body, &highest.shape);
    return true;
}

typedef enum { MOVE_MADE, MOVE_CLIPPED, MOVE_BLOCKED } move_outcome;

static move_outcome try_move(mover *m, attempt *a, clip_planes *planes)
{
    footing blocked = {m->feet.y, {0, 1, 0}};
    float low_y =
        m->grounded && has_ground(&a->found) ? min_f(a->found.ground_y, m->feet.y) : m->feet.y;
    bool walled = !has_room(&a->found, low_y);
    if (walled && m->grounded)
        find_floor(m, a, &blocked);
    else if (!walled && (m->grounded ? try_walking(m, a, &blocked) : try_flying(m, a, &blocked)))
        return MOVE_MADE;

    capsule_touch touch;
    bool touched = walled && find_wall(m, a, &blocked, &touch);
    v3 feet = at_height(a->place, blocked.feet_y);
    touched = touched || find_obstacle(m, a, feet, &touch);
    if (!touched && blocked.is_floor) { /* the floor dips under whatever it was */
        m->feet = feet;
        m->tread_y = tread_of(m, &blocked);
        return MOVE_MADE;
    }
    return touched && mover_add_plane(m, v3_sub(feet, m->feet), &touch, blocked.slope, planes)
               ? MOVE_CLIPPED
               : MOVE_BLOCKED;
}

/* In a wide corner one wall would throw the character along the other, and back again. */
static void turn_along(mover *m, const clip_planes *planes, v3 move, float seconds)
{
    v3 along = clip_velocity(planes, move, seconds, flat(m->velocity));
    bool thrown_back = v3_dot(along, m->wish) < 0 && v3_dot(m->velocity, m->wish) > 0;
    m->velocity = at_height(thrown_back ? (v3){0} : along, m->velocity.y);
}

/* A plane only stands in for a surface near one point. Among curved or uneven ones it can send a
 * walker back from a place that was good, to come forward again on the next tick. */
static void undo_backward_move(mover *m, v3 move, v3 from, float from_tread_y)
{
    v3 way = !m->pushed && v3_dot(move, m->wish) > 0 ? m->wish : move;
    float lost = -v3_dot(v3_sub(m->feet, from), way);
    if (lost <= 0)
        return;
    m->feet = from;
    m->tread_y = from_tread_y;
    m->grounded = true;
    /* A loss no larger than the clearance is rounding, so the speed along the wall is kept. */
    if (lost > CLEARANCE_M * v3_length(way))
        m->velocity = (v3){0};
}

void slide_across(mover *m, v3 move, float seconds, float rise, column *here)
{
    attempt a;
    clip_planes planes;
    planes.count = 0;
    v3 allowed = move, from = m->feet;
    float from_tread_y = m->tread_y;
    bool walking = m->grounded;
    for (int tries = 0; tries < CLIP_PLANES_MAX; tries++) {
        if (m->blockers && SIMD_PICK(neighbours_block)(m, allowed, &planes)) {
            m->met_player = true;
        } else {
            probe_move(m, allowed, rise, &a);
            move_outcome outcome = try_move(m, &a, &planes);
            if (outcome == MOVE_BLOCKED)
                break;
            if (outcome == MOVE_MADE) {
                if (planes.count > 0)
                    turn_along(m, &planes, allowed, seconds);
                if (walking)
                    undo_backward_move(m, move, from, from_tread_y);
                if (!walking)
                    *here = a.found;
                return;
            }
        }
        allowed = clip_move(&planes, move);
        if (m->grounded && v3_within(allowed, 1e-6f))
            break;
    }
    m->velocity = (v3){0, m->velocity.y, 0};
    if (!walking) {
        probe_move(m, (v3){0}, rise, &a);
        *here = a.found;
    }
}
