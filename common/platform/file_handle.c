#include "common/platform/file_handle.h"

#include "common/base/memory.h"
#include "common/platform/os.h"

/* libuv counts a transfer in an int. */
enum { TRANSFER_BYTES_MAX = 1 << 30 };

file_handle file_open(const char *path, file_open_mode mode)
{
    static const int flags[] = {
        [FILE_OPEN_READ] = UV_FS_O_RDONLY | UV_FS_O_NONBLOCK,
        [FILE_OPEN_NEW] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL,
        [FILE_OPEN_APPEND] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_APPEND,
    };
    uv_fs_t request;
    return fs_finish(&request, uv_fs_open(NULL, &request, path, flags[mode], 0666, NULL));
}

void file_close(file_handle file)
{
    uv_fs_t request;
    if (file >= 0)
        fs_finish(&request, uv_fs_close(NULL, &request, file, NULL));
}

static uv_buf_t buffer_of(const void *bytes, size_t size)
{
    return uv_buf_init((char *)bytes, (unsigned)MIN(size, TRANSFER_BYTES_MAX));
}

int64_t file_read_at(file_handle file, uint64_t offset, void *out, size_t size)
{
    if (offset > (uint64_t)INT64_MAX - size)
        return 0;
    size_t done = 0;
    while (done < size) {
        uv_fs_t request;
        uv_buf_t rest = buffer_of((char *)out + done, size - done);
        int count = fs_finish(
            &request, uv_fs_read(NULL, &request, file, &rest, 1, (int64_t)(offset + done), NULL));
        if (count == 0)
            break;
        if (count < 0 && count != UV_EINTR)
            return count;
        done += (size_t)MAX(count, 0);
    }
    return (int64_t)done;
}

int64_t file_write_some(file_handle file, const void *bytes, size_t size)
{
    uv_fs_t request;
    uv_buf_t buffer = buffer_of(bytes, size);
    return fs_finish(&request, uv_fs_write(NULL, &request, file, &buffer, 1, -1, NULL));
}

int file_write_all(file_handle file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        int64_t count = file_write_some(file, (const char *)bytes + done, size - done);
        if (count <= 0)
            return count < 0 ? (int)count : UV_EIO;
        done += (size_t)count;
    }
    return 0;
}

int file_sync(file_handle file)
{
    uv_fs_t request;
    int status = fs_finish(&request, uv_fs_fdatasync(NULL, &request, file, NULL));
    /* A pipe or a device has nothing to keep. */
    return status == UV_EINVAL ? 0 : status;
}

static int finish_stat(uv_fs_t *request, int status, file_info *info)
{
    *info = (file_info){0};
    if (status == 0) {
        const uv_stat_t *found = &request->statbuf;
        uint64_t type = found->st_mode & S_IFMT;
        info->kind = type == S_IFREG   ? FILE_KIND_REGULAR
                     : type == S_IFDIR ? FILE_KIND_FOLDER
                                       : FILE_KIND_OTHER;
        info->size = found->st_size;
        info->modified_ns =
            (uint64_t)MAX(found->st_mtim.tv_sec, 0) * SECOND_NS + (uint64_t)found->st_mtim.tv_nsec;
    }
    return fs_finish(request, status);
}

int file_handle_stat(file_handle file, file_info *info)
{
    uv_fs_t request;
    return finish_stat(&request, uv_fs_fstat(NULL, &request, file, NULL), info);
}

int file_stat(const char *path, file_info *info)
{
    uv_fs_t request;
    return finish_stat(&request, uv_fs_stat(NULL, &request, path, NULL), info);
}

int file_stat_link(const char *path, file_info *info)
{
    uv_fs_t request;
    return finish_stat(&request, uv_fs_lstat(NULL, &request, path, NULL), info);
}
