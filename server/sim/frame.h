/* One tick's worth of plain data: the only thing that changes a world. */
#pragma once

#include "common/character/character_input.h"
#include "common/level/loaded_level.h"
#include "common/model/evening.h"
#include "common/witness/witness.h"

enum { FRAME_COMMANDS_MAX = 2 * PLAYERS_MAX };

/* The world ignores or refuses a command that makes no sense, so any frame is safe to step. */
typedef enum {
    COMMAND_JOIN,  /* join. The player starts unparked, and gets back a seat held by their key */
    COMMAND_LEAVE, /* frees the slot; a seat in a game waits for the key */
    COMMAND_PARK,  /* takes the avatar out of the world, keeping its place: away or downloading */
    COMMAND_UNPARK,
    COMMAND_RESPAWN,
    COMMAND_SIT, /* at the bowl within reach */
    COMMAND_STAND,
    COMMAND_THROW, /* throw, with its seed: at once and unwitnessed, as in a script */
    /* These four come from a seated player, for their own table; or from an administrator as
     * SLOT_NONE, for `table` or for TABLE_ALL that have players. Only an administrator stops a
     * game while others are still playing it. */
    COMMAND_GAME_START, /* also resumes a paused game */
    COMMAND_GAME_PAUSE,
    COMMAND_GAME_RESUME,
    COMMAND_GAME_STOP,
    COMMAND_LEVEL, /* level. Parks nobody: add COMMAND_PARK for those who must download it */
    /* Version 1 recordings have none of those below. */
    COMMAND_SEAT,      /* at `table`, or the emptiest for TABLE_NONE, and puts the avatar there */
    COMMAND_ASK_THROW, /* throw, less the seed. EVENT_THROW_ANNOUNCED follows when the hold ends */
    COMMAND_RELEASE,   /* proof, for `table`. With none, or a wrong one, the throw is void */
    COMMAND_LOOK,      /* look */
    COMMAND_CHEER,     /* cheer, at `table` */
    COMMAND_TAKE_OVER, /* seat_key: the player takes that key's seats, prizes and name */
    COMMAND_STAND_IN,  /* the player goes to the final for `table` */
    COMMAND_FINAL,     /* stops every game, and starts the final a second later */
    COMMAND_CONFIGURE, /* settings */
    COMMAND_KIND_COUNT,
} command_kind;

typedef struct {
    uint8_t kind;
    uint16_t slot; /* SLOT_NONE for those that concern no player */
    uint8_t table;
    bool to_spawns; /* COMMAND_LEVEL: another place altogether, so that nobody stays put */
    union {
        struct {
            player_identity player;
            bool has_spawn; /* scripts choose their own, and come back to it after a fall */
            v3 spawn;
            bool guest; /* has no device, and stays until COMMAND_LEAVE */
            player_key owner;
        } join;
        struct {
            uint16_t strength;              /* up to STRENGTH_FULL */
            uint8_t seed[THROW_SEED_BYTES]; /* from a throw_source */
        } throw;
        loaded_level *level;              /* borrowed by the world until the next level */
        const throw_proof *proof;         /* borrowed for the step */
        const evening_settings *settings; /* the same */
        player_look look;
        uint8_t cheer;
        player_key seat_key;
    };
} command;

/* Commands apply in order, and then everyone moves. */
typedef struct {
    const command *commands;
    uint32_t command_count;
    const character_input *inputs; /* by slot; a player past the count stands still */
    uint32_t input_count;
} frame;
