#include "common/platform/background_job.h"

#include <assert.h>

static void *run(void *argument)
{
    background_job *job = argument;
    job->work(job->context);
    atomic_store(&job->finished, true);
    return NULL;
}

void background_job_start(background_job *job, void (*work)(void *context), void *context,
                          bool synchronous)
{
    assert(!job->started);
    job->work = work;
    job->context = context;
    job->started = true;
    atomic_store(&job->finished, false);
    job->threaded = !synchronous && pthread_create(&job->thread, NULL, run, job) == 0;
    if (!job->threaded)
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
    if (job->started && job->threaded)
        pthread_join(job->thread, NULL);
    job->started = false;
}
