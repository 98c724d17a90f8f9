#include "common/platform/thread.h"

#include "common/base/memory.h"
#include "common/platform/os.h"
#include "common/platform/system.h"

#include <stdlib.h>
#include <uv.h>

struct os_thread {
    uv_thread_t handle;
};

struct thread_lock {
    uv_mutex_t mutex;
    uv_cond_t changed;
};

os_thread *thread_start(void (*run)(void *context), void *context, error_info *error)
{
    os_thread *thread = memory_zeroed(1, sizeof *thread);
    int status = os_thread_create(&thread->handle, run, context);
    if (status == 0)
        return thread;
    error_format(error, "cannot start a thread: %s", system_error_text(status));
    free(thread);
    return NULL;
}

void thread_join(os_thread *thread)
{
    uv_thread_join(&thread->handle);
    free(thread);
}

void thread_detach(os_thread *thread)
{
    os_thread_detach(thread->handle);
    free(thread);
}

thread_lock *lock_create(void)
{
    thread_lock *lock = memory_zeroed(1, sizeof *lock);
    if (uv_mutex_init(&lock->mutex) != 0 || uv_cond_init(&lock->changed) != 0)
        memory_exhausted();
    return lock;
}

void lock_destroy(thread_lock *lock)
{
    if (!lock)
        return;
    uv_cond_destroy(&lock->changed);
    uv_mutex_destroy(&lock->mutex);
    free(lock);
}

void lock_acquire(thread_lock *lock)
{
    uv_mutex_lock(&lock->mutex);
}

void lock_release(thread_lock *lock)
{
    uv_mutex_unlock(&lock->mutex);
}

void lock_notify(thread_lock *lock)
{
    uv_cond_broadcast(&lock->changed);
}

void lock_wait(thread_lock *lock)
{
    uv_cond_wait(&lock->changed, &lock->mutex);
}

bool lock_wait_until(thread_lock *lock, uint64_t deadline_ns)
{
    uint64_t now_ns = uv_hrtime();
    return now_ns < deadline_ns &&
           uv_cond_timedwait(&lock->changed, &lock->mutex, deadline_ns - now_ns) == 0;
}
