/* A throw of six rigid dice, from the hand to the result, taps included. Everything is in
 * bowl-local coordinates. */
#pragma once

#include "common/dice/body.h"
#include "common/level/table.h"
#include "common/math/random.h"
#include "common/model/dice_config.h"
#include "common/model/event.h"
#include "common/model/view.h"

enum { DICE_IMPACTS_MAX = 12, DICE_TAPS_MAX = 3, DICE_THROW_TICKS_MAX = 60 * TICK_HZ };

/* All that affects a later tick. 32-bit fields only, with no padding: it is hashed and saved as
 * words. Zero is dice that have not been thrown. It changes only while they roll. */
typedef struct {
    uint32_t rolling;
    uint32_t ticks, taps;
    uint32_t ticks_lost; /* since a die left the bowl for good */
    float unit_m;        /* half an edge, the length in which the bodies are measured */
    random_state random; /* for the taps */
    dice_bodies bodies;
} dice_state;

/* The settings, and the triangles round a bowl. A step leaves nothing in it. */
typedef struct dice_solver dice_solver;

typedef struct {
    uint32_t impact_count;
    dice_impact impacts[DICE_IMPACTS_MAX];
    bool tapped;
    bool finished; /* on this tick; the rest is then set */
    throw_outcome outcome;
    uint8_t faces[DICE_COUNT]; /* the uppermost, whatever the outcome */
    uint8_t taps;
} dice_report;

dice_solver *dice_solver_create(const dice_config *config);
/* A small solver for another bowl, in the memory of `first`, which must outlive it. Whenever the
 * bowl of `first` is set, set the others' again. */
dice_solver *dice_solver_share(dice_solver *first);
void dice_solver_destroy(dice_solver *solver); /* accepts NULL */
/* Borrows both. `solid` may be NULL; `table` is used when it is of the site's kind. */
void dice_solver_set_bowl(dice_solver *solver, const bowl_site *site, const octree *solid,
                          const table_prop *table);

/* Neither allocates. */
void dice_throw(const dice_solver *solver, dice_state *state, uint32_t strength,
                const uint8_t seed[THROW_SEED_BYTES]);
void dice_step(dice_solver *solver, dice_state *state, dice_report *report);

/* A whole throw in one call, to check a result: the room's dice depend on nothing else. */
dice_report dice_simulate(const dice_config *config, const bowl_site *site, const octree *solid,
                          const table_prop *table, const throw_origin *origin);

/* A die as it leaves the hand, in metres, seconds and radians. */
typedef struct {
    die_pose pose;
    v3 velocity, spin;
} die_release;

/* Starts a throw of the caller's own making. It is judged as it first lies, with no taps. */
void dice_release(const dice_solver *solver, dice_state *state, const die_release dice[DICE_COUNT]);

bool dice_rolling(const dice_state *state);
/* Fills all but `throws`. */
void dice_view(const dice_state *state, dice_poses *poses);
/* For a state that came from a file: true when stepping it is safe. */
bool dice_state_valid(const dice_state *state);
