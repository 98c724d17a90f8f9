#include "common/platform/file_source.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

enum { READ_BYTES_MAX = 1 << 30 };

typedef struct {
    byte_source source;
    char *path;
    uv_file file;
} file_source;

static bool read_file(byte_source *source, uint64_t offset, uint8_t *bytes, size_t size,
                      error_info *error)
{
    for (size_t done = 0; done < size;) {
        uv_fs_t request;
        uv_buf_t rest = uv_buf_init((char *)bytes + done, MIN(size - done, READ_BYTES_MAX));
        int count = uv_fs_read(NULL, &request, ((file_source *)source)->file, &rest, 1,
                               (int64_t)(offset + done), NULL);
        uv_fs_req_cleanup(&request);
        if (count == 0)
            return error_set(error, "the file shrank while it was being read");
        if (count < 0 && count != UV_EINTR)
            return error_set(error, "%s", uv_strerror(count));
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static void close_file(byte_source *source)
{
    file_source *opened = (file_source *)source;
    uv_fs_t request;
    uv_fs_close(NULL, &request, opened->file, NULL);
    uv_fs_req_cleanup(&request);
    free(opened->path);
    free(opened);
}

static bool measure(file_source *opened, error_info *error)
{
    uv_fs_t request;
    int failure = uv_fs_fstat(NULL, &request, opened->file, NULL);
    uint64_t kind = request.statbuf.st_mode & S_IFMT;
    opened->source.size = request.statbuf.st_size;
    uv_fs_req_cleanup(&request);
    if (failure)
        return error_set(error, "cannot open it: %s", uv_strerror(failure));
    if (kind == S_IFDIR)
        return error_set(error, "it is a folder; name a file in it");
    return kind == S_IFREG || error_set(error, "it is a pipe or a device; save it to a file first");
}

byte_source *file_source_open(const char *path, error_info *error)
{
    uv_fs_t request;
    /* Opening a pipe would otherwise wait for its writer. */
    uv_file file = uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, 0, NULL);
    uv_fs_req_cleanup(&request);
    if (file < 0) {
        error_format(error, "%s: cannot open it: %s", path, uv_strerror(file));
        return NULL;
    }
    file_source *opened = memory_zeroed(1, sizeof *opened);
    opened->path = memory_copy_text(path);
    opened->file = file;
    opened->source = (byte_source){opened->path, 0, read_file, close_file};
    if (measure(opened, error))
        return &opened->source;
    error_format_prefix(error, "%s", path);
    close_file(&opened->source);
    return NULL;
}
