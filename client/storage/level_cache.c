#include "client/storage/cached_level.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { MISSES_MAX = 40, PART_STEP_BYTES = 256 << 10 };

typedef enum {
    ENTRY_UNREAD,
    ENTRY_READING, /* the job has `receiver`, `stored`, `built` and `problem` */
    ENTRY_WANTED,  /* a job may be storing `part`, whose bytes stay where they are */
    ENTRY_ARRIVED,
    ENTRY_BUILDING, /* the job has `receiver`, `built` and `problem` */
    ENTRY_BUILT,
    ENTRY_UNUSABLE,
} entry_phase;

struct cached_level {
    cached_level *next;
    const level_cache_config *config;
    level_hash hash;
    uint32_t users, misses;
    entry_phase phase;
    bool claimed;
    stored_level stored;
    transfer_receiver receiver;
    uint32_t total; /* of the download, for while a job has the receiver */
    struct {
        const uint8_t *file;
        size_t from, to;
    } part;
    storage_job *job;
    loaded_level *built;
    error_info problem;
};

struct level_cache {
    level_cache_config config;
    cached_level *entries;
};

level_cache *level_cache_create(const level_cache_config *config)
{
    level_cache *cache = memory_zeroed(1, sizeof *cache);
    cache->config = *config;
    return cache;
}

static void start_job(cached_level *entry, void (*work)(void *context))
{
    assert(!entry->job);
    storage *store = entry->config->storage;
    if (store && store->calls->start_job && !entry->config->synchronous)
        entry->job = store->calls->start_job(work, entry);
    else
        work(entry);
}

/* True when no job is running. */
static bool finish_job(cached_level *entry, bool wait)
{
    if (entry->job && entry->config->storage->calls->finish_job(entry->job, wait))
        entry->job = NULL;
    return !entry->job;
}

static void free_entry(cached_level *entry)
{
    finish_job(entry, true);
    bytes_free(&entry->receiver.file);
    loaded_level_release(entry->built);
    free(entry);
}

void level_cache_destroy(level_cache *cache)
{
    if (!cache)
        return;
    for (cached_level *entry = cache->entries, *next; entry; entry = next) {
        next = entry->next;
        free_entry(entry);
    }
    free(cache);
}

static void delete_stored(const cached_level *entry)
{
    storage *store = entry->config->storage;
    if (store)
        store->calls->delete_level(store, &entry->hash);
}

static bool build(cached_level *entry)
{
    entry->built = loaded_level_create(&entry->receiver.file, entry->config->use, &entry->problem);
    if (entry->built && !level_hash_equal(&entry->built->hash, &entry->hash)) {
        loaded_level_release(entry->built);
        entry->built = NULL;
        error_format(&entry->problem, "it does not match its hash");
    }
    if (!entry->built)
        delete_stored(entry);
    return entry->built != NULL;
}

static void read_stored(void *context)
{
    cached_level *entry = context;
    storage *store = entry->config->storage;
    entry->stored = store->calls->read_level(store, &entry->hash, &entry->receiver.file);
    if (entry->stored == STORED_WHOLE)
        build(entry);
}

static void build_and_store(void *context)
{
    cached_level *entry = context;
    storage *store = entry->config->storage;
    if (build(entry) && store)
        store->calls->write_level(store, &entry->hash, &entry->built->file);
}

static void store_part(void *context)
{
    cached_level *entry = context;
    storage *store = entry->config->storage;
    store->calls->append_part(store, &entry->hash, entry->part.from,
                              entry->part.file + entry->part.from,
                              entry->part.to - entry->part.from);
}

static void download_from_start(cached_level *entry)
{
    finish_job(entry, true);
    bytes_free(&entry->receiver.file);
    entry->receiver = (transfer_receiver){0};
    entry->part.to = 0;
    entry->stored = STORED_NOTHING;
    entry->phase = ENTRY_WANTED;
}

static void step_reading(cached_level *entry)
{
    if (entry->stored == STORED_PENDING) {
        entry->phase = ENTRY_UNREAD;
        return;
    }
    entry->phase = entry->built ? ENTRY_BUILT : ENTRY_WANTED;
    entry->part.to = entry->receiver.file.size;
}

static void step_wanted(cached_level *entry)
{
    storage *store = entry->config->storage;
    const byte_buffer *file = &entry->receiver.file;
    if (!store || !store->calls->append_part || file->size - entry->part.to < PART_STEP_BYTES)
        return;
    entry->part.file = file->data;
    entry->part.from = entry->part.to;
    entry->part.to = file->size;
    start_job(entry, store_part);
}

