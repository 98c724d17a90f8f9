/* A character in the middle of a step. Private to this folder; docs/character.md has the method. */
#pragma once

#include "common/character/character.h"
#include "common/character/clip_planes.h"
#include "common/math/simd.h"

/* Walls are left this far away, so that rounding does not put the capsule back in them. */
#define CLEARANCE_M 1e-4f
/* Heights that differ by less are the same: a level 8 km out is only this exact. */
#define HEIGHT_SLACK_M 0.001f
#define SPEED_MAX_MPS 400.0f

typedef struct {
    const character_config *config;
    const collide_scene *scene;
    collide_cache *cache;
    float walkable_y, grade; /* as in slope_limit */
    float stride_m;          /* the longest move that is tested only at its end */

    v3 origin; /* where the step began; the rest is measured from here */
    v3 feet, velocity;
    v3 wish; /* level, and at most 1 long */
    bool grounded;
    float tread_y; /* what the height of a step is measured from */

    const character_neighbours *blockers; /* NULL for none */
    v3 start;                             /* the feet that their offsets are from */
    bool pushed, met_player;
} mover;

static inline v3 flat(v3 a)
{
    return (v3){a.x, 0, a.z};
}

static inline v3 outward(v3 normal)
{
    return v3_unit_or(flat(normal), (v3){0});
}

static inline v3 at_height(v3 a, float y)
{
    return (v3){a.x, y, a.z};
}

static inline capsule mover_body(const mover *m, v3 feet)
{
    return (capsule){m->origin, feet, m->config->radius_m, m->config->height_m};
}

static inline column mover_column(const mover *m, v3 feet, float lowest, float highest)
{
    column found;
    capsule_column(m->scene, m->cache, &(column_query){mover_body(m, feet), lowest, highest},
                   &found);
    return found;
}

static inline bool mover_deepest(const mover *m, v3 feet, float above_y, capsule_touch *touch)
{
    capsule body = mover_body(m, feet);
    return capsule_deepest(m->scene, m->cache, &body, above_y, touch);
}

static inline bool has_ground(const column *found)
{
    return found->ground_y > -COLUMN_OPEN;
}

static inline bool has_room(const column *found, float feet_y)
{
    return found->ceiling_y >= feet_y - CLEARANCE_M;
}

/* Where a sphere over `place` touches the ground that its column found. */
static inline v3 touched_point(v3 place, float radius, const column *found)
{
    return v3_add_scaled(at_height(place, found->ground_y + radius), found->normal, -radius);
}

/* gait.c: what the player asks for. */

void gait_steer(mover *m, bool running);
/* Applies a tick of gravity to the velocity, and returns how far the character rises in it. */
float gait_apply_gravity(mover *m);
/* Slows a character that a slope has thrown sideways faster than it can run. */
void gait_cap_speed(mover *m);

/* support.c: what can be stood on. `tread_y` is filled when the answer is yes. */

/* Whether a walker can go on to the ground that was found under `place`. */
bool support_walks_onto(const mover *m, v3 place, const column *found, float *tread_y);
/* There is no stepping up in the air: only a slope lifts the capsule, or an edge that is already
 * under the walkable part of its foot. */
bool support_lifts_in_air(const mover *m, v3 place, const column *found);
bool support_lands_on(const mover *m, const column *found, float *tread_y);
/* A steep face that a walker brushes can hide the ground that holds them. */
bool support_lies_beside(const mover *m, v3 place, const column *found, float *tread_y);
/* The foot of a leaning wall reaches further over each lower stair. Turns the move to `place`
 * away from the wall until it ends on the stair, if that is still a move forward. */
bool support_steps_down_beside(const mover *m, v3 *place, column *found, float *tread_y);
/* Looks just downhill of a steep face for a walkable crease with another, and moves `place`, its
 * column and the velocity into it. */
bool support_finds_crease(mover *m, v3 *place, column *found, float *tread_y);

/* slide.c: moving across. In the air, `here` is the column where the character ends, as far as
 * `rise` reaches. */
void slide_across(mover *m, v3 move, float seconds, float rise, column *here);

/* fall.c: moving up and down, in the air. */
void fall_toward(mover *m, const column *here, float wanted_y);

/* placement.c: frees a character that was put down anywhere, and finds whether it stands. */
void placement_settle(mover *m);

/* solid.c: telling the inside of a solid from a room. */

/* A sealed space that is narrower than this is taken for the inside of a wall. */
#define WALL_THICKNESS_MAX_M 1.6f
bool solid_is_wall(const mover *m, v3 feet);
/* Moves `feet` out of a thicker block that stands on a floor, if they are in one. */
void solid_leave_block(const mover *m, v3 *feet);

/* neighbours_lanes.c: other players. */

/* How far they push the character in this tick. */
SIMD_DECLARE(v3, neighbours_push,
             (const mover *m, const character_neighbours *neighbours, v3 wish));
/* Adds a plane for a player whom `move` would go too far into. */
SIMD_DECLARE(bool, neighbours_block, (const mover *m, v3 move, clip_planes *planes));
SIMD_DECLARE(bool, neighbours_overlap, (const mover *m, const character_neighbours *neighbours));

slope_limit slope_limit_of(const character_config *config);

/* `cache` may be NULL. */
static inline mover mover_for(const character_config *config, const collide_scene *scene,
                              slope_limit slope, collide_cache *cache, v3 origin)
{
    return (mover){.config = config,
                   .scene = scene,
                   .cache = cache,
                   .walkable_y = slope.walkable_y,
                   .grade = slope.grade,
                   .stride_m = min_f(0.35f * config->radius_m, 0.25f),
                   .origin = origin};
}

/* Adds the plane of `touch`, which the capsule met after `move`. `slope` is the normal of the
 * ground along which it moves across, or zero when it moves freely. False if that cannot help. */
bool mover_add_plane(const mover *m, v3 move, const capsule_touch *touch, v3 slope,
                     clip_planes *planes);
