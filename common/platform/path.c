/* The path_ functions of file.h. */
#include "common/base/text.h"
#include "common/platform/file.h"
#include "common/platform/os.h"

static bool path_format(char out[PATH_BYTES], const char *head, size_t head_size, const char *joint,
                        const char *tail)
{
    char path[PATH_BYTES];
    int length = snprintf(path, sizeof path, "%.*s%s%s", (int)head_size, head, joint, tail);
    text_copy(out, PATH_BYTES, path);
    return length < PATH_BYTES;
}

bool path_join(char out[PATH_BYTES], const char *folder, const char *name)
{
    return path_format(out, folder, strlen(folder), "/", name);
}

bool path_beside(char out[PATH_BYTES], const char *file, const char *name)
{
    size_t kept = path_root_length(name) > 0 ? 0 : (size_t)(path_name(file) - file);
    return path_format(out, file, kept, "", name);
}

const char *path_name(const char *path)
{
    for (const char *slash; (slash = strpbrk(path, os_path_separators));)
        path = slash + 1;
    return path;
}

int path_resolve(char out[PATH_BYTES], const char *path)
{
    uv_fs_t request;
    int status = uv_fs_realpath(NULL, &request, path, NULL);
    if (status == 0 && !path_format(out, "", 0, "", request.ptr))
        status = UV_ENAMETOOLONG;
    if (status == 0)
        os_path_normalize(out);
    return fs_finish(&request, status);
}

bool path_user_folder(char out[PATH_BYTES], user_folder kind, error_info *error)
{
    return os_user_folder(out, kind, error) && folder_make(out, error);
}

void path_program(char out[PATH_BYTES], const char *name)
{
    size_t size = PATH_BYTES;
    if (uv_exepath(out, &size) != 0 ||
        !path_format(out, out, (size_t)(path_name(out) - out), name, os_program_suffix) ||
        !file_exists(out))
        text_copy(out, PATH_BYTES, name);
}
