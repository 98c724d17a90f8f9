#include "server/room/levels/served_level.h"

#include "common/base/memory.h"
#include "common/platform/background_job.h"
#include "common/platform/log.h"

#include <stdlib.h>

struct served_level {
    loaded_level *source;
    bool synchronous;
    enum { RENDITION_UNWANTED, RENDITION_MAKING, RENDITION_MADE } phase;
    background_job making; /* has the two below */
    byte_buffer rendition;
    level_hash rendition_hash;
};

served_level *served_level_create(loaded_level *source, bool synchronous)
{
    served_level *self = memory_zeroed(1, sizeof *self);
    self->source = loaded_level_retain(source);
    self->synchronous = synchronous;
    return self;
}

void served_level_destroy(served_level *self)
{
    if (!self)
        return;
    background_job_wait(&self->making);
    bytes_free(&self->rendition);
    loaded_level_release(self->source);
    free(self);
}

bool served_level_busy(served_level *self)
{
    if (background_job_collect(&self->making))
        self->phase = RENDITION_MADE;
    return self->phase == RENDITION_MAKING;
}

loaded_level *served_level_source(const served_level *self)
{
    return self ? self->source : NULL;
}

const byte_buffer *served_level_file(const served_level *self, const level_hash *hash)
{
    if (!self)
        return NULL;
    if (level_hash_equal(hash, &self->source->hash))
        return &self->source->file;
    bool rendered = self->phase == RENDITION_MADE && level_hash_equal(hash, &self->rendition_hash);
    return rendered ? &self->rendition : NULL;
}

bool served_level_holds(const served_level *self, const byte_buffer *file)
{
    return self && (file == &self->source->file || file == &self->rendition);
}

/* The room keeps no vertices, so they are read from the file again. If there can be no rendition,
 * the client gets the level as it is, and says itself that it needs updating. */
static void make_rendition(void *context)
{
    served_level *self = context;
    error_info error;
    if (level_file_to_format_1(&self->source->file, &self->rendition, &error)) {
        self->rendition_hash = level_hash_of(self->rendition.data, self->rendition.size);
    } else {
        log_warning("older clients cannot be given this level: %s", error.message);
        self->rendition_hash = self->source->hash;
    }
}

bool served_level_format_1(served_level *self, level_hash *hash)
{
    if (level_file_format(self->source->file.data) == 1) {
        *hash = self->source->hash;
        return true;
    }
    if (self->phase == RENDITION_UNWANTED) {
        self->phase = RENDITION_MAKING;
        background_job_start(&self->making, make_rendition, self, self->synchronous);
    }
    if (served_level_busy(self))
        return false;
    *hash = self->rendition_hash;
    return true;
}
