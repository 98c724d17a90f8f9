#include "server/room/admin/save_queue.h"

#include "common/base/memory.h"
#include "common/platform/background_job.h"
#include "common/platform/file_handle.h"
#include "common/platform/log.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    const char *folder;
    save_function *save;
    void *change;
    bool saved;
} save_job;

struct save_queue {
    char *folder;
    bool synchronous;
    save_job ring[SAVE_QUEUE_MAX];
    uint32_t first, count;
    background_job saving; /* it has the first job */
};

save_queue *save_queue_create(const char *folder, bool synchronous)
{
    save_queue *self = memory_zeroed(1, sizeof *self);
    self->folder = folder ? memory_copy_text(folder) : NULL;
    self->synchronous = synchronous || !folder;
    return self;
}

static void run_job(void *context)
{
    save_job *job = context;
    job->saved = true;
    if (!job->folder)
        return;
    /* If the folder cannot hold this file, the change's own error says why. */
    char path[PATH_BYTES];
    file_handle mutex =
        path_join(path, job->folder, "saving.lock") ? file_open(path, FILE_OPEN_APPEND) : -1;
    if (mutex >= 0)
        file_lock(mutex, FILE_LOCK_EXCLUSIVE);
    error_info error;
    job->saved = job->save(job->folder, job->change, &error);
    file_close(mutex);
    if (!job->saved)
        log_warning("%s", error.message);
}

static void start_first(save_queue *self)
{
    background_job_start(&self->saving, run_job, &self->ring[self->first], self->synchronous);
}

static bool finish_first(save_queue *self)
{
    save_job done = self->ring[self->first];
    free(done.change);
    self->first = (self->first + 1) % SAVE_QUEUE_MAX;
    if (--self->count > 0)
        start_first(self);
    return done.saved;
}

void save_queue_destroy(save_queue *self)
{
    while (self->count > 0) {
        background_job_wait(&self->saving);
        finish_first(self);
    }
    free(self->folder);
    free(self);
}

bool save_queue_is_full(const save_queue *self)
{
    return self->count == SAVE_QUEUE_MAX;
}

void save_queue_add(save_queue *self, save_function *save, const void *change, size_t size)
{
    assert(!save_queue_is_full(self));
    self->ring[(self->first + self->count) % SAVE_QUEUE_MAX] =
        (save_job){self->folder, save, memory_copy(change, size)};
    if (++self->count == 1)
        start_first(self);
}

bool save_queue_collect(save_queue *self, bool *saved)
{
    if (!background_job_collect(&self->saving))
        return false;
    *saved = finish_first(self);
    return true;
}
