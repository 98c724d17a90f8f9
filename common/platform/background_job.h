/* One slow job on a thread of its own, for a loop that polls it each tick. */
#pragma once

#include "common/platform/thread.h"

#include <stdatomic.h>
#include <stdbool.h>

/* Zero is idle. It must not move while it runs. */
typedef struct {
    void (*work)(void *context);
    void *context;
    os_thread *thread; /* NULL if the work was done in place */
    bool started;
    atomic_bool finished;
} background_job;

/* With `synchronous`, or when no thread can be had, the work is done before this returns. */
void background_job_start(background_job *job, void (*work)(void *context), void *context,
                          bool synchronous);
/* True once, after the work has ended. The background job is then idle again. */
bool background_job_collect(background_job *job);
void background_job_wait(background_job *job); /* leaves it idle */
