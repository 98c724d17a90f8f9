/* One tick's worth of plain data: the only thing that changes a world. */
#pragma once

#include "common/character/character_input.h"
#include "common/level/loaded_level.h"
#include "common/model/game_state.h"

enum { FRAME_COMMANDS_MAX = 2 * PLAYERS_MAX };

/* The world ignores or refuses a command that makes no sense, so any frame is safe to step. */
typedef enum {
    COMMAND_JOIN,  /* join. The player starts unparked, and gets back a seat held by their key */
    COMMAND_LEAVE, /* frees the slot; a seat in a game waits for the key */
    COMMAND_PARK,  /* takes the avatar out of the world, keeping its place: away or downloading */
    COMMAND_UNPARK,
    COMMAND_RESPAWN,
    COMMAND_SIT,
    COMMAND_STAND,
    COMMAND_THROW, /* throw */
    /* These four come from a seated player, or from an administrator as SLOT_NONE. Only an
     * administrator stops a game while others are still playing it. */
    COMMAND_GAME_START, /* also resumes a paused game */
    COMMAND_GAME_PAUSE,
    COMMAND_GAME_RESUME,
    COMMAND_GAME_STOP,
    COMMAND_LEVEL, /* level. Parks nobody: add COMMAND_PARK for those who must download it */
    COMMAND_KIND_COUNT,
} command_kind;

typedef struct {
    uint8_t kind;
    uint16_t slot;
    union {
        struct {
            player_identity player;
            bool has_spawn; /* scripts choose their own, and come back to it after a fall */
            v3 spawn;
        } join;
        struct {
            uint16_t strength;              /* up to STRENGTH_FULL */
            uint8_t seed[THROW_SEED_BYTES]; /* from a throw_source */
        } throw;
        loaded_level *level; /* borrowed by the world until the next level */
    };
} command;

/* Commands apply in order, and then everyone moves. */
typedef struct {
    const command *commands;
    uint32_t command_count;
    const character_input *inputs; /* by slot; a player past the count stands still */
    uint32_t input_count;
} frame;
