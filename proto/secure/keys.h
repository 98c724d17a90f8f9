/* The X25519 keys by which rooms and players are known, and their private files. */
#pragma once

#include "common/base/error.h"
#include "common/model/player.h"

enum { KEY_TEXT_BYTES = 52 + 1 };

typedef struct {
    player_key public_key;
    uint8_t secret[PLAYER_KEY_BYTES];
} key_pair;

key_pair key_pair_generate(void);
key_pair key_pair_from_secret(const uint8_t secret[PLAYER_KEY_BYTES]);

/* Reads the file, first making it with a new key if it is absent. A damaged one is an error. */
bool key_pair_load(const char *path, key_pair *out, error_info *error);
/* The same for a file in the user's configuration folder, such as "player.key". */
bool key_pair_load_user(const char *name, key_pair *out, error_info *error);

/* Base32 (RFC 4648) in lower case with no padding, which fits a Kubernetes label. */
void key_format(char out[KEY_TEXT_BYTES], const player_key *key);
bool key_parse(const char *text, player_key *out); /* in either case */
