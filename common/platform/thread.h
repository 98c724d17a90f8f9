/* Threads, and the lock by which they share state and wait for each other. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct os_thread os_thread;

/* On failure, returns NULL and fills `error`. Either of the next two frees the result. */
os_thread *thread_start(void (*run)(void *context), void *context, error_info *error);
void thread_join(os_thread *thread);
/* Lets it run on alone, for a thread that may never end. */
void thread_detach(os_thread *thread);

/* A mutex with one condition variable. */
typedef struct thread_lock thread_lock;

thread_lock *lock_create(void);
void lock_destroy(thread_lock *lock); /* accepts NULL */
void lock_acquire(thread_lock *lock);
void lock_release(thread_lock *lock);
/* Wakes every thread that waits. */
void lock_notify(thread_lock *lock);
/* These let go of the lock while they wait, and may wake for no reason: call them in a loop. */
void lock_wait(thread_lock *lock);
/* False once clock_now_ns has passed the deadline. */
bool lock_wait_until(thread_lock *lock, uint64_t deadline_ns);
