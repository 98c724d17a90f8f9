#include "client/storage/disk/disk_storage.h"

#include "client/storage/disk/level_folder.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/background_job.h"
#include "common/platform/file_handle.h"
#include "common/platform/log.h"
#include "proto/secure/key_file/key_file.h"

#include <stdio.h>
#include <stdlib.h>

enum { LASTING_KEYS_MAX = 16 };

typedef struct {
    storage base;
    char config_folder[PATH_BYTES], level_folder[PATH_BYTES]; /* empty for the user's */
    uint64_t level_bytes_max;
    file_handle key_lock;
} disk_storage;

struct storage_job {
    background_job job;
};

static bool config_path(const storage *base, const char *name, char path[PATH_BYTES],
                        error_info *error)
{
    text_copy(path, PATH_BYTES, ((const disk_storage *)base)->config_folder);
    if (!path[0] && !path_user_folder(path, FOLDER_CONFIG, error))
        return false;
    return path_join(path, path, name) || error_set(error, "%s: the path is too long", name);
}

/* A room knows a player by key, so two windows on one machine need two keys. Each takes the first
 * of the user's keys that no other holds a lock on, and so gets the same one back after a crash. */
static bool claim_key(storage *base, key_pair *out, error_info *error)
{
    disk_storage *self = (disk_storage *)base;
    char path[PATH_BYTES], name[32] = "player.key";
    for (unsigned number = 1; number <= LASTING_KEYS_MAX; number++) {
        if (number > 1)
            snprintf(name, sizeof name, "player-%u.key", number);
        if (!config_path(base, name, path, error) || !key_pair_load(path, out, error))
            return false;
        file_close(self->key_lock);
        self->key_lock = file_open(path, FILE_OPEN_READ);
        if (self->key_lock < 0 || file_try_lock(self->key_lock, FILE_LOCK_EXCLUSIVE))
            return true;
    }
    *out = key_pair_generate();
    return true;
}

/* One that cannot be read is there but empty, so that it is reported instead of being replaced. */
static bool read_record(storage *base, const char *name, byte_buffer *out)
{
    char path[PATH_BYTES];
    error_info error;
    if (!config_path(base, name, path, &error) || !file_exists(path))
        return false;
    if (!file_read(path, RECORD_BYTES_MAX, out, &error))
        log_warning("%s", error.message);
    text_decode(out);
    return true;
}

static bool save_record(const storage *base, const char *name, const char *text, error_info *error)
{
    char path[PATH_BYTES], folder[PATH_BYTES];
    if (!config_path(base, name, path, error))
        return false;
    if (!text) {
        int status = file_remove(path);
        return status == 0 || system_error_is_missing(status) ||
               error_set(error, "cannot delete %s: %s", path, system_error_text(status));
    }
    text_copy(folder, (size_t)(path_name(path) - path), path);
    return folder_make(folder, error) && file_write(path, text, strlen(text), FILE_PRIVATE, error);
}

static void write_record(storage *base, const char *name, const char *text)
{
    error_info error;
    if (!save_record(base, name, text, &error))
        log_warning("this will not be remembered: %s", error.message);
}

static bool find_levels(const storage *base, level_folder *out, error_info *error)
{
    const disk_storage *self = (const disk_storage *)base;
    out->bytes_max = self->level_bytes_max;
    text_copy(out->path, PATH_BYTES, self->level_folder);
    if (out->path[0])
        return true;
    return path_user_folder(out->path, FOLDER_CACHE, error) &&
           (path_join(out->path, out->path, "levels") || error_set(error, "the path is too long"));
}

static stored_level read_level(storage *base, const level_hash *hash, byte_buffer *out)
{
    level_folder folder;
    error_info error;
    return find_levels(base, &folder, &error) ? level_folder_read(&folder, hash, out)
                                              : STORED_NOTHING;
}

static void write_level(storage *base, const level_hash *hash, const byte_buffer *file)
{
    level_folder folder;
    error_info error;
    if (!find_levels(base, &folder, &error) || !level_folder_write(&folder, hash, file, &error))
        log_warning("the level will not be cached: %s", error.message);
}

static void delete_level(storage *base, const level_hash *hash)
{
    level_folder folder;
    error_info error;
    if (find_levels(base, &folder, &error))
        level_folder_delete(&folder, hash);
}

static void append_part(storage *base, const level_hash *hash, size_t offset, const uint8_t *data,
                        size_t size)
{
    level_folder folder;
    error_info error;
    if (find_levels(base, &folder, &error))
        level_folder_append(&folder, hash, offset, data, size);
}

static storage_job *start_job(void (*work)(void *context), void *context)
{
    storage_job *started = memory_zeroed(1, sizeof *started);
    background_job_start(&started->job, work, context, false);
    return started;
}

static bool finish_job(storage_job *started, bool wait)
{
    if (wait)
        background_job_wait(&started->job);
    else if (!background_job_collect(&started->job))
        return false;
    free(started);
    return true;
}

static void destroy(storage *base)
{
    file_close(((disk_storage *)base)->key_lock);
    free(base);
}

storage *disk_storage_open(const disk_storage_config *config)
{
    static const storage_calls calls = {claim_key,   read_record,  write_record, read_level,
                                        write_level, delete_level, append_part,  start_job,
                                        finish_job,  destroy};
    disk_storage *self = memory_zeroed(1, sizeof *self);
    self->base.calls = &calls;
    self->key_lock = -1;
    self->level_bytes_max =
        config->level_bytes_max ? config->level_bytes_max : LEVEL_FOLDER_BYTES_DEFAULT;
    if (config->config_folder)
        text_copy(self->config_folder, PATH_BYTES, config->config_folder);
    if (config->level_folder)
        text_copy(self->level_folder, PATH_BYTES, config->level_folder);
    return &self->base;
}

storage *disk_storage_open_user(void)
{
    return disk_storage_open(&(disk_storage_config){0});
}
