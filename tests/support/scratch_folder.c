#include "tests/support/scratch_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

void scratch_open(scratch_folder *scratch)
{
    char pattern[PATH_BYTES];
    uv_fs_t request;
    if (uv_os_tmpdir(pattern, &(size_t){sizeof pattern}) != 0 ||
        !path_join(pattern, pattern, "moonroom-test-XXXXXX") ||
        uv_fs_mkdtemp(NULL, &request, pattern, NULL) != 0 ||
        path_resolve(scratch->folder, request.path) != 0)
        abort();
    uv_fs_req_cleanup(&request);
}

const char *scratch_write(scratch_folder *scratch, const char *name, const void *data, size_t size)
{
    /* Not file_write, which waits for the disk. */
    FILE *file =
        path_join(scratch->path, scratch->folder, name) ? fopen(scratch->path, "wb") : NULL;
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
    return scratch->path;
}

static bool remove_entry(void *folder, const char *name)
{
    char path[PATH_BYTES];
    file_info info;
    if (!path_join(path, folder, name) || file_stat_link(path, &info) != 0)
        abort();
    bool removed = info.kind == FILE_KIND_FOLDER
                       ? folder_list(path, remove_entry, path) == 0 && folder_remove(path) == 0
                       : file_remove(path) == 0;
    if (!removed)
        abort();
    return true;
}

void scratch_close(scratch_folder *scratch)
{
    if (folder_list(scratch->folder, remove_entry, scratch->folder) != 0 ||
        folder_remove(scratch->folder) != 0)
        abort();
}
