/* An evening in a room, as a seeded source of frames for recordings: players walk, jump and crowd
 * one another, some sit down and play, one leaves and returns, and the level changes. */
#pragma once

#include "server/recording/recorder.h"

typedef enum {
    GAIT_MIXED, /* every other player has a mouse */
    GAIT_MOUSE, /* turns on every tick */
    GAIT_BOT,   /* changes heading now and then */
} evening_gait;

typedef struct {
    uint64_t seed;
    uint32_t players;
    uint32_t seated; /* the first so many play one game after another */
    bool few_prizes; /* so that a game lasts only a few rounds */
    evening_gait gait;
    uint32_t level_change_tick; /* 0: never */
    uint32_t chat_every_ticks;  /* 0: nobody talks */
    float floor_m;              /* the side of the levels; 0 selects 16 */
    loaded_level *loaded;       /* NULL selects a floor with steps and a ramp */
    const char *const *names;   /* for the first players; NULL-terminated, or NULL */
} evening_plan;

typedef struct evening evening;

evening *evening_create(const evening_plan *plan);
void evening_destroy(evening *e);
const world *evening_world(const evening *e);

/* The next tick's frame, valid until the next call. It must then be given to evening_apply. */
frame evening_next_frame(evening *e);
world_events evening_apply(evening *e, const frame *input);
/* Does both, and records the tick and its chat if there is a recorder. */
world_events evening_step(evening *e, recorder *recording);

/* Records a whole evening to a new file, and returns the last hash. Exits if it cannot. */
uint64_t evening_record(const evening_plan *plan, uint32_t ticks, const char *path);
