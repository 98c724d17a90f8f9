/* Levels by hash: those in use, in memory, over a folder of bounded size. All the sessions of a
 * process share one, and so share each download and each loaded level. For one thread; it reads,
 * writes and builds on others. Only level transfers look inside. */
#pragma once

#include "common/level/loaded_level.h"

#define LEVEL_CACHE_BYTES_DEFAULT (UINT64_C(2) << 30)

typedef struct {
    const char *folder; /* NULL for memory alone */
    uint64_t bytes_max; /* of the folder; 0 selects the default */
    level_use use;
    bool synchronous; /* no threads, so that a test on a fake clock repeats exactly */
} level_cache_config;

typedef struct level_cache level_cache;

level_cache *level_cache_create(const level_cache_config *config);
/* In the user's cache folder; with a warning, in memory alone if that cannot be made. */
level_cache *level_cache_create_user(level_use use);
void level_cache_destroy(level_cache *cache); /* accepts NULL; after its level transfers */