/* A level that fails after being resumed may owe that to the stored part. */
static void step_building(cached_level *entry)
{
    if (!entry->built && entry->stored == STORED_PART)
        download_from_start(entry);
    else
        entry->phase = entry->built ? ENTRY_BUILT : ENTRY_UNUSABLE;
}

static void step_entry(cached_level *entry)
{
    if (entry->phase == ENTRY_UNREAD) {
        entry->phase = ENTRY_READING;
        start_job(entry, read_stored);
    } else if (entry->phase == ENTRY_ARRIVED && finish_job(entry, false)) {
        entry->phase = ENTRY_BUILDING;
        start_job(entry, build_and_store);
    }
    if (!finish_job(entry, false))
        return;
    if (entry->phase == ENTRY_READING)
        step_reading(entry);
    else if (entry->phase == ENTRY_WANTED)
        step_wanted(entry);
    else if (entry->phase == ENTRY_BUILDING)
        step_building(entry);
}

void level_cache_step(level_cache *cache)
{
    for (cached_level **place = &cache->entries; *place;) {
        cached_level *entry = *place;
        step_entry(entry);
        if (entry->users == 0 && !entry->job) {
            *place = entry->next;
            free_entry(entry);
        } else {
            place = &entry->next;
        }
    }
}

cached_level *cached_level_acquire(level_cache *cache, const level_hash *hash)
{
    for (cached_level *entry = cache->entries; entry; entry = entry->next) {
        if (entry->phase != ENTRY_UNUSABLE && level_hash_equal(&entry->hash, hash)) {
            entry->users++;
            return entry;
        }
    }
    cached_level *entry = memory_zeroed(1, sizeof *entry);
    entry->next = cache->entries;
    entry->config = &cache->config;
    entry->hash = *hash;
    entry->users = 1;
    entry->phase = cache->config.storage ? ENTRY_UNREAD : ENTRY_WANTED;
    cache->entries = entry;
    return entry;
}

void cached_level_release(cached_level *entry)
{
    if (!entry)
        return;
    assert(entry->users > 0);
    entry->users--;
}

transfer_status cached_level_status(const cached_level *entry)
{
    transfer_status status = {PROGRESS_BUILDING, entry->total, entry->total, ""};
    if (entry->phase == ENTRY_WANTED) {
        status.phase = PROGRESS_MOVING;
        status.bytes_done = MIN(entry->receiver.file.size, entry->total);
    } else if (entry->phase == ENTRY_BUILT) {
        status.phase = PROGRESS_DONE;
    } else if (entry->phase == ENTRY_UNUSABLE) {
        status.phase = PROGRESS_FAILED;
        status.text = entry->problem.message;
    }
    return status;
}

loaded_level *cached_level_get(const cached_level *entry)
{
    return entry->phase == ENTRY_BUILT ? entry->built : NULL;
}

bool cached_level_claim(cached_level *entry, transfer_route from, uint32_t stream)
{
    if (entry->phase != ENTRY_WANTED || entry->claimed)
        return false;
    entry->claimed = true;
    entry->receiver.bytes_max = entry->config->file_bytes_max;
    transfer_receiver_ask(&entry->receiver, from, stream, &entry->hash);
    return true;
}

void cached_level_unclaim(cached_level *entry)
{
    entry->claimed = false;
}

transfer_receiver *cached_level_receiver(cached_level *entry)
{
    assert(entry->claimed && entry->phase == ENTRY_WANTED);
    return &entry->receiver;
}

bool cached_level_took_data(cached_level *entry)
{
    const transfer_receiver *receiver = cached_level_receiver(entry);
    entry->misses = 0;
    entry->total = receiver->total;
    if (transfer_receiver_too_large(receiver)) {
        entry->phase = ENTRY_UNUSABLE;
        error_format(&entry->problem, "at %.0f MB, it is too large for this device",
                     receiver->total / 1e6);
    } else if (transfer_receiver_complete(receiver)) {
        entry->phase = ENTRY_ARRIVED;
    }
    entry->claimed = entry->phase == ENTRY_WANTED;
    return entry->claimed;
}

void cached_level_missed(cached_level *entry)
{
    entry->claimed = false;
    if (entry->stored == STORED_PART && entry->receiver.total == 0) {
        delete_stored(entry);
        download_from_start(entry);
    }
    if (++entry->misses == MISSES_MAX) {
        entry->phase = ENTRY_UNUSABLE;
        error_format(&entry->problem, "the room does not have the level that it named");
    }
}
