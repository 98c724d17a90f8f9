#include "common/platform/stop.h"

#include "common/platform/os.h"
#include "common/platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

/* A signal handler has nowhere else to write. */
static atomic_bool requested;

static void note_request(void)
{
    atomic_store(&requested, true);
}

/* The parent holds the other end of standard input, and the system closes it if the parent dies. */
static void wait_for_parent(void *unused)
{
    (void)unused;
    char byte;
    uv_buf_t buffer = uv_buf_init(&byte, 1);
    for (int count = 1; count > 0 || count == UV_EINTR;) {
        uv_fs_t request;
        count = fs_finish(&request, uv_fs_read(NULL, &request, 0, &buffer, 1, -1, NULL));
    }
    note_request();
}

void stop_catch(stop_repeat repeat)
{
    os_catch_stop(note_request, repeat == STOP_REPEAT_KILLS);
    if (!getenv(STOP_WITH_PARENT_VARIABLE))
        return;
    error_info error;
    os_thread *watcher = thread_start(wait_for_parent, NULL, &error);
    if (watcher)
        thread_detach(watcher);
    else
        note_request();
}

bool stop_requested(void)
{
    return atomic_load(&requested);
}
