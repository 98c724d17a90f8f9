#include "proto/secure/keys.h"

#include "common/base/text.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#define FILE_HEADING "moonroom-secret-key-1 "

enum { KEY_DIGITS = KEY_TEXT_BYTES - 1 };

static const char base32[] = "abcdefghijklmnopqrstuvwxyz234567";

/* Every use of libsodium's ciphers starts with a key, so this is where it picks its fast code. */
static void start_sodium(void)
{
    if (sodium_init() < 0)
        abort();
}

key_pair key_pair_from_secret(const uint8_t secret[PLAYER_KEY_BYTES])
{
    start_sodium();
    key_pair pair;
    memcpy(pair.secret, secret, sizeof pair.secret);
    crypto_scalarmult_base(pair.public_key.bytes, pair.secret);
    return pair;
}

key_pair key_pair_generate(void)
{
    start_sodium();
    key_pair pair;
    randombytes_buf(pair.secret, sizeof pair.secret);
    crypto_scalarmult_base(pair.public_key.bytes, pair.secret);
    return pair;
}

void key_format(char out[KEY_TEXT_BYTES], const player_key *key)
{
    for (uint32_t digit = 0; digit < KEY_DIGITS; digit++) {
        uint32_t byte = digit * 5 / 8;
        uint32_t pair =
            key->bytes[byte] << 8 | (byte + 1 < PLAYER_KEY_BYTES ? key->bytes[byte + 1] : 0);
        out[digit] = base32[pair >> (11 - digit * 5 % 8) & 31];
    }
    out[KEY_DIGITS] = '\0';
}

bool key_parse(const char *text, player_key *out)
{
    if (strlen(text) != KEY_DIGITS)
        return false;
    uint32_t pending = 0, pending_bits = 0, size = 0;
    for (; *text; text++) {
        const char *digit =
            strchr(base32, *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
        if (!digit)
            return false;
        pending = pending << 5 | (uint32_t)(digit - base32);
        pending_bits += 5;
        if (pending_bits >= 8) {
            pending_bits -= 8;
            out->bytes[size++] = (uint8_t)(pending >> pending_bits);
            pending &= (1u << pending_bits) - 1;
        }
    }
    return pending == 0;
}

void key_pair_write_text(char out[KEY_PAIR_TEXT_BYTES], const key_pair *pair)
{
    char secret[2 * PLAYER_KEY_BYTES + 1];
    bytes_to_hex(secret, pair->secret, sizeof pair->secret);
    snprintf(out, KEY_PAIR_TEXT_BYTES, FILE_HEADING "%s\n", secret);
}

bool key_pair_read_text(byte_buffer *file, key_pair *out)
{
    text_decode(file);
    size_t heading = strlen(FILE_HEADING);
    if (file->size <= heading || memcmp(file->data, FILE_HEADING, heading) != 0)
        return false;
    char *digits = (char *)file->data + heading;
    digits[strcspn(digits, " \t\r\n")] = '\0';
    uint8_t secret[PLAYER_KEY_BYTES];
    if (!bytes_from_hex(secret, sizeof secret, digits))
        return false;
    *out = key_pair_from_secret(secret);
    return true;
}
