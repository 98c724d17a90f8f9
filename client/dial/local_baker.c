#include "client/dial/local_baker.h"

#include "common/bake/level_source.h"
#include "common/base/memory.h"
#include "common/platform/background_job.h"
#include "common/platform/file.h"

#include <stdlib.h>

typedef struct {
    model_baker base;
    background_job job; /* has the three below */
    char *path;
    level_fit fit;
    bake_result result;
    atomic_bool cancelled;
    atomic_uint percent;
} local_baker;

static uint64_t file_size(const char *path)
{
    file_info info;
    file_stat(path, &info);
    return info.size;
}

static void bake(void *context)
{
    local_baker *self = context;
    level_source_options options = {.fit = self->fit,
                                    .cancel = &self->cancelled,
                                    .percent_done = &self->percent,
                                    .report = &self->result.report};
    level_source_bake_with(self->path, &options, &self->result.level, &self->result.error);
}

static void abandon(local_baker *self)
{
    self->cancelled = true;
    background_job_wait(&self->job);
    bytes_free(&self->result.level);
    free(self->path);
}

static void start(model_baker *base, const char *path, const level_fit *fit)
{
    local_baker *self = (local_baker *)base;
    abandon(self);
    self->path = memory_copy_text(path);
    self->fit = *fit;
    self->result = (bake_result){0};
    self->cancelled = false;
    self->percent = 0;
    background_job_start(&self->job, bake, self, false);
}

static bool poll_bake(model_baker *base, uint32_t *percent, bake_result *out)
{
    local_baker *self = (local_baker *)base;
    *percent = self->percent;
    if (!background_job_collect(&self->job))
        return false;
    *out = self->result;
    self->result.level = (byte_buffer){0};
    return true;
}

static void destroy(model_baker *base)
{
    abandon((local_baker *)base);
    free(base);
}

model_baker *local_baker_create(void)
{
    local_baker *self = memory_zeroed(1, sizeof *self);
    self->base = (model_baker){file_size, start, poll_bake, destroy};
    return &self->base;
}
