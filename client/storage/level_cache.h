/* Levels by hash: those in use, in memory, over a storage. Sessions that share one share each
 * download and each loaded level. For one thread; it reads, writes and builds in the storage's
 * jobs. */
#pragma once

#include "client/storage/storage.h"

typedef struct {
    storage *storage; /* borrowed; NULL for memory alone */
    level_use use;
    uint32_t file_bytes_max; /* a larger level is not downloaded; 0 for no limit of its own */
    bool synchronous;        /* no jobs, so that a test on a fake clock repeats exactly */
} level_cache_config;

typedef struct level_cache level_cache;

level_cache *level_cache_create(const level_cache_config *config);
/* Accepts NULL. It waits for a level that is being built. Destroy its sessions first. */
void level_cache_destroy(level_cache *cache);
/* Collects finished work, and frees what nobody uses. */
void level_cache_step(level_cache *cache);
