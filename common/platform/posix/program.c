#include "common/base/memory.h"
#include "common/platform/os.h"
#include "common/platform/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

const unsigned os_stoppable_process_flags = 0;

void program_start(void)
{
    signal(SIGXFSZ, SIG_IGN);
}

void program_survive_closed_pipes(void)
{
    signal(SIGPIPE, SIG_IGN);
}

/* libuv's statuses are negated errno values here, and it has no words for some, such as EDQUOT. */
const char *system_error_text(int status)
{
    return strerror(-status);
}

bool system_shows_errors(void)
{
    return true;
}

bool system_prefers_chinese(void)
{
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", NULL};
    for (const char *const *name = variables; *name; name++) {
        const char *value = getenv(*name);
        if (value && value[0])
            return strncmp(value, "zh", 2) == 0;
    }
    return false;
}

bool system_allow_open_files(uint32_t count, error_info *error)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= count)
        return true;
    limit.rlim_cur = count;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           error_set(error, "%u open files are needed, and the limit is %llu (see ulimit -n)",
                     count, (unsigned long long)limit.rlim_max);
}

/* A new thread takes its creator's mask. Signals for the whole process are left to the main one. */
int os_thread_create(uv_thread_t *thread, void (*run)(void *context), void *context)
{
    static const int left_to_main[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(left_to_main); i++)
        sigaddset(&blocked, left_to_main[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    int status = uv_thread_create(thread, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

void os_thread_detach(uv_thread_t thread)
{
    pthread_detach(thread);
}

static void (*note_stop)(void);

static void on_stop_signal(int number)
{
    (void)number;
    note_stop();
}

void os_catch_stop(void (*note)(void), bool repeat_kills)
{
    note_stop = note;
    struct sigaction hangup, action = {.sa_handler = on_stop_signal,
                                       .sa_flags = SA_RESTART | (repeat_kills ? SA_RESETHAND : 0)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}
