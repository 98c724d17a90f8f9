#include "proto/secure/noise.h"

#include "common/base/bytes.h"

#include <sodium.h>

#define PROTOCOL_NAME "Noise_XX_25519_ChaChaPoly_SHA256"
_Static_assert(sizeof PROTOCOL_NAME - 1 == NOISE_HASH_BYTES, "the name is the first hash as it is");

enum { SEALED_KEY_BYTES = PLAYER_KEY_BYTES + NOISE_TAG_BYTES };

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
} wide_nonce;

static wide_nonce widen(uint64_t nonce)
{
    wide_nonce padded = {0};
    store_u64(padded.bytes + 4, nonce);
    return padded;
}

static void encrypt_with(const noise_key *key, uint64_t nonce, const uint8_t *associated,
                         size_t associated_size, const uint8_t *plain, size_t size, uint8_t *out)
{
    wide_nonce padded = widen(nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt(out, NULL, plain, size, associated, associated_size,
                                              NULL, padded.bytes, key->bytes);
}

static bool decrypt_with(const noise_key *key, uint64_t nonce, const uint8_t *associated,
                         size_t associated_size, const uint8_t *sealed, size_t size, uint8_t *out)
{
    wide_nonce padded = widen(nonce);
    return crypto_aead_chacha20poly1305_ietf_decrypt(out, NULL, NULL, sealed, size, associated,
                                                     associated_size, padded.bytes,
                                                     key->bytes) == 0;
}

void noise_encrypt(const noise_key *key, uint64_t nonce, const uint8_t *plain, size_t size,
                   uint8_t *out)
{
    encrypt_with(key, nonce, NULL, 0, plain, size, out);
}

bool noise_decrypt(const noise_key *key, uint64_t nonce, uint8_t *data, size_t size)
{
    return decrypt_with(key, nonce, NULL, 0, data, size, data);
}

static void mix_hash(noise_handshake *state, const void *data, size_t size)
{
    crypto_hash_sha256_state sha;
    crypto_hash_sha256_init(&sha);
    crypto_hash_sha256_update(&sha, state->hash, sizeof state->hash);
    crypto_hash_sha256_update(&sha, data, size);
    crypto_hash_sha256_final(&sha, state->hash);
}

/* HKDF with two outputs; `first` may be the chaining key itself. */
static void derive(const uint8_t *chaining_key, const uint8_t *material, size_t size,
                   uint8_t *first, uint8_t *second)
{
    uint8_t key[NOISE_HASH_BYTES], block[NOISE_HASH_BYTES + 1] = {1};
    crypto_auth_hmacsha256(key, material, size, chaining_key);
    crypto_auth_hmacsha256(first, block, 1, key);
    memcpy(block, first, NOISE_HASH_BYTES);
    block[NOISE_HASH_BYTES] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

static bool mix_agreement(noise_handshake *state, const key_pair *own, const player_key *remote)
{
    uint8_t shared[crypto_scalarmult_BYTES];
    if (crypto_scalarmult(shared, own->secret, remote->bytes) != 0)
        return false;
    derive(state->chaining_key, shared, sizeof shared, state->chaining_key, state->key.bytes);
    state->nonce = 0;
    sodium_memzero(shared, sizeof shared);
    return true;
}

static void encrypt_and_hash(noise_handshake *state, const uint8_t *plain, size_t size,
                             uint8_t *out)
{
    encrypt_with(&state->key, state->nonce++, state->hash, sizeof state->hash, plain, size, out);
    mix_hash(state, out, size + NOISE_TAG_BYTES);
}

static bool decrypt_and_hash(noise_handshake *state, const uint8_t *sealed, size_t size,
                             uint8_t *out)
{
    if (!decrypt_with(&state->key, state->nonce++, state->hash, sizeof state->hash, sealed, size,
                      out))
        return false;
    mix_hash(state, sealed, size);
    return true;
}

static void write_ephemeral(noise_handshake *state, uint8_t *out)
{
    state->ephemeral = key_pair_generate();
    memcpy(out, state->ephemeral.public_key.bytes, PLAYER_KEY_BYTES);
    mix_hash(state, out, PLAYER_KEY_BYTES);
}

static void read_ephemeral(noise_handshake *state, const uint8_t *in)
{
    memcpy(state->remote_ephemeral.bytes, in, PLAYER_KEY_BYTES);
    mix_hash(state, in, PLAYER_KEY_BYTES);
}

/* Both later messages end alike: the static key, an agreement with it, and the empty payload. */
static bool write_identity(noise_handshake *state, const key_pair *own, uint8_t *out)
{
    encrypt_and_hash(state, own->public_key.bytes, PLAYER_KEY_BYTES, out);
    if (!mix_agreement(state, own, &state->remote_ephemeral))
        return false;
    encrypt_and_hash(state, out, 0, out + SEALED_KEY_BYTES);
    return true;
}

static bool read_identity(noise_handshake *state, const uint8_t *in)
{
    uint8_t payload[1];
    return decrypt_and_hash(state, in, SEALED_KEY_BYTES, state->remote_static.bytes) &&
           mix_agreement(state, &state->ephemeral, &state->remote_static) &&
           decrypt_and_hash(state, in + SEALED_KEY_BYTES, NOISE_TAG_BYTES, payload);
}

void noise_start(noise_handshake *state, const void *prologue, size_t size)
{
    *state = (noise_handshake){0};
    memcpy(state->hash, PROTOCOL_NAME, sizeof state->hash);
    memcpy(state->chaining_key, state->hash, sizeof state->hash);
    mix_hash(state, prologue, size);
}

void noise_write_first(noise_handshake *state, uint8_t out[NOISE_FIRST_BYTES])
{
    write_ephemeral(state, out);
    mix_hash(state, "", 0);
}

void noise_read_first(noise_handshake *state, const uint8_t in[NOISE_FIRST_BYTES])
{
    read_ephemeral(state, in);
    mix_hash(state, "", 0);
}

bool noise_write_second(noise_handshake *state, const key_pair *own,
                        uint8_t out[NOISE_SECOND_BYTES])
{
    write_ephemeral(state, out);
    return mix_agreement(state, &state->ephemeral, &state->remote_ephemeral) &&
           write_identity(state, own, out + PLAYER_KEY_BYTES);
}

bool noise_read_second(noise_handshake *state, const uint8_t in[NOISE_SECOND_BYTES])
{
    read_ephemeral(state, in);
    return mix_agreement(state, &state->ephemeral, &state->remote_ephemeral) &&
           read_identity(state, in + PLAYER_KEY_BYTES);
}

bool noise_write_third(noise_handshake *state, const key_pair *own, uint8_t out[NOISE_THIRD_BYTES])
{
    return write_identity(state, own, out);
}

bool noise_read_third(noise_handshake *state, const uint8_t in[NOISE_THIRD_BYTES])
{
    return read_identity(state, in);
}

void noise_split(noise_handshake *state, noise_key *from_initiator, noise_key *from_responder)
{
    derive(state->chaining_key, state->hash, 0, from_initiator->bytes, from_responder->bytes);
    sodium_memzero(state, sizeof *state);
}
