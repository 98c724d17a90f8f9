#include "common/platform/system.h"

#include "common/platform/file_handle.h"
#include "common/platform/os.h"

#include <unistd.h>
#include <uv.h>

bool system_error_is_missing(int status)
{
    return status == UV_ENOENT;
}

bool system_error_is_taken(int status)
{
    return status == UV_EEXIST;
}

bool system_is_terminal(FILE *stream)
{
    return uv_guess_handle(fileno(stream)) == UV_TTY;
}

int system_mute_errors(void)
{
    uv_fs_t request;
    int saved = dup(STDERR_FILENO);
    file_handle nowhere =
        fs_finish(&request, uv_fs_open(NULL, &request, os_null_device, UV_FS_O_WRONLY, 0, NULL));
    if (saved >= 0 && nowhere >= 0)
        dup2(nowhere, STDERR_FILENO);
    file_close(nowhere);
    return saved;
}

void system_unmute_errors(int muted)
{
    if (muted >= 0)
        dup2(muted, STDERR_FILENO);
    file_close(muted);
}
