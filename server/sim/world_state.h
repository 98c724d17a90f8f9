/* The inside of a world, for the world_*.c files alone. */
#pragma once

#include "server/sim/crowd.h"
#include "server/sim/game_table.h"
#include "server/sim/table_placer.h"
#include "server/sim/world_save.h"

/* These four have no padding, and a slot's are all zeros when it is free: they are hashed and
 * saved as bytes. */
typedef struct {
    player_identity identity;
    uint32_t in_use, parked;
    uint32_t respawns, teleports;
    uint32_t has_home;
    v3 home;
} world_slot;

typedef struct {
    player_key owner;
    player_look look;
    uint8_t guest;
    uint8_t table_before_final; /* from 1, for a player whom the final took from their seat */
} world_slot_extra;

typedef struct {
    uint32_t tick, epoch;
    uint32_t slot_count;
} world_header;

typedef struct {
    uint32_t tables_made;  /* the most there have been: a table that comes back keeps its counts */
    uint32_t final_tick;   /* when the final starts; 0 for not yet */
    uint32_t final_called; /* by an administrator, so that no new game calls it off */
} world_evening;

typedef struct {
    uint64_t dice, game;
    uint64_t game_revision; /* that `game` is of */
} table_hashes;

struct world {
    world_config config;
    loaded_level *level;

    /* The state: saved, hashed, and all that a later tick depends on. */
    world_header header;
    world_slot *slots;
    character_state *characters;
    game_table *tables;
    /* So are these, the evening's settings and all but the first table, once anything is used that
     * version 1 lacked. Until then a world hashes and saves as it did in that version. */
    bool extended;
    world_evening evening;
    world_slot_extra *extras;

    /* Worked out from the state. */
    table_layout layout;
    table_set *props;
    roster_entry *roster;
    uint16_t *movers; /* the slots in use and not parked */
    uint32_t mover_count;
    bool slots_changed, settings_changed;
    uint64_t slots_hash, extras_hash, settings_hash;
    table_hashes table_hashes[TABLES_MAX];
    uint64_t part_hashes[WORLD_PART_COUNT];
    uint64_t hash;

    /* Scratch and caches. */
    character_input *inputs;
    crowd *crowd;
    dice_solver *solvers[TABLES_MAX];
    table_placer *placer;
    event_log events;
};

/* world.c */
/* The log, set to take events of that table. */
event_log *world_log_at(world *w, uint32_t table);
table_context world_context_at(world *w, uint32_t table);
void world_list_movers(world *w);

/* world_commands.c */
void world_apply_command(world *w, const command *order);

/* world_players.c: who is in the room, and where they stand. */
void world_join(world *w, const command *order);
void world_leave(world *w, uint16_t slot);
void world_set_parked(world *w, uint16_t slot, bool parked);
void world_set_look(world *w, uint16_t slot, player_look look);
void world_place(world *w, uint16_t slot, level_spawn where);
void world_place_at_spawn(world *w, uint16_t slot);
void world_respawn(world *w, uint16_t slot);
/* Puts the avatar in the ring round that table, if there is any place near it. */
void world_place_at_table(world *w, uint16_t slot, uint32_t table);
bool world_at_table(const world *w, uint16_t slot, uint32_t table);
uint16_t world_slot_of(const world *w, const player_key *key); /* or SLOT_NONE */
void world_list_roster(world *w);

/* world_seats.c: who sits where. */
uint32_t world_nearest_table(const world *w, uint16_t slot);
/* Where a player's throw goes: their own table, else the nearest. */
uint32_t world_table_for(const world *w, uint16_t slot);
refusal world_sit(world *w, uint16_t slot, uint32_t table);
refusal world_seat(world *w, uint16_t slot, uint8_t wanted);
refusal world_stand(world *w, uint16_t slot);
refusal world_take_over(world *w, uint16_t slot, const player_key *from);
/* Brings the roster's tables up to date. */
void world_list_seats(world *w);

/* world_final.c */
refusal world_call_final(world *w);
refusal world_name_stand_in(world *w, uint16_t slot, uint8_t table);
/* True from when the final is called until it is over: no other game may start. */
bool world_final_holds_tables(const world *w);
/* For a final that would have started by itself, when a table starts another game. */
void world_call_off_final(world *w);
/* Call before a game starts. Once the final is over, it sends everyone back to their tables. */
refusal world_resume_evening(world *w, bool by_player);
/* `game_ended` says that some table's game reached its own end in this tick. */
void world_step_final(world *w, bool game_ended);

/* world_layout.c: the level, the tables and the settings. */
void world_make_tables(world *w, uint32_t count); /* those that are new */
/* Finds the tables their places. */
void world_lay_out(world *w);
/* Points the scene and the dice at the current level and bowls. */
void world_attach_scene(world *w);
void world_change_level(world *w, loaded_level *loaded, bool to_spawns);
refusal world_configure(world *w, const evening_settings *settings);

/* world_hash.c. `everything` is for a state that was replaced rather than stepped. */
void world_rehash(world *w, bool everything);

/* Version 1's header: world_header, then the first table's throws and bowl. */
typedef struct {
    world_header world;
    uint32_t throws;
    bowl_site bowl;
} saved_header;

static inline saved_header world_saved_header(const world *w)
{
    return (saved_header){w->header, w->tables[0].header.throws, w->tables[0].header.bowl};
}
