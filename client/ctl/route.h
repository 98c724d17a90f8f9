/* Finds a way to the bowl with A*. Each move is tried with the real character step, so stairs,
 * slopes, drops and jumps count exactly as they will when the bot takes them. */
#pragma once

#include "common/collide/query.h"
#include "common/model/view.h"

enum { ROUTE_STOPS_MAX = 512 };

typedef struct {
    v3 feet;
    bool by_jump;
} route_stop;

/* A longer route is cut short: plan again from its end. */
typedef struct {
    route_stop stops[ROUTE_STOPS_MAX];
    uint32_t count;
} route;

typedef enum { ROUTE_SEARCHING, ROUTE_FOUND, ROUTE_NONE } route_progress;

typedef struct route_search route_search;

/* Copies `setup`. The scene's trees must outlive the search. */
route_search *route_search_create(const view_setup *setup, collide_scene scene, v3 from);
void route_search_destroy(route_search *search); /* accepts NULL */
/* Tries the moves from at most `places` more places. Fills `out` with ROUTE_FOUND. */
route_progress route_search_step(route_search *search, uint32_t places, route *out);
