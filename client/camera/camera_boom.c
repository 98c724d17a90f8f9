#include "client/camera/camera_boom.h"

#include "client/camera/camera_math.h"

enum { POSTS_SKIPPED_MAX = 8 };
#define POST_WIDTH_M 0.36f
#define RETURN_LAG_S 1.2f
#define HOLD_AFTER_WALL_S 0.25f
#define HOLD_AFTER_POST_S 1.5f /* posts come in rows: wait for the next one */

typedef struct {
    float distance_m;
    bool post;
} obstruction;

v3 camera_sweep(const octree *obstacles, v3 from, v3 motion, float radius_m)
{
    collide_hit hit;
    bool blocked =
        collide_sphere_cast(&(collide_scene){.level = obstacles}, from, radius_m, motion, &hit);
    return v3_add_scaled(from, motion, blocked ? hit.fraction : 1);
}

/* A post is something that one can see round, on both sides, as far as `onward`. */
static bool is_post(const collide_scene *scene, v3 from, const collide_hit *contact, v3 onward)
{
    v3 across = v3_unit_or((v3){onward.z, 0, -onward.x}, (v3){1, 0, 0});
    v3 inside = v3_add_scaled(contact->point, contact->normal, -0.02f);
    for (int side = -1; side <= 1; side += 2) {
        v3 beside = v3_add_scaled(inside, across, (float)side * POST_WIDTH_M);
        collide_hit hit;
        if (collide_ray(scene, from, v3_sub(beside, from), &hit) ||
            collide_ray(scene, beside, onward, &hit))
            return false;
    }
    return true;
}

/* The first thing in the way, other than posts that the camera, at `now_m`, is already behind. */
static obstruction find_obstruction(const collide_scene *scene, v3 from, v3 direction,
                                    float length_m, float now_m, float radius_m)
{
    const float past_post_m = 2 * radius_m + 1.5f * POST_WIDTH_M;
    float start_m = 0;
    obstruction found = {0};
    for (int skipped = 0; skipped <= POSTS_SKIPPED_MAX; skipped++) {
        v3 start = v3_add_scaled(from, direction, start_m);
        collide_hit hit;
        if (!collide_sphere_cast(scene, start, radius_m, v3_scale(direction, length_m - start_m),
                                 &hit))
            return (obstruction){length_m, false};
        if (skipped > 0 && hit.fraction == 0)
            break; /* there is no room behind the last post */
        found.distance_m = glm_lerp(start_m, length_m, hit.fraction);
        found.post = is_post(scene, start, &hit, v3_scale(direction, past_post_m));
        start_m = found.distance_m + past_post_m;
        if (!found.post || start_m >= now_m)
            break;
    }
    return found;
}

v3 camera_boom_extend(camera_boom *boom, const octree *obstacles, v3 from, v3 motion,
                      float radius_m, float elapsed_s)
{
    float length_m = v3_length(motion);
    if (length_m < 1e-4f) {
        *boom = (camera_boom){0};
        return from;
    }
    float now_m = length_m * (1 - boom->retracted);
    obstruction ahead = find_obstruction(&(collide_scene){.level = obstacles}, from,
                                         v3_scale(motion, 1 / length_m), length_m, now_m, radius_m);
    float needed = 1 - ahead.distance_m / length_m;

    float free_s = max_f(elapsed_s - boom->hold_s, 0);
    boom->hold_s = max_f(boom->hold_s - elapsed_s, 0);
    if (ahead.post && ahead.distance_m < now_m + POST_WIDTH_M)
        boom->hold_s = HOLD_AFTER_POST_S;
    if (needed > boom->retracted) {
        boom->retracted = needed;
        boom->hold_s = max_f(boom->hold_s, HOLD_AFTER_WALL_S);
    } else {
        boom->retracted = glm_lerp(boom->retracted, needed, lag_share(RETURN_LAG_S, free_s));
    }
    return v3_add_scaled(from, motion, 1 - boom->retracted);
}
