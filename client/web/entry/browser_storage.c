#include "client/web/entry/browser_storage.h"

#include "client/web/entry/browser.h"

#include <stdlib.h>

#define UNUSED __attribute__((unused))
#define KEY_RECORD "player.key"

typedef struct {
    char text[2 * LEVEL_HASH_BYTES + 1];
} level_name;

static level_name name_of(const level_hash *hash)
{
    level_name name;
    bytes_to_hex(name.text, hash->bytes, sizeof hash->bytes);
    return name;
}

static bool read_record(UNUSED storage *self, const char *name, byte_buffer *out)
{
    char *text = browser_record_read(name);
    if (!text)
        return false;
    bytes_append(out, text, strlen(text));
    free(text);
    return true;
}

static void write_record(UNUSED storage *self, const char *name, const char *text)
{
    browser_record_write(name, text);
}

/* A guest has no way to mend a damaged key, so it is replaced. */
static bool claim_key(storage *self, key_pair *out, UNUSED error_info *error)
{
    byte_buffer kept = {0};
    if (!read_record(self, KEY_RECORD, &kept) || !key_pair_read_text(&kept, out)) {
        char text[KEY_PAIR_TEXT_BYTES];
        *out = key_pair_generate();
        key_pair_write_text(text, out);
        write_record(self, KEY_RECORD, text);
    }
    bytes_free(&kept);
    return true;
}

static stored_level read_level(UNUSED storage *self, const level_hash *hash, byte_buffer *out)
{
    int size = browser_level_size(name_of(hash).text);
    if (size <= 0)
        return size == BROWSER_NOT_YET ? STORED_PENDING : STORED_NOTHING;
    browser_level_take(name_of(hash).text, bytes_extend(out, (size_t)size));
    return STORED_WHOLE;
}

static void write_level(UNUSED storage *self, const level_hash *hash, const byte_buffer *file)
{
    browser_level_write(name_of(hash).text, file->data, file->size);
}

static void delete_level(UNUSED storage *self, const level_hash *hash)
{
    browser_level_delete(name_of(hash).text);
}

static void destroy(UNUSED storage *self)
{
}

storage *browser_storage(void)
{
    static const storage_calls calls = {
        .claim_key = claim_key,
        .read_record = read_record,
        .write_record = write_record,
        .read_level = read_level,
        .write_level = write_level,
        .delete_level = delete_level,
        .destroy = destroy,
    };
    static storage only = {&calls};
    return &only;
}
