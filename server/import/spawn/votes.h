/* Places to stand that a level's own triangles point to: see floor_search.h. */
#pragma once

#include "common/level/level.h"
#include "server/import/spawn/probe.h"

enum { VOTES_CENTRAL_MAX = 16, VOTES_OF_WALLS = 576, VOTES_OF_FLOORS = 192 };

typedef struct {
    v3 place;
    float weight;
} vote;

typedef struct {
    vote items[VOTES_CENTRAL_MAX + VOTES_OF_WALLS + VOTES_OF_FLOORS];
    uint32_t count;
    uint32_t central; /* the first ones are over the origin or the level's middle */
    float effort;     /* 1, or less where triangles are piled so deep that rays are slow */
} ballot;

void votes_gather(const level *source, const floor_probe *probe, ballot *votes);
/* `count` in proportion to the effort, and at least 1. */
uint32_t votes_afford(const ballot *votes, uint32_t count);
