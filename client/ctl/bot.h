/* One bot in a room: it strolls, and if it plays, goes to the bowl and takes its turns. */
#pragma once

#include "client/ctl/route.h"
#include "client/session/session.h"
#include "common/level/table.h"
#include "common/math/random.h"

/* What the bots of a process share. Zero is ready; release it with bot_commons_free. */
typedef struct {
    uint32_t players; /* how many of them mean to sit */
    table_prop *table;
    float table_die_size_m;
    collide_scene scene; /* the last that a bot stood in: choosing its fence casts rays */

    /* One bot at a time looks for its way, a little on each tick. */
    const struct bot *searcher;
    route_search *search;
    loaded_level *searched;
} bot_commons;

typedef struct bot {
    session *session;
    bool plays;
    random_state random;
    uint32_t epoch;

    character_input input;
    uint64_t next_look_ns, next_turn_ns;
    v3 looked_from;

    route *way; /* NULL while strolling */
    uint32_t next_stop;
    uint64_t stop_deadline_ns, next_search_ns;

    uint64_t next_action_ns;
    uint64_t start_by_ns; /* 0 unless it is seated and no game is on */
} bot;

void bot_step(bot *self, bot_commons *commons, uint64_t now_ns);
void bot_free(bot *self);
void bot_commons_free(bot_commons *commons);
