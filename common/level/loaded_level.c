#include "common/level/loaded_level.h"

#include "common/base/memory.h"

#include <sodium.h>
#include <stdlib.h>

level_hash level_hash_of(const uint8_t *bytes, size_t size)
{
    /* This only selects the processor's fastest BLAKE2b: the hash is the same if it fails. */
    __attribute__((unused)) int status = sodium_init();
    level_hash hash;
    crypto_generichash_blake2b(hash.bytes, sizeof hash.bytes, bytes, size, NULL, 0);
    return hash;
}

bool level_hash_equal(const level_hash *a, const level_hash *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

static void release_looks(level *contents)
{
    free(contents->normals);
    free(contents->uvs);
    free(contents->colours);
    contents->normals = NULL;
    contents->uvs = NULL;
    contents->colours = NULL;
    for (uint32_t i = 0; i < contents->texture_count; i++) {
        free(contents->textures[i].data);
        contents->textures[i].data = NULL;
    }
}

static void release_mesh(level *contents)
{
    free(contents->positions);
    free(contents->indices);
    contents->positions = NULL;
    contents->indices = NULL;
}

static bool camera_differs(const level *contents)
{
    for (uint32_t i = 0; i < contents->part_count; i++) {
        uint32_t flags = contents->parts[i].flags;
        if (!(flags & PART_SOLID) != !(flags & PART_BLOCKS_CAMERA))
            return true;
    }
    return false;
}

loaded_level *loaded_level_create(byte_buffer *file, level_use use, error_info *error)
{
    loaded_level *made = memory_zeroed(1, sizeof *made);
    atomic_init(&made->references, 1);
    made->file = *file;
    *file = (byte_buffer){0};

    level *contents = &made->contents;
    if (!level_read(made->file.data, made->file.size, contents, error)) {
        loaded_level_release(made);
        return NULL;
    }
    made->hash = level_hash_of(made->file.data, made->file.size);
    made->extent = level_extent(contents);

    if (use == LEVEL_SIMULATED)
        release_looks(contents); /* first, because building the tree is the peak of memory */
    made->solid = level_octree(contents, PART_SOLID);
    if (use == LEVEL_SIMULATED)
        release_mesh(contents);
    else if (camera_differs(contents))
        made->camera = level_octree(contents, PART_BLOCKS_CAMERA);
    else
        made->camera = made->solid;
    return made;
}

loaded_level *loaded_level_bake(const level *source, level_use use, error_info *error)
{
    byte_buffer file = {0};
    if (level_write(source, &file, error))
        return loaded_level_create(&file, use, error);
    bytes_free(&file);
    return NULL;
}

loaded_level *loaded_level_retain(loaded_level *shared)
{
    if (shared)
        atomic_fetch_add(&shared->references, 1);
    return shared;
}

void loaded_level_release(loaded_level *shared)
{
    if (!shared || atomic_fetch_sub(&shared->references, 1) > 1)
        return;
    if (shared->camera != shared->solid)
        octree_destroy(shared->camera);
    octree_destroy(shared->solid);
    level_free(&shared->contents);
    bytes_free(&shared->file);
    free(shared);
}
