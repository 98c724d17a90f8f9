#include "proto/secure/keys.h"

#include "common/base/text.h"
#include "common/platform/file.h"
#include "common/platform/log.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_HEADING "moonroom-secret-key-1 "

enum { FILE_BYTES_MAX = 4096, KEY_DIGITS = KEY_TEXT_BYTES - 1 };

static const char base32[] = "abcdefghijklmnopqrstuvwxyz234567";

/* Every use of libsodium's ciphers starts with a key, so this is where it picks its fast code. */
static void start_sodium(void)
{
    if (sodium_init() < 0) {
        log_error("cannot start libsodium");
        exit(EXIT_FAILED);
    }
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

/* Of two programs that start together, the first to link its file wins, and both read that one. */
static bool make_key_file(const char *path, error_info *error)
{
    key_pair pair = key_pair_generate();
    char secret[2 * PLAYER_KEY_BYTES + 1], text[sizeof FILE_HEADING + sizeof secret];
    char draft[PATH_BYTES + 16];
    bytes_to_hex(secret, pair.secret, sizeof pair.secret);
    snprintf(text, sizeof text, FILE_HEADING "%s\n", secret);
    snprintf(draft, sizeof draft, "%s.%08x", path, load_u32(pair.public_key.bytes));
    if (!file_write(draft, text, strlen(text), FILE_PRIVATE, error))
        return false;

    /* Some file systems have no links. */
    bool made = link(draft, path) == 0 || errno == EEXIST || rename(draft, path) == 0;
    if (!made)
        error_format(error, "cannot write %s: %s", path, strerror(errno));
    unlink(draft);
    return made;
}

static void keep_private(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && status.st_mode & (S_IRWXG | S_IRWXO) &&
        chmod(path, S_IRUSR | S_IWUSR) == 0)
        log_warning("%s could be read by other users, and is now private", path);
}

static bool parse_key_file(byte_buffer *file, key_pair *out)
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

bool key_pair_load(const char *path, key_pair *out, error_info *error)
{
    byte_buffer file = {0};
    if ((!file_exists(path) && !make_key_file(path, error)) ||
        !file_read(path, FILE_BYTES_MAX, &file, error))
        return false;
    bool parsed = parse_key_file(&file, out);
    bytes_free(&file);
    if (!parsed)
        return error_set(error,
                         "%s is not a Moonroom key file: restore it, or delete it to start "
                         "again with a new key",
                         path);
    keep_private(path);
    return true;
}

bool key_pair_load_user(const char *name, key_pair *out, error_info *error)
{
    char folder[PATH_BYTES], path[PATH_BYTES];
    if (!path_user_folder(folder, FOLDER_CONFIG, error))
        return false;
    if (!path_join(path, folder, name))
        return error_set(error, "%s: the path is too long", folder);
    return key_pair_load(path, out, error);
}
