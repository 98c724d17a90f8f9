/* Triangles have no inside, so whether a character was put down in a solid has to be inferred.
 * When in doubt it is a room: nobody may be thrown out of one. */
#include "common/base/memory.h"
#include "common/character/mover.h"

enum { CROSSINGS_MAX = 16, FAN_RAYS = 32, OUTLINE_RAYS_MAX = 1024, TURN_MAX = HEADING_STEPS / 32 };

#define SIGHT_M 1000.0f
#define FACE_PROBE_M 0.005f
/* A sealed, empty box that is wider than this is a room, whichever way its faces point. */
#define BLOCK_THICKNESS_MAX_M 4.5f

static const v3 UP = {0, 1, 0}, DOWN = {0, -1, 0};

static v3 centre_of(const mover *m, v3 feet)
{
    return v3_add(m->origin, at_height(feet, feet.y + m->config->height_m / 2));
}

static bool look(const mover *m, v3 from, v3 direction, collide_hit *hit)
{
    return collide_ray(m->scene, from, v3_scale(direction, SIGHT_M), hit);
}

/* A ray out of a solid crosses an odd number of triangles. */
static bool leaves_a_solid(const mover *m, v3 from, v3 direction, collide_hit *first)
{
    int count = 0;
    collide_hit hit;
    while (count < CROSSINGS_MAX && look(m, from, direction, &hit)) {
        if (count++ == 0)
            *first = hit;
        from = v3_add_scaled(hit.point, direction, 2 * HEIGHT_SLACK_M);
    }
    return count % 2 == 1;
}

/* Whether `sees` finds a roof, and four walls of which two are less than `most_m` apart. The rays
 * go square to the first wall found, so that one leaves by the end of a passage. */
static bool boxed_in(const mover *m, v3 centre, float most_m,
                     bool sees(const mover *, v3, v3, collide_hit *))
{
    collide_hit hits[4];
    if (!sees(m, centre, UP, hits) || !sees(m, centre, (v3){1, 0, 0}, hits))
        return false;
    v3 direction = v3_unit_or(flat(hits[0].normal), (v3){1, 0, 0});
    for (int i = 0; i < 4; i++) {
        if (!sees(m, centre, direction, &hits[i]))
            return false;
        direction = (v3){-direction.z, 0, direction.x};
    }
    float width = min_f(hits[0].fraction + hits[2].fraction, hits[1].fraction + hits[3].fraction);
    return width * SIGHT_M < most_m;
}

static float sight_m(const mover *m, v3 from, v3 direction)
{
    collide_hit hit;
    return look(m, from, direction, &hit) ? hit.fraction * SIGHT_M : SIGHT_M;
}

static v3 fan_ray(uint32_t index)
{
    return heading_direction((uint16_t)(index * (HEADING_STEPS / FAN_RAYS)));
}

/* Wider every way than the crossing of two walls is from corner to corner. */
static bool is_roomy(const mover *m, v3 place)
{
    for (uint32_t i = 0; i < FAN_RAYS / 2; i++)
        if (sight_m(m, place, fan_ray(i)) + sight_m(m, place, v3_negate(fan_ray(i))) <
            1.5f * WALL_THICKNESS_MAX_M)
            return false;
    return true;
}

/* The gap behind a cupboard in a sealed room is boxed in too, but the room can be seen from it. */
static bool opens_out(const mover *m, v3 centre)
{
    for (uint32_t i = 0; i < FAN_RAYS; i++) {
        float reach_m = sight_m(m, centre, fan_ray(i));
        for (int fifth = 1; fifth < 5 && reach_m < SIGHT_M; fifth++)
            if (is_roomy(m, v3_add_scaled(centre, fan_ray(i), reach_m * (float)fifth / 5)))
                return true;
    }
    return false;
}

/* Wherever the table stands is a room, however little space it leaves. */
static bool sees_table(const mover *m, v3 centre)
{
    collide_hit hit;
    for (uint32_t i = 0; i < m->scene->prop_count; i++)
        if (!collide_ray(&(collide_scene){.level = m->scene->level}, centre,
                         v3_sub(m->scene->props[i].origin, centre), &hit))
            return true;
    return false;
}

