#include "server/import/spawn/votes.h"

#include "common/base/memory.h"
#include "common/math/random.h"

enum { CROWDING_AFFORDABLE = 500, CROWDING_SAMPLES = 32, FLOOR_VOTES_LEAST = 24 };

#define AREA_CAP_M2 10.0f /* so that a sky or a plain counts for no more than a gate */
#define DROP_M 4.0f
#define WEIGHT_OF_MIDDLE 3.0f
#define WEIGHT_OF_ORIGIN 2.0f
#define WEIGHT_OF_WALL 1.0f
#define WEIGHT_OF_FLOOR 0.3f

typedef struct {
    const level *source;
    const floor_probe *probe;
    ballot *votes;
    random_state random;
} poll;

/* Walls, or floors, picked at even steps through their running weight. */
typedef struct {
    double total, passed;
    uint32_t wanted, count;
    triangle picks[VOTES_OF_WALLS];
} sample;

uint32_t votes_afford(const ballot *votes, uint32_t count)
{
    return (uint32_t)MAX(1, round_to_int((float)count * votes->effort));
}

/* The first sweep sums the weights, and the second picks. */
static void sweep(const poll *taking, sample *walls, sample *floors, bool picking)
{
    const level *source = taking->source;
    for (const level_part *part = source->parts; part < source->parts + source->part_count; part++)
        for (size_t i = 0; i < part->triangle_count && (level_part_roles(part) & PART_SOLID); i++) {
            const uint32_t *corners = source->indices + 3 * (part->first_triangle + i);
            triangle shape = {source->positions[corners[0]], source->positions[corners[1]],
                              source->positions[corners[2]]};
            v3 face = probe_face(&shape);
            float length = v3_length(face);
            sample *kind = abs_f(face.y) < taking->probe->floor_normal_y * length ? walls : floors;
            *(picking ? &kind->passed : &kind->total) += min_f(length / 2, AREA_CAP_M2);
            while (kind->count < kind->wanted &&
                   kind->passed * kind->wanted > kind->total * (kind->count + 0.5))
                kind->picks[kind->count++] = shape;
        }
}

static v3 random_point(poll *taking, const triangle *shape)
{
    float u = random_unit(&taking->random);
    float v = random_unit(&taking->random);
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    return v3_add_scaled(v3_lerp(shape->a, shape->b, u), v3_sub(shape->c, shape->a), v);
}

static bool count_triangle(void *context, uint32_t id, const triangle *shape)
{
    (void)id, (void)shape;
    ++*(uint32_t *)context;
    return true;
}

static float affordable_effort(const poll *taking, const sample *kind)
{
    uint32_t crowding = 0;
    for (uint32_t i = 0; i < CROWDING_SAMPLES && kind->count > 0; i++) {
        v3 point = kind->picks[i * kind->count / CROWDING_SAMPLES].a;
        octree_visit_triangles(taking->probe->scene.level, (bounds){point, point}, count_triangle,
                               &crowding);
    }
    return min_f(1, (float)(CROWDING_AFFORDABLE * CROWDING_SAMPLES) / (float)(crowding + 1));
}

static void cast_vote(poll *taking, v3 from, float depth_m, float weight)
{
    v3 place, feet;
    if (probe_drop(taking->probe, from, depth_m, &place) &&
        probe_stand(taking->probe, place, &feet))
        taking->votes->items[taking->votes->count++] = (vote){place, weight};
}

static void vote_on_floor(poll *taking, v3 point, float weight)
{
    cast_vote(taking, (v3){point.x, point.y + 0.1f, point.z}, 0.2f, weight);
}

static void vote_from_wall(poll *taking, const triangle *wall)
{
    v3 point = random_point(taking, wall), face = probe_face(wall);
    float side = random_below(&taking->random, 2) ? 1 : -1; /* winding is not to be trusted */
    v3 out = v3_scale(v3_unit_or((v3){face.x, 0, face.z}, (v3){1, 0, 0}), side);
    v3 from = v3_add_scaled(point, out, 0.05f);
    float distance = random_between(&taking->random, 0.6f, 5);
    collide_hit hit;
    if (collide_ray(&taking->probe->scene, from, v3_scale(out, 2 * distance), &hit))
        distance *= hit.fraction; /* halfway to whatever is opposite */
    cast_vote(taking, v3_add_scaled(from, out, distance), DROP_M, WEIGHT_OF_WALL);
}

/* For every floor in the column at (x, z). */
static void vote_in_column(poll *taking, float x, float z, float weight)
{
    const floor_probe *probe = taking->probe;
    v3 from = {x, octree_bounds(probe->scene.level).max.y + 1, z};
    collide_hit hit;
    for (uint32_t layer = 0; layer < VOTES_CENTRAL_MAX / 2; layer++) {
        if (!collide_ray(&probe->scene, from, (v3){0, -probe->span_m, 0}, &hit))
            return;
        vote_on_floor(taking, hit.point, weight);
        from.y = hit.point.y - 0.05f;
    }
}

void votes_gather(const level *source, const floor_probe *probe, ballot *votes)
{
    poll taking = {source, probe, votes, random_from_seed(1)};
    sample walls = {.wanted = VOTES_OF_WALLS}, floors = {.wanted = VOTES_OF_FLOORS};
    sweep(&taking, &walls, &floors, false);
    sweep(&taking, &walls, &floors, true);
    votes->count = 0;
    votes->effort = min_f(affordable_effort(&taking, &walls), affordable_effort(&taking, &floors));

    /* Designers build around the middle or the origin. */
    bounds box = octree_bounds(probe->scene.level);
    vote_in_column(&taking, (box.min.x + box.max.x) / 2, (box.min.z + box.max.z) / 2,
                   WEIGHT_OF_MIDDLE);
    vote_in_column(&taking, 0, 0, WEIGHT_OF_ORIGIN);
    votes->central = votes->count;

    uint32_t count = MIN(votes_afford(votes, walls.count), walls.count);
    for (uint32_t i = 0; i < count; i++)
        vote_from_wall(&taking, &walls.picks[i * walls.count / count]);
    /* Floors vote for themselves, faintly, for the sake of a level that has nothing else. */
    count = MIN(MAX(votes_afford(votes, floors.count), FLOOR_VOTES_LEAST), floors.count);
    for (uint32_t i = 0; i < count; i++)
        vote_on_floor(&taking, random_point(&taking, &floors.picks[i * floors.count / count]),
                      WEIGHT_OF_FLOOR);
}
