#include "client/storage/level_cache_entry.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "common/platform/file.h"
#include "common/platform/log.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { HASH_DIGITS = 2 * LEVEL_HASH_BYTES };

struct level_cache {
    level_cache_config config; /* owns the folder's name */
    cache_entry *entries;
};

typedef struct {
    char name[HASH_DIGITS + 64];
    uint64_t size, used_ns;
} cached_file;

level_cache *level_cache_create(const level_cache_config *config)
{
    level_cache *cache = memory_zeroed(1, sizeof *cache);
    cache->config = *config;
    if (config->folder)
        cache->config.folder = memory_copy_text(config->folder);
    if (config->bytes_max == 0)
        cache->config.bytes_max = LEVEL_CACHE_BYTES_DEFAULT;
    return cache;
}

level_cache *level_cache_create_user(level_use use)
{
    char parent[PATH_BYTES], folder[PATH_BYTES];
    error_info error = {"the path is too long"};
    bool usable =
        path_user_folder(parent, FOLDER_CACHE, &error) && path_join(folder, parent, "levels");
    if (!usable)
        log_warning("levels will not be cached: %s", error.message);
    return level_cache_create(&(level_cache_config){.folder = usable ? folder : NULL, .use = use});
}

static void free_entry(cache_entry *entry)
{
    background_job_wait(&entry->job);
    bytes_free(&entry->receiver.file);
    loaded_level_release(entry->built);
    free(entry);
}

void level_cache_destroy(level_cache *cache)
{
    if (!cache)
        return;
    for (cache_entry *entry = cache->entries, *next; entry; entry = next) {
        next = entry->next;
        free_entry(entry);
    }
    free((char *)cache->config.folder);
    free(cache);
}

static bool entry_path(const cache_entry *entry, char path[PATH_BYTES])
{
    char name[HASH_DIGITS + sizeof ".mrl"];
    bytes_to_hex(name, entry->hash.bytes, sizeof entry->hash.bytes);
    memcpy(name + HASH_DIGITS, ".mrl", sizeof ".mrl");
    return entry->cache->config.folder && path_join(path, entry->cache->config.folder, name);
}

/* Whatever starts with a hash, so that a write that was cut short is cleared away in its turn. */
static cached_file *list_files(const char *folder, size_t *count)
{
    cached_file *files = NULL;
    size_t capacity = 0;
    DIR *listing = opendir(folder);
    for (struct dirent *item; listing && (item = readdir(listing));) {
        size_t length = strlen(item->d_name);
        struct stat status;
        if (strspn(item->d_name, "0123456789abcdef") != HASH_DIGITS ||
            length >= sizeof files->name || fstatat(dirfd(listing), item->d_name, &status, 0) != 0)
            continue;
        files = memory_reserve(files, &capacity, *count + 1, sizeof *files);
        cached_file *file = &files[(*count)++];
        memcpy(file->name, item->d_name, length + 1);
        file->size = (uint64_t)status.st_size;
        file->used_ns = status.st_mtim.tv_sec * SECOND_NS + status.st_mtim.tv_nsec;
    }
    if (listing)
        closedir(listing);
    return files;
}

static int latest_first(const void *a, const void *b)
{
    uint64_t a_ns = ((const cached_file *)a)->used_ns, b_ns = ((const cached_file *)b)->used_ns;
    return (a_ns < b_ns) - (a_ns > b_ns);
}

static void trim_folder(const char *folder, uint64_t bytes_max)
{
    size_t count = 0;
    cached_file *files = list_files(folder, &count);
    if (!files)
        return;
    qsort(files, count, sizeof *files, latest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        char path[PATH_BYTES];
        total += files[i].size;
        if (total > bytes_max && path_join(path, folder, files[i].name))
            remove(path);
    }
    free(files);
}

/* File systems stamp writes with a coarser clock than this. */
static void mark_used(const char *path)
{
    file_set_modified(path, clock_unix_ns());
}

static void save(const cache_entry *entry)
{
    const level_cache_config *config = &entry->cache->config;
    const byte_buffer *file = &entry->built->file;
    char path[PATH_BYTES];
    error_info error;
    if (!entry_path(entry, path) || file->size > config->bytes_max)
        return;
    trim_folder(config->folder, config->bytes_max - file->size);
    if (folder_make(config->folder, &error) &&
        file_write(path, file->data, file->size, FILE_SHARED, &error))
        mark_used(path);
    else
        log_warning("the level will not be cached: %s", error.message);
}

static bool build(cache_entry *entry, byte_buffer *file)
{
    entry->built = loaded_level_create(file, entry->cache->config.use, &entry->problem);
    if (entry->built && !level_hash_equal(&entry->built->hash, &entry->hash)) {
        loaded_level_release(entry->built);
        entry->built = NULL;
        error_format(&entry->problem, "it does not match its hash");
    }
    return entry->built != NULL;
}

static void build_from_folder(void *context)
{
    cache_entry *entry = context;
    char path[PATH_BYTES];
    byte_buffer file = {0};
    entry_path(entry, path);
    if (file_read(path, LEVEL_BYTES_MAX, &file, &entry->problem) && build(entry, &file))
        mark_used(path);
    else
        remove(path);
}

static void build_from_download(void *context)
{
    cache_entry *entry = context;
    if (build(entry, &entry->receiver.file))
        save(entry);
}

cache_entry *level_cache_acquire(level_cache *cache, const level_hash *hash)
{
    for (cache_entry *entry = cache->entries; entry; entry = entry->next) {
        if (entry->phase != ENTRY_FAILED && level_hash_equal(&entry->hash, hash)) {
            entry->users++;
            return entry;
        }
    }
    cache_entry *entry = memory_zeroed(1, sizeof *entry);
    entry->next = cache->entries;
    entry->cache = cache;
    entry->hash = *hash;
    entry->users = 1;
    cache->entries = entry;

    char path[PATH_BYTES];
    entry->phase = entry_path(entry, path) && file_exists(path) ? ENTRY_READING : ENTRY_WANTED;
    if (entry->phase == ENTRY_READING)
        background_job_start(&entry->job, build_from_folder, entry, cache->config.synchronous);
    return entry;
}

void level_cache_release(cache_entry *entry)
{
    if (entry)
        entry->users--;
}

void level_cache_build(cache_entry *entry)
{
    entry->phase = ENTRY_BUILDING;
    background_job_start(&entry->job, build_from_download, entry, entry->cache->config.synchronous);
}

void level_cache_step(level_cache *cache)
{
    for (cache_entry **place = &cache->entries; *place;) {
        cache_entry *entry = *place;
        if (background_job_collect(&entry->job)) {
            entry_phase otherwise = entry->phase == ENTRY_READING ? ENTRY_WANTED : ENTRY_FAILED;
            entry->phase = entry->built ? ENTRY_READY : otherwise;
        }
        if (entry->users == 0 && !entry->job.started) {
            *place = entry->next;
            free_entry(entry);
        } else {
            place = &entry->next;
        }
    }
}
