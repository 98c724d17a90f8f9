#include "common/platform/system.h"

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

size_t system_resident_bytes(void)
{
    size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    return bytes;
}
