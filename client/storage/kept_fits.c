/* A record holds the file's size, a space, and the fit as flags. */
#include "client/storage/kept_fits.h"

#include "common/base/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { SIZE_RATIO_MAX = 4, NAME_HASH_BYTES = 16 };

static void record_name(char name[RECORD_NAME_BYTES], const char *path)
{
    char digits[2 * NAME_HASH_BYTES + 1];
    level_hash hash = level_hash_of((const uint8_t *)path, strlen(path));
    bytes_to_hex(digits, hash.bytes, NAME_HASH_BYTES);
    snprintf(name, RECORD_NAME_BYTES, "fits/%s", digits);
}

static bool parse(char *record, uint64_t size, level_fit *fit)
{
    text_trim(record);
    char *space = strchr(record, ' ');
    if (!space)
        return false;
    *space = '\0';
    uint64_t kept_size;
    error_info ignored;
    return text_to_u64(record, &kept_size) && kept_size / SIZE_RATIO_MAX <= size &&
           size / SIZE_RATIO_MAX <= kept_size && level_fit_parse(space + 1, fit, &ignored);
}

bool kept_fit_read(storage *store, const char *path, uint64_t size, level_fit *fit)
{
    char name[RECORD_NAME_BYTES];
    byte_buffer record = {0};
    level_fit kept = {0};
    record_name(name, path);
    bool found = store && store->calls->read_record(store, name, &record) && record.size > 0 &&
                 parse((char *)record.data, size, &kept);
    bytes_free(&record);
    if (found)
        *fit = kept;
    return found;
}

void kept_fit_write(storage *store, const char *path, uint64_t size, const level_fit *fit)
{
    char name[RECORD_NAME_BYTES], flags[FIT_TEXT_BYTES], record[FIT_TEXT_BYTES + 24];
    record_name(name, path);
    if (fit) {
        level_fit_format(fit, flags);
        snprintf(record, sizeof record, "%" PRIu64 " %s", size, flags);
    }
    if (store)
        store->calls->write_record(store, name, fit ? record : NULL);
}
