#include "common/platform/background_job.h"

#include <assert.h>
#include <stddef.h>

static void run(void *argument)
{
    background_job *job = argument;
    job->work(job->context);
    atomic_store(&job->finished, true);
}

void background_job_start(background_job *job, void (*work)(void *context), void *context,
                          bool synchronous)
{
    assert(!job->started);
    job->work = work;
    job->context = context;
    job->started = true;
    atomic_store(&job->finished, false);
    error_info ignored;
    job->thread = synchronous ? NULL : thread_start(run, job, &ignored);
    if (!job->thread)
        run(job);
}

bool background_job_collect(background_job *job)
{
    if (!job->started || !atomic_load(&job->finished))
        return false;
    background_job_wait(job);
    return true;
}

void background_job_wait(background_job *job)
{
    if (job->thread)
        thread_join(job->thread);
    job->thread = NULL;
    job->started = false;
}
