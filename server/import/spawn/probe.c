#include "server/import/spawn/probe.h"

#include "common/math/trig.h"

enum { WALK_DIRECTIONS = 12, VIEW_RAYS = 96, STOREYS_MAX = 6, FAN_RAYS = 32, LOOKS_MAX = 256 };

#define STRIDE_M 0.75f
#define ROOMY_REACH_M 6.0f
#define TABLE_ROOM_M 3.0f /* a table beside the spawn, with players around it */
#define EYE_M 1.5f
#define SHIN_M 0.25f
#define ROOM_HEIGHT_LEAST_M 2.2f
#define SLAB_WIDTHS 8.0f /* in heights */
#define SKIN_M 0.02f
#define GOLDEN_TURNS 0.381966f

static v3 raised(v3 point, float by)
{
    return (v3){point.x, point.y + by, point.z};
}

static bool cast(const floor_probe *probe, v3 from, v3 motion, collide_hit *hit)
{
    return collide_ray(&probe->scene, from, motion, hit);
}

static bool blocked(const floor_probe *probe, v3 from, v3 motion)
{
    collide_hit hit;
    return cast(probe, from, motion, &hit);
}

v3 probe_face(const triangle *shape)
{
    return v3_cross(v3_sub(shape->b, shape->a), v3_sub(shape->c, shape->a));
}

floor_probe probe_create(const octree *solid)
{
    character_config body = character_config_preset(CHARACTER_NATURAL);
    bounds box = octree_bounds(solid);
    return (floor_probe){.scene = {solid},
                         .body = body,
                         .floor_normal_y = trig_degrees(body.max_slope_degrees).cos,
                         .span_m = v3_distance(box.min, box.max) + body.height_m};
}

bool probe_drop(const floor_probe *probe, v3 from, float depth_m, v3 *place)
{
    collide_hit hit;
    if (!cast(probe, from, (v3){0, -depth_m, 0}, &hit) || hit.normal.y < probe->floor_normal_y)
        return false;
    *place = hit.point;
    return true;
}

/* The upward part of the floor's normal, or 0. */
static float levelness(const floor_probe *probe, v3 place)
{
    collide_hit hit;
    return cast(probe, raised(place, 0.1f), (v3){0, -0.2f, 0}, &hit) ? hit.normal.y : 0;
}

bool probe_stand(const floor_probe *probe, v3 place, v3 *feet)
{
    float radius = probe->body.radius_m, step = probe->body.step_height_m;
    float normal_y = levelness(probe, place);
    if (normal_y < probe->floor_normal_y)
        return false;
    for (int i = 0; i < 4; i++) {
        v3 toe = v3_add_scaled(place, heading_direction((uint16_t)(i * HEADING_STEPS / 4)), 0.2f);
        if (!blocked(probe, raised(toe, step), (v3){0, -2 * step, 0}))
            return false;
    }
    /* On a slope the capsule rests on its side; on rough ground, on the bumps. */
    for (int lift = 0; lift < 3; lift++) {
        *feet = raised(place, radius * (1 / normal_y - 1) + 0.05f * (float)lift);
        if (collide_capsule_depth(&probe->scene, raised(*feet, SKIN_M / 4), radius,
                                  probe->body.height_m) == 0)
            return true;
    }
    return false;
}

float probe_walk(const floor_probe *probe, v3 place, v3 direction, float most_m, v3 *end)
{
    float knee = probe->body.step_height_m + 0.1f, crown = probe->body.height_m, walked = 0;
    *end = place;
    while (walked < most_m) {
        v3 stride = v3_scale(direction, STRIDE_M), from = raised(*end, knee), next;
        if (blocked(probe, from, stride) || blocked(probe, raised(*end, crown), stride) ||
            !probe_drop(probe, v3_add(from, stride), 2 * knee, &next) ||
            blocked(probe, raised(next, knee), (v3){0, crown - knee, 0}))
            break;
        *end = next;
        walked += STRIDE_M;
    }
    return walked;
}

bool probe_sees(const floor_probe *probe, v3 place, v3 other)
{
    return v3_distance(place, other) < SKIN_M ||
           !blocked(probe, raised(place, EYE_M), v3_sub(other, place));
}

bool probe_stand_beside(const floor_probe *probe, v3 place, v3 direction, float distance_m,
                        v3 *feet)
{
    v3 end;
    return probe_walk(probe, place, direction, distance_m, &end) >= distance_m &&
           probe_stand(probe, end, feet);
}

float probe_roominess(const floor_probe *probe, v3 place)
{
    float mean = 0, least = ROOMY_REACH_M, company = 0;
    for (int i = 0; i < WALK_DIRECTIONS; i++) {
        v3 direction = heading_direction((uint16_t)(i * HEADING_STEPS / WALK_DIRECTIONS)), end;
        float walked = probe_walk(probe, place, direction, ROOMY_REACH_M, &end);
        walked = max_f(walked - 3 * abs_f(end.y - place.y), walked / 3); /* a climb counts less */
        mean += walked / (ROOMY_REACH_M * WALK_DIRECTIONS);
        least = min_f(least, walked);
        /* A ray slips through gaps that a player cannot. */
        if (probe_stand_beside(probe, place, direction, 2 * STRIDE_M, &end))
            company += 1.0f / WALK_DIRECTIONS;
    }
    float flatness = levelness(probe, place);
    for (int i = 0; i < 3; i++) /* to the eighth power: 0.6 at 20 degrees */
        flatness *= flatness;
    float breadth = lerp_f(0.002f, 1, mean * mean * mean * mean);
    float clearing = lerp_f(0.15f, 1, min_f(least / TABLE_ROOM_M, 1));
    float headroom = blocked(probe, raised(place, EYE_M), (v3){0, 1, 0}) ? 0.4f : 1;
    return flatness * breadth * clearing * headroom * lerp_f(0.1f, 1, company * company);
}

