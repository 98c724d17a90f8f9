/* The X25519 keys by which rooms and players are known. */
#pragma once

#include "common/base/bytes.h"
#include "common/model/player.h"

enum { KEY_TEXT_BYTES = 52 + 1, KEY_PAIR_TEXT_BYTES = 96 };

typedef struct {
    player_key public_key;
    uint8_t secret[PLAYER_KEY_BYTES];
} key_pair;

key_pair key_pair_generate(void);
key_pair key_pair_from_secret(const uint8_t secret[PLAYER_KEY_BYTES]);

/* The contents of a key file. Reading alters `file`. */
void key_pair_write_text(char out[KEY_PAIR_TEXT_BYTES], const key_pair *pair);
bool key_pair_read_text(byte_buffer *file, key_pair *out);

/* Base32 (RFC 4648) in lower case with no padding, which fits a Kubernetes label. */
void key_format(char out[KEY_TEXT_BYTES], const player_key *key);
bool key_parse(const char *text, player_key *out); /* in either case */
