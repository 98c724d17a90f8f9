/* A second thread watches the memory and the time. A job object could limit both, but it ends the
 * process without a word, and Wine ignores its limits. */
#include "common/platform/guard.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "common/platform/os.h"
#include "common/platform/thread.h"

#include <psapi.h>
#include <signal.h>
#include <stdlib.h>

#define WATCH_NS (5 * MILLISECOND_NS)

enum { HANDLER_STACK_BYTES = 1 << 16 };

struct guard {
    size_t memory_max;
    uint64_t processor_max_ns;
    os_thread *watcher;
    thread_lock *lock;
    bool leaving;
    LPTOP_LEVEL_EXCEPTION_FILTER filter_before;
    void (*abort_before)(int);
};

/* A handler takes no argument, so its line has to wait here. */
static error_info last_line;

static void give_up(void)
{
    size_t length = strlen(last_line.message);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    WriteFile(errors, last_line.message, (DWORD)length, &(DWORD){0}, NULL);
    WriteFile(errors, "\n", 1, &(DWORD){0}, NULL);
    TerminateProcess(GetCurrentProcess(), EXIT_FAILED);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    (void)exception;
    give_up();
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number)
{
    (void)number;
    give_up();
}

static size_t memory_committed(void)
{
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PagefileUsage;
}

static void watch(void *context)
{
    guard *limits = context;
    lock_acquire(limits->lock);
    while (!limits->leaving) {
        if (memory_committed() > limits->memory_max ||
            clock_processor_ns() > limits->processor_max_ns)
            give_up();
        lock_wait_until(limits->lock, clock_now_ns() + WATCH_NS);
    }
    lock_release(limits->lock);
}

guard *guard_enter(const char *path, const char *decoder, size_t memory_bytes, unsigned seconds)
{
    error_format(&last_line, GUARD_FAILURE_FORMAT, path, decoder);
    guard *limits = memory_zeroed(1, sizeof *limits);
    limits->memory_max = memory_committed() + memory_bytes;
    limits->processor_max_ns = clock_processor_ns() + seconds * SECOND_NS;
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK_BYTES});
    limits->filter_before = SetUnhandledExceptionFilter(on_exception);
    limits->abort_before = signal(SIGABRT, on_abort);
    limits->lock = lock_create();
    limits->watcher = thread_start(watch, limits, &(error_info){0});
    if (!limits->watcher)
        memory_exhausted();
    return limits;
}

void guard_leave(guard *outside)
{
    lock_acquire(outside->lock);
    outside->leaving = true;
    lock_notify(outside->lock);
    lock_release(outside->lock);
    thread_join(outside->watcher);
    lock_destroy(outside->lock);
    signal(SIGABRT, outside->abort_before);
    SetUnhandledExceptionFilter(outside->filter_before);
    free(outside);
}
