#include "common/platform/guard.h"

#include "common/base/error.h"
#include "common/base/memory.h"
#include "common/platform/os.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum { HANDLER_STACK_BYTES = 1 << 16 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGPROF};

/* What to put back. */
struct guard {
    struct sigaction actions[COUNT_OF(fatal_signals)];
    stack_t stack;
    struct rlimit memory;
    char handler_stack[HANDLER_STACK_BYTES];
};

/* A signal handler takes no argument, so its line has to wait here. */
static error_info last_line;

static void on_fatal_signal(int number)
{
    (void)number;
    size_t length = strlen(last_line.message);
    last_line.message[length] = '\n';
    __attribute__((unused)) ssize_t written = write(STDERR_FILENO, last_line.message, length + 1);
    _exit(EXIT_FAILED);
}

/* 0 where the system does not say. */
static size_t address_space_in_use(void)
{
    char pages[32] = "";
    FILE *status = fopen("/proc/self/statm", "re");
    if (!status)
        return 0;
    bool known = fgets(pages, sizeof pages, status) != NULL;
    fclose(status);
    return known ? strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

guard *guard_enter(const char *path, const char *decoder, size_t memory_bytes, unsigned seconds)
{
    error_format(&last_line, GUARD_FAILURE_FORMAT, path, decoder);
    guard *outside = memory_zeroed(1, sizeof *outside);
    sigaltstack(&(stack_t){.ss_sp = outside->handler_stack, .ss_size = HANDLER_STACK_BYTES},
                &outside->stack);
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, &outside->actions[i]);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);

    getrlimit(RLIMIT_AS, &outside->memory);
    size_t in_use = address_space_in_use();
    if (in_use > 0 && in_use + memory_bytes < outside->memory.rlim_cur)
        setrlimit(RLIMIT_AS, &(struct rlimit){in_use + memory_bytes, outside->memory.rlim_max});
    return outside;
}

void guard_leave(guard *outside)
{
    setrlimit(RLIMIT_AS, &outside->memory);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &outside->actions[i], NULL);
    sigaltstack(&outside->stack, NULL);
    free(outside);
}
