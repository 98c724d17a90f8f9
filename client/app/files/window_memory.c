#include "client/app/files/window_memory.h"

#include "common/platform/file.h"
#include "common/platform/log.h"

enum { MEMORY_BYTES_MAX = 1 << 20 };

static bool find_folder(char folder[PATH_BYTES], error_info *error)
{
    return path_user_folder(folder, FOLDER_DATA, error) &&
           (path_join(folder, folder, "window") ||
            error_set(error, "the data folder's path is too long"));
}

void window_memory_read(const char *name, byte_buffer *out)
{
    char path[PATH_BYTES];
    error_info error;
    if (find_folder(path, &error) && path_join(path, path, name) && file_exists(path) &&
        !file_read(path, MEMORY_BYTES_MAX, out, &error))
        log_warning("%s", error.message);
}

void window_memory_write(const char *name, const char *text)
{
    char path[PATH_BYTES];
    error_info error = {"the data folder's path is too long"};
    if (!find_folder(path, &error) || !folder_make(path, &error) || !path_join(path, path, name) ||
        !file_write(path, text, strlen(text), FILE_PRIVATE, &error))
        log_warning("%s", error.message);
}