bool solid_is_wall(const mover *m, v3 feet)
{
    v3 centre = centre_of(m, feet);
    return boxed_in(m, centre, WALL_THICKNESS_MAX_M, leaves_a_solid) && !sees_table(m, centre) &&
           !opens_out(m, centre);
}

/* Which side of a face a ray meets: 1 or -1 by its winding, or 0 for no face. Sides are only ever
 * compared, so a level may be wound either way. */
static int side_seen(const mover *m, v3 from, v3 direction, collide_hit *hit)
{
    if (!look(m, from, direction, hit))
        return 0;
    capsule ball = {hit->point, {0, -FACE_PROBE_M, 0}, FACE_PROBE_M, 2 * FACE_PROBE_M};
    capsule_touch touch;
    if (!capsule_deepest(m->scene, NULL, &ball, -COLUMN_OPEN, &touch))
        return 0;
    const triangle *t = &touch.shape;
    v3 front = v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a));
    return v3_dot(front, v3_sub(from, hit->point)) > 0 ? 1 : -1;
}

typedef struct {
    v3 centre;
    int side;      /* of its faces, from within */
    float floor_y; /* in the level */
    v3 exit;
    float exit_m; /* how far that is; COLUMN_OPEN while there is none */
} block;

/* The floor has to run on behind `wall`, and show the side that the block hides. */
static void consider_exit(const mover *m, block *b, const collide_hit *wall)
{
    v3 out = v3_negate(v3_unit_or(flat(wall->normal), (v3){0}));
    v3 skin = v3_add_scaled(wall->point, out, FACE_PROBE_M);
    v3 place = v3_add_scaled(skin, out, 1.5f * m->config->radius_m);
    float distance_m = v3_distance(place, b->centre);
    collide_hit hit;
    if (distance_m >= b->exit_m || collide_ray(m->scene, skin, v3_sub(place, skin), &hit) ||
        side_seen(m, place, UP, &hit) == b->side || side_seen(m, place, DOWN, &hit) != -b->side ||
        abs_f(hit.point.y - b->floor_y) > m->config->height_m / 2)
        return;
    if (character_find_footing(m->config, m->scene, hit.point, m->config->radius_m, &b->exit))
        b->exit_m = distance_m;
}

static bool floor_is_whole(const mover *m, const block *b, v3 toward)
{
    collide_hit hit;
    return look(m, v3_lerp(b->centre, toward, 0.5f), DOWN, &hit) &&
           hit.point.y > b->floor_y - m->config->height_m / 2;
}

/* Follows the walls right round, in steps too short to miss a door. False at an opening, or at
 * anything that stands inside. */
static bool trace_outline(const mover *m, block *b)
{
    collide_hit last, next;
    if (!look(m, b->centre, heading_direction(0), &last))
        return false;
    uint32_t heading = 0, turn = TURN_MAX;
    for (int i = 0; i < OUTLINE_RAYS_MAX && turn > 0 && heading < HEADING_STEPS; i++) {
        if (side_seen(m, b->centre, heading_direction((uint16_t)(heading + turn)), &next) !=
            b->side)
            return false;
        if (v3_distance(next.point, last.point) > 2 * m->config->radius_m) {
            turn /= 2;
            continue;
        }
        if (!floor_is_whole(m, b, next.point))
            return false;
        consider_exit(m, b, &next);
        last = next;
        heading += turn;
        turn = MIN(2 * turn, TURN_MAX);
    }
    return heading >= HEADING_STEPS;
}

void solid_leave_block(const mover *m, v3 *feet)
{
    block b = {centre_of(m, *feet), .exit_m = COLUMN_OPEN};
    collide_hit hit;
    if (!boxed_in(m, b.centre, BLOCK_THICKNESS_MAX_M, look) || sees_table(m, b.centre) ||
        !look(m, b.centre, DOWN, &hit))
        return;
    b.floor_y = hit.point.y;
    b.side = side_seen(m, b.centre, UP, &hit);
    if (b.side != 0 && trace_outline(m, &b) && b.exit_m < COLUMN_OPEN)
        *feet = v3_sub(b.exit, m->origin);
}
