/* How players are named: by slot while they are in the room, and by public key for ever. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    PLAYERS_MAX = 2048,
    SLOT_NONE = 0xffff,
    TABLE_NONE = 0xff, /* tables count from 0 here, and from 1 for people */
    PLAYER_KEY_BYTES = 32,
    NAME_BYTES = 80,  /* with the NUL */
    CHAT_BYTES = 512, /* with the NUL */
};

typedef struct {
    uint8_t bytes[PLAYER_KEY_BYTES];
} player_key;

typedef struct {
    player_key key;
    char name[NAME_BYTES]; /* clean UTF-8, padded with zeros */
} player_identity;

typedef enum {
    FIGURE_RABBIT,
    FIGURE_CHANG_E,
    FIGURE_TOAD,
    FIGURE_PANDA,
    FIGURE_MOONCAKE,
    FIGURE_LANTERN,
    FIGURE_COUNT,
} player_figure;

enum { COLOUR_FROM_KEY = 0, COLOURS = 12 };

typedef struct {
    uint8_t figure;
    uint8_t colour; /* 1 to COLOURS, or COLOUR_FROM_KEY */
} player_look;

/* What everyone knows of the player in a slot. */
typedef struct {
    bool in_use;
    player_identity player;
    player_look look;
    uint8_t table; /* where they are seated, or TABLE_NONE */
    bool guest;    /* has no device: the owner's acts for them */
    player_key owner;
} roster_entry;

static inline bool player_key_equal(const player_key *a, const player_key *b)
{
    return memcmp(a->bytes, b->bytes, PLAYER_KEY_BYTES) == 0;
}
