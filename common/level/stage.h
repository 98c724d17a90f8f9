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
    STAGE_SIMULATED, /* once validated, the vertices, indices and textures are released */
    STAGE_DRAWN,
} stage_use;

typedef struct {
    level_hash hash;
    byte_buffer file;
    level level;
    bounds extent; /* of every triangle */
    octree *solid;
    octree *camera; /* STAGE_DRAWN only; the same tree as `solid` when no part differs */
    atomic_uint references;
} stage;

level_hash level_hash_of(const uint8_t *bytes, size_t size);
bool level_hash_equal(const level_hash *a, const level_hash *b);

/* Takes `file` and leaves it empty, even on failure. Slow for a large level: keep it off the tick.
 * The caller holds one reference. */
stage *stage_create(byte_buffer *file, stage_use use, error_info *error);
/* Bakes `source` first; for levels that code builds. */
stage *stage_from_level(const level *source, stage_use use, error_info *error);
stage *stage_retain(stage *shared); /* both accept NULL */
void stage_release(stage *shared);
