/* The character step, which the server runs for everyone and a client runs ahead for itself. */
#pragma once

#include "common/character/character_config.h"
#include "common/character/character_input.h"
#include "common/collide/capsule.h"

/* All that affects a later step. 32-bit fields only, with no padding: it is hashed, saved and sent
 * as words. Read it through the functions below. */
typedef struct {
    v3 feet;
    v3 fine; /* what rounding took from `feet`, far from the origin */
    v3 velocity;
    float tread_m; /* how far above the feet the ground is that the next step is measured from */
    uint32_t facing;
    uint32_t stance;
    uint32_t coyote_ticks;  /* left in which to jump after leaving the ground */
    uint32_t jump_ticks;    /* left in which a press still counts */
    uint32_t stalled_ticks; /* spent held up by other players */
} character_state;

/* What follows from the steepest slope that may be walked. */
typedef struct {
    float degrees;
    float walkable_y; /* the least y of a walkable normal */
    float grade;      /* the most rise of a walkable slope, for each metre across */
} slope_limit;

/* What one character's steps can reuse. It changes their speed, never their result. Zero is empty.
 */
typedef struct {
    slope_limit slope;
    collide_cache triangles;
} character_cache;

character_cache *character_cache_create(void);
void character_cache_destroy(character_cache *cache); /* accepts NULL */
/* Call when the scene changes. */
void character_cache_clear(character_cache *cache);

/* At rest at `feet`. If that is inside something, the next step frees it. */
character_state character_at(v3 feet, uint16_t facing);
/* For a state that came from a file or a packet: true when stepping it is safe. */
bool character_state_valid(const character_state *state);

v3 character_feet(const character_state *state); /* the capsule's lowest point */
v3 character_velocity(const character_state *state);
uint16_t character_facing(const character_state *state);
bool character_grounded(const character_state *state);

/* One tick. Never allocates. Standing with no input changes no byte and asks the scene nothing, so
 * when the scene changes, start again from character_at. */
void character_step(const character_config *config, const collide_scene *scene,
                    character_cache *cache, character_state *state, character_input input);

enum { NEIGHBOURS_MAX = 8 };

/* The nearest other characters. */
typedef struct {
    uint32_t count;
    /* From this character's feet to theirs; never straight up or down. */
    float x[NEIGHBOURS_MAX], y[NEIGHBOURS_MAX], z[NEIGHBOURS_MAX];
} character_neighbours;

static inline void character_neighbours_put(character_neighbours *neighbours, uint32_t at,
                                            v3 offset)
{
    neighbours->x[at] = offset.x;
    neighbours->y[at] = offset.y;
    neighbours->z[at] = offset.z;
}

/* The same tick, blocked and pushed by `neighbours`. */
void character_step_among(const character_config *config, const collide_scene *scene,
                          character_cache *cache, character_state *state, character_input input,
                          const character_neighbours *neighbours);

/* Looks for a place to stand at most `reach_m` above or below `near`: walkable floor with room for
 * the whole capsule. */
bool character_find_footing(const character_config *config, const collide_scene *scene, v3 near,
                            float reach_m, v3 *feet);
