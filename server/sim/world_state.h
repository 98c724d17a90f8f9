/* The inside of a world, for the world_*.c files alone. */
#pragma once

#include "common/dice/dice.h"
#include "server/bobing/game.h"
#include "server/sim/crowd.h"
#include "server/sim/world_save.h"

/* No padding, and all zeros when free: it is hashed and saved as bytes. */
typedef struct {
    player_identity identity;
    uint32_t in_use, parked;
    uint32_t respawns, teleports;
    uint32_t has_home;
    v3 home;
} world_slot;

/* The same. */
typedef struct {
    uint32_t tick, epoch;
    uint32_t slot_count;
    uint32_t throws;
    bowl_site bowl;
} world_header;

struct world {
    world_config config;
    loaded_level *level;
    table_prop *table;

    /* The state: saved, hashed, and all that a later tick depends on. */
    world_header header;
    world_slot *slots;
    character_state *characters;
    dice_state dice;
    game_state game;

    /* Worked out from the state. */
    collide_scene scene;
    uint16_t *movers; /* the slots in use and not parked */
    uint32_t mover_count;
    bool slots_changed, dice_changed;
    uint32_t hashed_game_revision;
    uint64_t slots_hash;
    uint64_t part_hashes[WORLD_PART_COUNT];
    uint64_t hash;

    /* Scratch and caches. */
    character_input *inputs;
    crowd *crowd;
    dice_solver *solver;
    event_log events;
};

void world_apply_command(world *w, const command *order);
void world_finish_throw(world *w, const dice_report *report);
/* Puts a player back at their spawn. */
void world_respawn(world *w, uint16_t slot);
/* Points the scene and the dice at the current level and bowl. */
void world_attach_scene(world *w);
void world_list_movers(world *w);
/* `everything` is for a state that was replaced rather than stepped. */
void world_rehash(world *w, bool everything);
float world_bowl_reach_m(const world *w);
