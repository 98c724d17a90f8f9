/* Private to this module: what libuv leaves to each system, as done in posix/ and windows/. */
#pragma once

#include "common/platform/file.h"

#include <uv.h>

#define STOP_WITH_PARENT_VARIABLE "MOONROOM_STOP_WITH_PARENT"
#define GUARD_FAILURE_FORMAT "error: %s: the file is damaged in a way that is too much for %s"

/* Frees what a synchronous uv_fs_ call left in `request`, and passes its result on. */
static inline int fs_finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

extern const char os_path_separators[];
extern const char os_program_suffix[];
extern const char os_null_device[];
/* For uv_spawn, so that a stoppable child outlives its parent long enough to end cleanly. */
extern const unsigned os_stoppable_process_flags;

/* Rewrites a path from the system with forward slashes. */
void os_path_normalize(char *path);
/* Moonroom's folder of that kind, which may not exist yet. */
bool os_user_folder(char out[PATH_BYTES], user_folder kind, error_info *error);

int os_thread_create(uv_thread_t *thread, void (*run)(void *context), void *context);
void os_thread_detach(uv_thread_t thread);
/* `note` runs in a signal handler, or on a thread of the system's. */
void os_catch_stop(void (*note)(void), bool repeat_kills);
