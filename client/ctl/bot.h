/* One bot in a room: it strolls, and if it plays, takes a seat and its turns. In a room that
 * speaks protocol 1 it has to walk to the bowl for that. */
#pragma once

#include "client/ctl/route.h"
#include "client/session/session.h"
#include "common/level/table_set.h"
#include "common/math/random.h"

/* What the bots of a process share. Zero is ready; release it with bot_shared_free. */
typedef struct {
    uint32_t players; /* how many of them mean to sit */
    table_set *tables;
    view_setup placed_for; /* what those were last placed by: choosing their fences casts rays */
    loaded_level *placed_in;

    /* One bot at a time looks for its way, a little on each tick. */
    const struct bot *searcher;
    route_search *search;
    loaded_level *searched;
} bot_shared;

typedef struct bot {
    session *session;
    uint32_t index;
    random_state random;
    uint32_t epoch;

    character_input input;
    uint64_t next_look_ns, next_turn_ns;
    v3 looked_from;

    route *way; /* NULL while strolling */
    uint32_t next_stop;
    uint64_t stop_deadline_ns, next_search_ns;

    uint64_t next_action_ns;
    uint64_t start_by_ns; /* 0 unless it is seated and no game is on at its table */
} bot;

void bot_step(bot *self, bot_shared *shared, uint64_t now_ns);
void bot_free(bot *self);
void bot_shared_free(bot_shared *shared);