/* Evenly over the directions from a little under the horizon to straight up. */
static v3 view_direction(int ray)
{
    float y = lerp_f(-0.35f, 1, ((float)ray + 0.5f) / VIEW_RAYS), across = sqrtf(1 - y * y);
    sin_cos turn = trig_turns((float)ray * GOLDEN_TURNS);
    return (v3){turn.sin * across, y, turn.cos * across};
}

typedef struct {
    v3 toward_viewer;
    bool front, back;
} side_query;

static bool note_side(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    side_query *query = context;
    float along = v3_dot(v3_unit_or(probe_face(shape), (v3){0}), query->toward_viewer);
    query->front |= along > 0.999f;
    query->back |= along < -0.999f;
    return !query->front;
}

static bool hits_back(const floor_probe *probe, const collide_hit *hit)
{
    side_query query = {hit->normal};
    bounds around = bounds_grow((bounds){hit->point, hit->point}, SKIN_M);
    octree_visit_triangles(probe->scene.level, around, note_side, &query);
    return query.back && !query.front;
}

/* Whether no hit lies behind the surface of another: an empty box, and nothing more. */
static bool is_convex(const collide_hit *hits, int count)
{
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) {
            v3 offset = v3_sub(hits[j].point, hits[i].point);
            if (v3_dot(offset, hits[i].normal) < -0.05f - 1e-3f * v3_length(offset))
                return false;
        }
    return true;
}

typedef struct {
    const floor_probe *probe;
    v3 shin;
    int looks;
    bool found;
} furniture_query;

static bool note_furniture(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    furniture_query *query = context;
    v3 middle = v3_scale(v3_add(shape->a, v3_add(shape->b, shape->c)), 1.0f / 3);
    v3 sight = v3_sub(middle, query->shin), face = v3_unit_or(probe_face(shape), (v3){0});
    float lowest = min_f(shape->a.y, min_f(shape->b.y, shape->c.y));
    if (lowest > query->shin.y || v3_dot(face, sight) >= 0)
        return true;
    query->found = !blocked(query->probe, query->shin, v3_add_scaled(sight, face, SKIN_M));
    return !query->found && ++query->looks < LOOKS_MAX;
}

/* For a sealed space whose faces look outward: whether it is too flat for a room, and nothing
 * stands on its floor. Rays alone would miss a chair in a hall. */
static bool is_slab(const floor_probe *probe, v3 place, float height)
{
    collide_hit walls[FAN_RAYS];
    furniture_query query = {probe, raised(place, SHIN_M)};
    bounds layer = bounds_empty();
    for (int i = 0; i < FAN_RAYS; i++) {
        v3 way = heading_direction((uint16_t)(i * HEADING_STEPS / FAN_RAYS));
        if (!cast(probe, query.shin, v3_scale(way, probe->span_m), &walls[i]))
            return false;
        layer = bounds_include(layer, walls[i].point);
    }
    for (int i = 0; i < FAN_RAYS && height >= ROOM_HEIGHT_LEAST_M; i++) {
        float width = 0;
        for (int j = 0; j < FAN_RAYS; j++)
            width = max_f(width, v3_dot(v3_sub(walls[j].point, walls[i].point), walls[i].normal));
        if (width < SLAB_WIDTHS * height)
            return false;
    }
    octree_visit_triangles(probe->scene.level, layer, note_furniture, &query);
    return !query.found;
}

/* Whether there is room for a player somewhere under this floor. */
static bool has_storey_below(const floor_probe *probe, v3 place)
{
    collide_hit hit;
    for (int i = 0; i < STOREYS_MAX; i++) {
        v3 from = raised(place, -SKIN_M);
        if (!cast(probe, from, (v3){0, -probe->span_m, 0}, &hit))
            return false;
        if (from.y - hit.point.y >= probe->body.height_m)
            return true;
        place = hit.point;
    }
    return false;
}

float probe_plausibility(const floor_probe *probe, v3 place)
{
    collide_hit hits[VIEW_RAYS];
    int count = 0, backs = 0, walls = 0;
    float farthest = 0, height = 0;
    v3 eye = raised(place, 1);
    for (int ray = 0; ray < VIEW_RAYS; ray++) {
        if (!cast(probe, eye, v3_scale(view_direction(ray), probe->span_m), &hits[count]))
            continue;
        backs += hits_back(probe, &hits[count]);
        walls += hits[count].normal.y < probe->floor_normal_y && hits[count].point.y > place.y;
        farthest = max_f(farthest, v3_distance(eye, hits[count].point));
        height = max_f(height, hits[count].point.y - place.y);
        count++;
    }

    float plausibility = 1;
    if (count == VIEW_RAYS) {
        /* Sealed in. Winding is often wrong, so it is a hint; an empty box is all but proof. */
        bool from_behind = backs > VIEW_RAYS * 6 / 10;
        plausibility *= from_behind ? 0.15f : 0.5f;
        if (from_behind && is_slab(probe, place, height))
            plausibility *= 0.0001f;
        else if (is_convex(hits, count))
            plausibility *= farthest > TABLE_ROOM_M ? 0.1f : 0.001f; /* a hall, or a crate */
    }
    if (has_storey_below(probe, place)) {
        bool covered = blocked(probe, eye, (v3){0, ROOMY_REACH_M, 0});
        plausibility *= walls == 0 ? 0.01f : covered ? 0.7f : 0.3f;
    }
    return plausibility;
}
