#include "client/storage/disk/level_folder.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "common/platform/file_handle.h"

#include <stdio.h>
#include <stdlib.h>

enum { HASH_DIGITS = 2 * LEVEL_HASH_BYTES, FILE_NAME_BYTES = HASH_DIGITS + 64 };

#define WHOLE ".mrl"
#define PART ".part"

typedef struct {
    char name[FILE_NAME_BYTES];
    file_info info;
} cached_file;

typedef struct {
    const char *folder;
    cached_file *files;
    size_t count, capacity;
} file_list;

static bool path_of(const level_folder *self, const level_hash *hash, const char *suffix,
                    char path[PATH_BYTES])
{
    char name[FILE_NAME_BYTES];
    bytes_to_hex(name, hash->bytes, sizeof hash->bytes);
    snprintf(name + HASH_DIGITS, sizeof name - HASH_DIGITS, "%s", suffix);
    return path_join(path, self->path, name);
}

static void remove_file(const level_folder *self, const level_hash *hash, const char *suffix)
{
    char path[PATH_BYTES];
    if (path_of(self, hash, suffix, path))
        file_remove(path);
}

/* Whatever starts with a hash, so that a write that was cut short is cleared away in its turn. */
static bool list_file(void *context, const char *name)
{
    file_list *list = context;
    cached_file file;
    char path[PATH_BYTES];
    if (strspn(name, "0123456789abcdef") != HASH_DIGITS || strlen(name) >= sizeof file.name ||
        !path_join(path, list->folder, name) || file_stat(path, &file.info) != 0)
        return true;
    memcpy(file.name, name, strlen(name) + 1);
    list->files = memory_reserve(list->files, &list->capacity, list->count + 1, sizeof file);
    list->files[list->count++] = file;
    return true;
}

static int latest_first(const void *a, const void *b)
{
    uint64_t a_ns = ((const cached_file *)a)->info.modified_ns;
    uint64_t b_ns = ((const cached_file *)b)->info.modified_ns;
    return (a_ns < b_ns) - (a_ns > b_ns);
}

static void make_room(const level_folder *self, uint64_t needed)
{
    file_list list = {.folder = self->path};
    folder_list(self->path, list_file, &list);
    if (!list.files)
        return;
    qsort(list.files, list.count, sizeof *list.files, latest_first);
    for (size_t i = 0; i < list.count; i++) {
        char path[PATH_BYTES];
        needed += list.files[i].info.size;
        if (needed > self->bytes_max && path_join(path, self->path, list.files[i].name))
            file_remove(path);
    }
    free(list.files);
}

/* File systems stamp writes with a coarser clock than this. */
static void mark_used(const char *path)
{
    file_set_modified(path, clock_unix_ns());
}

static bool read_file(const level_folder *self, const level_hash *hash, const char *suffix,
                      byte_buffer *out)
{
    char path[PATH_BYTES];
    error_info ignored;
    if (!path_of(self, hash, suffix, path) || !file_read(path, LEVEL_BYTES_MAX, out, &ignored))
        return false;
    mark_used(path);
    return true;
}

stored_level level_folder_read(const level_folder *self, const level_hash *hash, byte_buffer *out)
{
    if (read_file(self, hash, WHOLE, out))
        return STORED_WHOLE;
    return read_file(self, hash, PART, out) ? STORED_PART : STORED_NOTHING;
}

bool level_folder_write(const level_folder *self, const level_hash *hash, const byte_buffer *file,
                        error_info *error)
{
    remove_file(self, hash, PART);
    if (file->size > self->bytes_max)
        return true;
    char path[PATH_BYTES];
    if (!path_of(self, hash, WHOLE, path))
        return error_set(error, "%s: the path is too long", self->path);
    make_room(self, file->size);
    if (!folder_make(self->path, error) ||
        !file_write(path, file->data, file->size, FILE_SHARED, error))
        return false;
    mark_used(path);
    return true;
}

void level_folder_delete(const level_folder *self, const level_hash *hash)
{
    remove_file(self, hash, WHOLE);
    remove_file(self, hash, PART);
}

/* Of two programs that download one level, whichever is ahead extends the part. */
void level_folder_append(const level_folder *self, const level_hash *hash, size_t offset,
                         const uint8_t *data, size_t size)
{
    char path[PATH_BYTES];
    error_info ignored;
    if (offset + size > self->bytes_max || !path_of(self, hash, PART, path) ||
        !folder_make(self->path, &ignored))
        return;
    if (offset == 0)
        make_room(self, size);
    file_handle part = file_open(path, FILE_OPEN_APPEND);
    if (part < 0)
        return;
    file_lock(part, FILE_LOCK_EXCLUSIVE);
    file_info info;
    if (file_handle_stat(part, &info) == 0 && info.size >= offset && info.size < offset + size)
        file_write_all(part, data + (info.size - offset), offset + size - info.size);
    file_close(part);
}
