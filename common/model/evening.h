/* What concerns a room as a whole: the host's settings, where the tables stand, and how each table
 * is getting on. */
#pragma once

#include "common/level/bowl.h"
#include "common/model/dice_config.h"
#include "common/model/game_state.h"

enum {
    TABLE_ALL = TABLE_NONE,           /* in an administrator's command */
    EVENING_SETTINGS_BYTES_MAX = 512, /* serialized */
    TABLE_SUMMARY_BYTES_MAX = 224,
    TABLE_LAYOUT_BYTES_MAX = 32 + TABLES_MAX * sizeof(bowl_site),
};

typedef enum { SKY_NIGHT, SKY_DUSK, SKY_DAY, SKY_COUNT } sky_kind;

/* What the host may change while the room runs. Recordings hold it, so none of it is secret. */
typedef struct {
    char name[NAME_BYTES]; /* the room's; may be empty */
    uint8_t tables;        /* 1 to TABLES_MAX */
    game_rules rules;      /* for games that start from now on */
    uint8_t sky;
    bool pace;             /* dice lie for a moment after each throw */
    bool host_runs_games;  /* players cannot start, pause or stop them, and the final waits */
    bool recording_shared; /* guests may download it */
} evening_settings;

/* It changes only with the view's epoch. */
typedef struct {
    uint32_t count;              /* as many as the settings ask for */
    dice_config dice;            /* all that a client needs to simulate a throw again */
    bowl_site bowls[TABLES_MAX]; /* those that did not fit come last, as BOWL_NONE */
} table_layout;

/* What everyone is told about every table. Unused bytes are zero, so memcmp finds a change. */
typedef struct {
    uint32_t number; /* of the game */
    uint32_t round, throws;
    uint16_t prizes_left, prizes_total;
    uint16_t turn_slot; /* or SLOT_NONE */
    uint8_t phase, lap;
    bool final, rolling;
    uint8_t seated;        /* players who are here */
    uint8_t champion_rank; /* RANK_NONE while nobody leads */
    uint8_t champion_faces[DICE_COUNT];
    char champion[NAME_BYTES]; /* who holds the title in this game, or empty */
    char finalist[NAME_BYTES]; /* who would go to the final now, or empty */
} table_summary;

extern const char *const sky_ids[], *const figure_ids[]; /* NULL-terminated */

/* How many of the tables found a place in the level. */
uint32_t table_layout_placed(const table_layout *layout);
void table_summary_of(const game_state *game, table_summary *summary);
/* Who would go to the final now: a stand-in, else the title's latest holder; or NULL. */
const player_identity *game_finalist(const game_state *game);

/* A look's colour as 0xRRGGBB, in sRGB. `colour` is 1 to COLOURS. */
uint32_t look_colour_rgb(uint8_t colour);

bool evening_settings_serialize(wire *w, evening_settings *settings);
bool table_layout_serialize(wire *w, table_layout *layout);
bool table_summary_serialize(wire *w, table_summary *summary);
