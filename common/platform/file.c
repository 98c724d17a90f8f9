#include "common/platform/file.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file_handle.h"
#include "common/platform/os.h"

enum { READ_STEP_BYTES = 1 << 16, READ_STEP_BYTES_MAX = 1 << 30, DRAFT_BYTES = PATH_BYTES + 16 };

static bool succeeded(int status, const char *path, const char *action, error_info *error)
{
    return status >= 0 ||
           error_set(error, "%s: cannot %s: %s", path, action, system_error_text(status));
}

static file_handle open_as(const char *path, int flags, file_access access)
{
    uv_fs_t request;
    int mode = access == FILE_PRIVATE ? 0600 : 0666;
    return fs_finish(&request, uv_fs_open(NULL, &request, path, flags, mode, NULL));
}

static bool read_to_end(file_handle file, const char *path, size_t size_max, byte_buffer *out,
                        error_info *error)
{
    file_info info;
    file_handle_stat(file, &info);
    if (info.kind == FILE_KIND_FOLDER)
        return succeeded(UV_EISDIR, path, "read it", error);
    while (info.size <= size_max && out->size <= size_max) {
        /* One byte more than expected finds the end without growing the buffer again. */
        size_t start = out->size;
        size_t step = info.size > 0 && start <= info.size ? info.size - start + 1 : READ_STEP_BYTES;
        uv_buf_t room =
            uv_buf_init((char *)bytes_extend(out, step), (unsigned)MIN(step, READ_STEP_BYTES_MAX));
        uv_fs_t request;
        int count = fs_finish(&request, uv_fs_read(NULL, &request, file, &room, 1, -1, NULL));
        bytes_truncate(out, start + (size_t)MAX(count, 0));
        if (count == 0 || count == UV_EOF)
            return true;
        if (count < 0 && count != UV_EINTR)
            return succeeded(count, path, "read it", error);
    }
    return error_set(error, "%s: larger than the limit of %.6g MiB", path,
                     (double)size_max / (1 << 20));
}

bool file_read(const char *path, size_t size_max, byte_buffer *out, error_info *error)
{
    file_handle file = open_as(path, UV_FS_O_RDONLY, FILE_SHARED);
    bool ok =
        succeeded(file, path, "open it", error) && read_to_end(file, path, size_max, out, error);
    file_close(file);
    if (!ok)
        bytes_free(out);
    return ok;
}

json_file *file_read_json(const char *path, error_info *error)
{
    byte_buffer bytes = {0};
    if (!file_read(path, JSON_BYTES_MAX, &bytes, error))
        return NULL;
    json_file *file = json_parse(path, bytes.data, bytes.size, error);
    bytes_free(&bytes);
    return file;
}

static int write_and_close(file_handle file, const void *data, size_t size)
{
    int status = file < 0 ? file : file_write_all(file, data, size);
    if (status == 0)
        status = file_sync(file);
    file_close(file);
    return status;
}

/* Writes a new file beside `path`, which the caller renames or removes. */
static int write_draft(char draft[DRAFT_BYTES], const char *path, const void *data, size_t size,
                       file_access access)
{
    uint32_t tag = 0;
    uv_random(NULL, NULL, &tag, sizeof tag, 0, NULL);
    snprintf(draft, DRAFT_BYTES, "%s.%08x.tmp", path, tag);
    return write_and_close(open_as(draft, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, access),
                           data, size);
}

bool file_write(const char *path, const void *data, size_t size, file_access access,
                error_info *error)
{
    /* Renaming over a device or a pipe, such as /dev/stdout, would replace it. */
    file_info info;
    if (file_stat(path, &info) == 0 && info.kind != FILE_KIND_REGULAR)
        return succeeded(write_and_close(open_as(path, UV_FS_O_WRONLY, access), data, size), path,
                         "write it", error);
    char draft[DRAFT_BYTES];
    int status = write_draft(draft, path, data, size, access);
    if (status == 0)
        status = file_rename(draft, path);
    if (status != 0)
        file_remove(draft);
    return succeeded(status, path, "write it", error);
}

bool file_write_once(const char *path, const void *data, size_t size, file_access access,
                     error_info *error)
{
    char draft[DRAFT_BYTES];
    uv_fs_t request;
    int status = write_draft(draft, path, data, size, access);
    /* Some file systems have no links. */
    if (status == 0 && fs_finish(&request, uv_fs_link(NULL, &request, draft, path, NULL)) != 0 &&
        !file_exists(path))
        status = file_rename(draft, path);
    file_remove(draft);
    return succeeded(status, path, "write it", error);
}

bool file_exists(const char *path)
{
    return file_stat(path, &(file_info){0}) == 0;
}

int file_remove(const char *path)
{
    uv_fs_t request;
    return fs_finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

int file_rename(const char *from, const char *to)
{
    uv_fs_t request;
    return fs_finish(&request, uv_fs_rename(NULL, &request, from, to, NULL));
}

int file_set_modified(const char *path, uint64_t unix_ns)
{
    uv_fs_t request;
    double seconds = (double)unix_ns / (double)SECOND_NS;
    return fs_finish(&request, uv_fs_utime(NULL, &request, path, seconds, seconds, NULL));
}

bool folder_make(const char *path, error_info *error)
{
    char partial[PATH_BYTES];
    size_t length = strlen(path);
    if (length == 0 || length >= sizeof partial)
        return error_set(error, "\"%s\" cannot name a folder", path);
    for (size_t end = path_root_length(path) + 1; end <= length; end++) {
        if (path[end] && !strchr(os_path_separators, path[end]))
            continue;
        text_copy(partial, end + 1, path);
        if (file_exists(partial))
            continue;
        uv_fs_t request;
        int status = fs_finish(&request, uv_fs_mkdir(NULL, &request, partial, 0700, NULL));
        if (status != UV_EEXIST && !succeeded(status, partial, "make the folder", error))
            return false;
    }
    file_info info;
    file_stat(path, &info);
    return info.kind == FILE_KIND_FOLDER || error_set(error, "%s: not a folder", path);
}

int folder_remove(const char *path)
{
    uv_fs_t request;
    return fs_finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}

int folder_list(const char *path, bool (*visit)(void *context, const char *name), void *context)
{
    uv_fs_t request;
    int status = uv_fs_opendir(NULL, &request, path, NULL);
    uv_dir_t *folder = request.ptr;
    if (fs_finish(&request, status) < 0)
        return status;
    uv_dirent_t entry;
    folder->dirents = &entry;
    folder->nentries = 1;
    for (bool more = true; more; uv_fs_req_cleanup(&request)) {
        status = uv_fs_readdir(NULL, &request, folder, NULL);
        more = status > 0 && visit(context, entry.name);
    }
    fs_finish(&request, uv_fs_closedir(NULL, &request, folder, NULL));
    return MIN(status, 0);
}
