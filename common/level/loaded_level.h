/* A baked level made ready for use: its file, its hash, its contents and its octree. It never
 * changes, and threads share it by counting references. */
#pragma once

#include "common/collide/octree.h"
#include "common/level/level.h"

#include <stdatomic.h>

enum { LEVEL_HASH_BYTES = 32 };

/* BLAKE2b-256 of the file. All zeros stands for no file. */
typedef struct {
    uint8_t bytes[LEVEL_HASH_BYTES];
} level_hash;

typedef enum {
    LEVEL_SIMULATED, /* once validated, the vertices, indices and textures are released */
    LEVEL_DRAWN,
} level_use;

typedef struct {
    level_hash hash;
    byte_buffer file;
    level contents;
    bounds extent; /* level_extent */
    octree *solid;
    octree *camera; /* LEVEL_DRAWN only; the same tree as `solid` when no part differs */
    atomic_uint references;
} loaded_level;

level_hash level_hash_of(const uint8_t *bytes, size_t size);
bool level_hash_equal(const level_hash *a, const level_hash *b);

/* Takes `file` and leaves it empty, even on failure. Slow for a large level: keep it off the tick.
 * The caller holds one reference. */
loaded_level *loaded_level_create(byte_buffer *file, level_use use, error_info *error);
/* Bakes `source` first; for levels that code builds. */
loaded_level *loaded_level_bake(const level *source, level_use use, error_info *error);
loaded_level *loaded_level_retain(loaded_level *shared); /* both accept NULL */
void loaded_level_release(loaded_level *shared);
