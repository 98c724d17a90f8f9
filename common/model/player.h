/* How players are named: by slot while they are in the room, and by public key for ever. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    PLAYERS_MAX = 2048,
    SLOT_NONE = 0xffff,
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

static inline bool player_key_equal(const player_key *a, const player_key *b)
{
    return memcmp(a->bytes, b->bytes, PLAYER_KEY_BYTES) == 0;
}
