#include "common/base/text.h"
#include "common/platform/file_handle.h"
#include "common/platform/os.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>

const char os_path_separators[] = "/";
const char os_program_suffix[] = "";
const char os_null_device[] = "/dev/null";

void os_path_normalize(char *path)
{
    (void)path;
}

size_t path_root_length(const char *path)
{
    return path[0] == '/';
}

bool os_user_folder(char out[PATH_BYTES], user_folder kind, error_info *error)
{
    static const char *const variables[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"};
    static const char *const under_home[] = {".config", ".local/share", ".cache"};
    const char *base = getenv(variables[kind]);
    size_t size = PATH_BYTES;
    if (base && base[0] == '/')
        text_copy(out, PATH_BYTES, base);
    else if (uv_os_homedir(out, &size) != 0 || !out[0] || !path_join(out, out, under_home[kind]))
        return error_set(error, "this user has no home folder: set HOME or %s", variables[kind]);
    return path_join(out, out, "moonroom") || error_set(error, "%s is too long", variables[kind]);
}

bool file_make_private(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_mode & (S_IRWXG | S_IRWXO) &&
           chmod(path, S_IRUSR | S_IWUSR) == 0;
}

static int lock_operation(file_lock_kind kind)
{
    return kind == FILE_LOCK_SHARED ? LOCK_SH : LOCK_EX;
}

void file_lock(file_handle file, file_lock_kind kind)
{
    while (flock(file, lock_operation(kind)) != 0 && errno == EINTR)
        continue;
}

bool file_try_lock(file_handle file, file_lock_kind kind)
{
    return flock(file, lock_operation(kind) | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}
