#include "common/base/text.h"
#include "common/platform/file_handle.h"
#include "common/platform/os.h"

#include <ctype.h>

const char os_path_separators[] = "/\\";
const char os_program_suffix[] = ".exe";
const char os_null_device[] = "NUL";

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

void os_path_normalize(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
}

size_t path_root_length(const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':')
        return 2 + is_separator(path[2]);
    if (!is_separator(path[0]) || !is_separator(path[1]))
        return is_separator(path[0]);
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, os_path_separators);
        length += is_separator(path[length]);
    }
    return length;
}

/* Keys and settings follow the user from one machine to another; recordings and levels do not. */
bool os_user_folder(char out[PATH_BYTES], user_folder kind, error_info *error)
{
    static const char *const variables[] = {"APPDATA", "LOCALAPPDATA", "LOCALAPPDATA"};
    static const char *const names[] = {"Moonroom", "Moonroom", "Moonroom/cache"};
    size_t size = PATH_BYTES;
    if (uv_os_getenv(variables[kind], out, &size) != 0 || path_root_length(out) == 0)
        return error_set(error, "this user has no folder for data: set %s", variables[kind]);
    os_path_normalize(out);
    return path_join(out, out, names[kind]) || error_set(error, "%s is too long", variables[kind]);
}

/* A file takes the rights of its folder, and AppData is the user's alone. */
bool file_make_private(const char *path)
{
    (void)path;
    return false;
}

/* A lock on Windows also stops reads and writes, so ours covers one byte that no file reaches. */
static bool lock_far_byte(file_handle file, file_lock_kind kind, DWORD flags)
{
    OVERLAPPED place = {.OffsetHigh = 1u << 30};
    flags |= kind == FILE_LOCK_EXCLUSIVE ? LOCKFILE_EXCLUSIVE_LOCK : 0;
    return LockFileEx(uv_get_osfhandle(file), flags, 0, 1, 0, &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

void file_lock(file_handle file, file_lock_kind kind)
{
    lock_far_byte(file, kind, 0);
}

bool file_try_lock(file_handle file, file_lock_kind kind)
{
    return lock_far_byte(file, kind, LOCKFILE_FAIL_IMMEDIATELY);
}
