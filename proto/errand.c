#include "proto/errand.h"

#include <assert.h>

static void *run(void *argument)
{
    errand *job = argument;
    job->work(job->context);
    atomic_store(&job->finished, true);
    return NULL;
}

void errand_start(errand *job, void (*work)(void *context), void *context, bool synchronous)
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

bool errand_collect(errand *job)
{
    if (!job->started || !atomic_load(&job->finished))
        return false;
    errand_wait(job);
    return true;
}

void errand_wait(errand *job)
{
    if (job->started && job->threaded)
        pthread_join(job->thread, NULL);
    job->started = false;
}
