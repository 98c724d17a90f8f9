/* A world of several tables, driven one command at a time as a room would drive it. */
#pragma once

#include "server/recording/recorder.h"
#include "server/sim/throw_source.h"
#include "server/sim/world_save.h"

enum { BANQUET_EVENTS_KEPT = 4096 };

typedef struct {
    world *world;
    loaded_level *level;
    throw_source source;
    bool holds_releases;                    /* or else each announced throw goes on the next tick */
    bool witnessed;                         /* or else the room has a seed */
    void (*tamper)(throw_proof *proof);     /* with each witnessed proof; may be NULL */
    recorder *recording;                    /* borrowed; may be NULL */
    results *results;                       /* the same */
    frame input;                            /* of the last step */
    room_event events[BANQUET_EVENTS_KEPT]; /* the same */
    uint32_t event_count;
} banquet;

player_identity banquet_person(uint32_t number);
/* In the courtyard, with `seated` players at each table: slot s sits at table s % tables. */
banquet *banquet_open(const world_config *config, uint32_t seated);
void banquet_close(banquet *b);

/* Steps once, and returns the refusal if there was one. */
refusal banquet_do(banquet *b, command order);
void banquet_wait(banquet *b, uint32_t ticks);
void banquet_play(banquet *b, uint32_t ticks); /* everyone throws on their turn */
const room_event *banquet_event(const banquet *b, event_kind kind); /* of the last step, or NULL */
/* Steps until that event comes. With `play`, everyone asks to throw when it is their turn. */
const room_event *banquet_until(banquet *b, event_kind kind, bool play);
const game_state *banquet_game(const banquet *b, uint32_t table);
throw_proof banquet_prove(const banquet *b, const throw_announcement *announced);
/* Replaces the world with one loaded from its saved state, which must hash alike. */
void banquet_restore(banquet *b);
