/* The Noise_XX_25519_ChaChaPoly_SHA256 handshake (noiseprotocol.org, revision 34), with empty
 * payloads, and its cipher.
 *
 *   -> e    <- e, ee, s, es    -> s, se */
#pragma once

#include "proto/secure/keys.h"

#include <stddef.h>

enum {
    NOISE_HASH_BYTES = 32,
    NOISE_TAG_BYTES = 16,
    NOISE_FIRST_BYTES = 32,
    NOISE_SECOND_BYTES = 96,
    NOISE_THIRD_BYTES = 64,
};

typedef struct {
    uint8_t bytes[32];
} noise_key;

typedef struct {
    uint8_t hash[NOISE_HASH_BYTES];
    uint8_t chaining_key[NOISE_HASH_BYTES];
    noise_key key;
    uint64_t nonce;
    key_pair ephemeral;
    player_key remote_ephemeral;
    player_key remote_static; /* proven once the message that carries it has been read */
} noise_handshake;

void noise_start(noise_handshake *state, const void *prologue, size_t size);

/* In this order, by turns. False means a forged message or a degenerate key. */
void noise_write_first(noise_handshake *state, uint8_t out[NOISE_FIRST_BYTES]);
void noise_read_first(noise_handshake *state, const uint8_t in[NOISE_FIRST_BYTES]);
bool noise_write_second(noise_handshake *state, const key_pair *own,
                        uint8_t out[NOISE_SECOND_BYTES]);
bool noise_read_second(noise_handshake *state, const uint8_t in[NOISE_SECOND_BYTES]);
bool noise_write_third(noise_handshake *state, const key_pair *own, uint8_t out[NOISE_THIRD_BYTES]);
bool noise_read_third(noise_handshake *state, const uint8_t in[NOISE_THIRD_BYTES]);

/* Gives each direction's key, and wipes `state`. */
void noise_split(noise_handshake *state, noise_key *from_initiator, noise_key *from_responder);

/* Writes size + NOISE_TAG_BYTES. Never use a nonce twice with one key. */
void noise_encrypt(const noise_key *key, uint64_t nonce, const uint8_t *plain, size_t size,
                   uint8_t *out);
/* In place; `size` includes the tag. */
bool noise_decrypt(const noise_key *key, uint64_t nonce, uint8_t *data, size_t size);
