#include "server/sim/spawn.h"

#include "common/base/memory.h"
#include "common/model/view.h"

/* The golden angle: however many points follow it, they stay evenly spread. */
enum { GOLDEN_HEADING = 25033, TRIES = 12, RINGS_MAX = 8, RING_PLACES_MAX = 64 };

/* Floor all the way, and no wall: so the new place is not a ledge across a gap. */
static bool reachable(const collide_scene *scene, const character_config *body, v3 from, v3 to)
{
    v3 up = {0, body->height_m * 0.5f, 0}, down = {0, -body->height_m, 0};
    collide_hit hit;
    if (collide_ray(scene, v3_add(from, up), v3_sub(to, from), &hit))
        return false;
    for (int quarter = 1; quarter < 4; quarter++)
        if (!collide_ray(scene, v3_add(v3_lerp(from, to, (float)quarter / 4), up), down, &hit))
            return false;
    return true;
}

level_spawn spawn_choose(const loaded_level *loaded, const collide_scene *scene,
                         const character_config *body, uint32_t slot)
{
    uint32_t count = loaded->contents.spawn_count;
    if (count == 0) {
        v3 middle = v3_lerp(loaded->extent.min, loaded->extent.max, 0.5f);
        return (level_spawn){.feet = {middle.x, loaded->extent.max.y, middle.z}};
    }
    level_spawn marked = loaded->contents.spawns[slot % count], chosen = marked;
    uint32_t earlier = slot / count;
    float distance_m = earlier ? 1.5f * body->radius_m * sqrtf((float)(earlier * count + 2)) : 0;
    for (uint32_t attempt = 0; attempt < TRIES; attempt++) {
        v3 way = heading_direction((uint16_t)((slot + attempt) * GOLDEN_HEADING));
        v3 near = v3_add_scaled(marked.feet, way, distance_m);
        if (character_find_footing(body, scene, near, 0.5f, &chosen.feet) &&
            (distance_m == 0 || reachable(scene, body, marked.feet, chosen.feet)))
            return chosen;
        /* A designer may well have marked a point in the air. */
        if (distance_m == 0)
            break;
        distance_m *= 0.85f;
    }
    return marked;
}

static bool sees_bowl(const bowl_site *bowl, const collide_scene *scene,
                      const character_config *body, v3 feet)
{
    v3 eye = v3_add(feet, (v3){0, 0.9f * body->height_m, 0});
    v3 over_rim = v3_add(bowl->origin, (v3){0, 0.1f, 0});
    collide_hit hit;
    return !collide_ray(&(collide_scene){.level = scene->level}, eye, v3_sub(over_rim, eye), &hit);
}

bool spawn_at_bowl(const bowl_site *bowl, float reach_m, const collide_scene *scene,
                   const character_config *body, uint32_t seat, level_spawn *place)
{
    for (uint32_t attempt = 0; attempt < 2 * TRIES; attempt++) {
        uint16_t heading = (uint16_t)((seat + attempt) * GOLDEN_HEADING);
        v3 near = v3_add_scaled(bowl->origin, heading_direction(heading), reach_m - 2), feet;
        near.y -= 1;
        if (character_find_footing(body, scene, near, 1.5f, &feet) &&
            view_at_bowl(bowl, reach_m, feet) && sees_bowl(bowl, scene, body, feet)) {
            *place = (level_spawn){feet, (uint16_t)(heading + HEADING_STEPS / 2)};
            return true;
        }
    }
    return false;
}

/* A step through `count` places that meets each once, and keeps the first few far apart. */
static uint32_t spreading_stride(uint32_t count)
{
    for (uint32_t stride = count * 2 / 5 + 1;; stride++) {
        uint32_t a = stride, b = count;
        while (b > 0) {
            uint32_t rest = a % b;
            a = b;
            b = rest;
        }
        if (a == 1)
            return stride;
    }
}

bool spawn_in_ring(const bowl_site *bowl, float radius_m, float reach_m, const collide_scene *scene,
                   const character_config *body, place_taken *taken, void *context,
                   level_spawn *place)
{
    /* First only well below the rim, so that nobody stands on the furniture that holds the bowl. */
    static const float drops_m[] = {0.5f, -1};
    float width_m = max_f(2.15f * body->radius_m, 0.4f);
    float first_m = radius_m + body->radius_m + 0.1f;
    for (size_t pass = 0; pass < COUNT_OF(drops_m); pass++) {
        for (int ring = 0; first_m + width_m * (float)ring < reach_m && ring < RINGS_MAX; ring++) {
            float ring_m = first_m + width_m * (float)ring;
            uint32_t count = (uint32_t)clamp_f(6.28f * ring_m / width_m, 1, RING_PLACES_MAX);
            uint32_t stride = spreading_stride(count);
            for (uint32_t i = 0; i < count; i++) {
                uint16_t heading = (uint16_t)(i * stride % count * HEADING_STEPS / count);
                v3 above = v3_add_scaled(bowl->origin, heading_direction(heading), ring_m), feet;
                above.y -= 1;
                if (character_find_footing(body, scene, above, 1.5f, &feet) &&
                    bowl->origin.y - feet.y >= drops_m[pass] && !taken(context, feet) &&
                    view_at_bowl(bowl, reach_m, feet) && sees_bowl(bowl, scene, body, feet)) {
                    *place = (level_spawn){feet, (uint16_t)(heading + HEADING_STEPS / 2)};
                    return true;
                }
            }
        }
    }
    return false;
}
