/* The player's own capsule, run ahead of the room with the same character step. It is for display
 * only: the room's exact state replaces it whenever the two differ. */
#pragma once

#include "client/session/live/input_log.h"
#include "common/character/character.h"
#include "common/model/view.h"

enum { BYSTANDERS_MAX = 32 };

typedef struct {
    character_config config;
    collide_scene scene;
    character_cache *cache;
    bool started;
    uint32_t first_tick, tick; /* the states from and to these are in the ring */
    character_state states[INPUT_RING_TICKS];
    /* The feet of those who stand nearby, which the caller keeps up to date. Moving players are
     * left out: they will be elsewhere by the time that the room takes this step. */
    v3 bystanders[BYSTANDERS_MAX];
    uint32_t bystander_count;
    v3 error; /* what is drawn less what is predicted: a correction that is still fading */
} prediction;

void prediction_free(prediction *p);
/* Forgets the past. Borrows what `scene` points to. */
void prediction_begin(prediction *p, const character_config *config, collide_scene scene);

/* Steps up to the newest input, and returns how many steps that took. */
uint32_t prediction_advance(prediction *p, const input_log *inputs);
/* Takes the room's word for `tick`. Returns how far that moved the present position, in metres. */
float prediction_correct(prediction *p, const input_log *inputs, uint32_t tick,
                         const character_state *exact, bool teleported);

/* Fills all but the teleports, for a moment `fraction` of the way through the newest step. */
void prediction_pose(prediction *p, float fraction, float elapsed_s, player_pose *pose);
