/* The inside of a level_cache, for level transfers. */
#pragma once

#include "client/storage/level_cache.h"
#include "common/platform/background_job.h"
#include "proto/transfer/transfer.h"

typedef enum {
    ENTRY_READING, /* from the folder; if that fails, it is wanted */
    ENTRY_WANTED,
    ENTRY_BUILDING,
    ENTRY_READY,
    ENTRY_FAILED,
} entry_phase;

/* While it is being read or built, its background job has `receiver`, `built` and `problem`. */
typedef struct cache_entry {
    struct cache_entry *next;
    const level_cache *cache;
    level_hash hash;
    uint32_t users;
    entry_phase phase;
    bool claimed; /* by the one level transfer that is downloading it */
    transfer_receiver receiver;
    background_job job;
    loaded_level *built;
    error_info problem;
} cache_entry;

cache_entry *level_cache_acquire(level_cache *cache, const level_hash *hash);
void level_cache_release(cache_entry *entry); /* accepts NULL */
/* For a wanted entry whose file has all arrived. */
void level_cache_build(cache_entry *entry);
/* Collects finished work, and frees what nobody uses. */
void level_cache_step(level_cache *cache);
