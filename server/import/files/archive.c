#include "server/import/files/archive.h"

#include "common/base/memory.h"
#include "server/import/files/file_name.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <zip.h>

enum { READ_BYTES = 1 << 20 };

typedef struct {
    char *path;
    const char *name; /* the end of `path` */
    zip_t *volume;
    uint64_t index, size;
    zip_t *inner; /* once the entry is opened as an archive */
    byte_buffer inner_bytes;
} archive_entry;

struct archive {
    zip_t *outer;
    archive_entry *entries;
    size_t count, capacity;
};

/* `folder` is empty or ends with a slash. */
static bool list_volume(archive *zip, zip_t *volume, const char *folder, error_info *error)
{
    uint64_t count = (uint64_t)zip_get_num_entries(volume, 0);
    if (zip->count + count > ARCHIVE_ENTRIES_MAX)
        return error_set(error, "the archive has more than %d entries", ARCHIVE_ENTRIES_MAX);
    for (uint64_t i = 0; i < count; i++) {
        zip_stat_t status;
        char path[PATH_BYTES];
        /* Raw, because a model that was zipped on Windows names its files in the same bytes. */
        if (zip_stat_index(volume, i, ZIP_FL_ENC_RAW, &status) != 0 ||
            *file_name_base(status.name) == '\0' ||
            !file_name_resolve(path, folder, status.name + strspn(status.name, "/")) ||
            file_name_is_hidden(path))
            continue;
        zip->entries =
            memory_reserve(zip->entries, &zip->capacity, zip->count + 1, sizeof *zip->entries);
        char *kept = memory_copy_text(path);
        zip->entries[zip->count++] = (archive_entry){kept, path_name(kept), volume, i, status.size};
    }
    return true;
}

/* Takes `source`, which may be NULL after a failure that `cause` describes. */
static zip_t *open_volume(zip_source_t *source, zip_error_t *cause, error_info *error)
{
    zip_t *volume = source ? zip_open_from_source(source, ZIP_RDONLY, cause) : NULL;
    if (!volume) {
        error_format(error, "the archive is cut off or damaged (%s)", zip_error_strerror(cause));
        zip_source_free(source);
    }
    zip_error_fini(cause);
    return volume;
}

archive *archive_open(const char *path, error_info *error)
{
    zip_error_t cause;
    zip_error_init(&cause);
    archive *zip = memory_zeroed(1, sizeof *zip);
    zip->outer = open_volume(zip_source_file_create(path, 0, -1, &cause), &cause, error);
    if (zip->outer && list_volume(zip, zip->outer, "", error))
        return zip;
    archive_close(zip);
    return NULL;
}

bool archive_open_inner(archive *zip, size_t entry, byte_buffer *bytes, error_info *error)
{
    archive_entry *holder = &zip->entries[entry];
    holder->inner_bytes = *bytes;
    *bytes = (byte_buffer){0};

    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source =
        zip_source_buffer_create(holder->inner_bytes.data, holder->inner_bytes.size, 0, &cause);
    holder->inner = open_volume(source, &cause, error);
    char folder[PATH_BYTES + 1];
    snprintf(folder, sizeof folder, "%s/", holder->path);
    return holder->inner && list_volume(zip, holder->inner, folder, error);
}

void archive_close(archive *zip)
{
    if (!zip)
        return;
    for (size_t i = 0; i < zip->count; i++) {
        zip_discard(zip->entries[i].inner);
        bytes_free(&zip->entries[i].inner_bytes);
        free(zip->entries[i].path);
    }
    zip_discard(zip->outer);
    free(zip->entries);
    free(zip);
}

size_t archive_count(const archive *zip)
{
    return zip->count;
}

const char *archive_path(const archive *zip, size_t entry)
{
    return zip->entries[entry].path;
}

uint64_t archive_size(const archive *zip, size_t entry)
{
    return zip->entries[entry].size;
}

bool archive_is_opened(const archive *zip, size_t entry)
{
    return zip->entries[entry].inner != NULL;
}

static size_t shared_start(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && strncasecmp(a + length, b + length, 1) == 0)
        length++;
    return length;
}

bool archive_find(const archive *zip, const char *beside, const char *reference,
                  int64_t *steps_left, size_t *entry)
{
    char path[PATH_BYTES];
    const char *near = file_name_resolve(path, beside, reference) ? path : beside;
    const char *name = file_name_base(reference);
    size_t best = 0;
    for (size_t i = 0; i < zip->count && --*steps_left >= 0; i++) {
        name_likeness likeness = file_name_compare(name, zip->entries[i].name);
        if (likeness == NAME_DIFFERS)
            continue;
        /* The right kind of file counts most, then its folder, and its letter case least. */
        size_t score = (likeness >= NAME_OTHER_CASE ? 4 * PATH_BYTES : 1) +
                       2 * shared_start(near, zip->entries[i].path) + (likeness == NAME_SAME);
        if (score > best) {
            best = score;
            *entry = i;
        }
    }
    return best > 0;
}

bool archive_read(archive *zip, size_t entry, size_t size_max, byte_buffer *out, error_info *error)
{
    const archive_entry *wanted = &zip->entries[entry];
    zip_file_t *file = zip_fopen_index(wanted->volume, wanted->index, 0);
    if (!file && zip_error_code_zip(zip_get_error(wanted->volume)) == ZIP_ER_NOPASSWD)
        return error_set(error, "it needs a password; unpack the archive first");
    if (!file)
        return error_set(error, "it cannot be unpacked (%s)", zip_strerror(wanted->volume));

    size_t start = out->size, size = 0;
    uint8_t *data = bytes_extend(out, size_max);
    zip_int64_t got = 0;
    while (size < size_max &&
           (got = zip_fread(file, data + size, MIN(READ_BYTES, size_max - size))) > 0)
        size += (size_t)got;
    bytes_truncate(out, start + size);
    if (got < 0)
        error_format(error, "it is damaged in the archive (%s)", zip_file_strerror(file));
    zip_fclose(file);
    return got >= 0;
}
