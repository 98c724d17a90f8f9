#include "common/platform/file.h"

#include "common/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static bool system_error(const char *path, const char *action, error_info *error)
{
    return error_set(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

static bool read_stream(FILE *in, const char *path, size_t size_max, byte_buffer *out,
                        error_info *error)
{
    struct stat status;
    size_t expected = fstat(fileno(in), &status) == 0 ? (size_t)status.st_size : 0;
    /* One byte more than expected finds the end without growing the buffer again. */
    for (size_t step = expected + 1; expected <= size_max && out->size <= size_max; step = 65536) {
        size_t start = out->size;
        bytes_truncate(out, start + fread(bytes_extend(out, step), 1, step, in));
        if (ferror(in))
            return system_error(path, "read it", error);
        if (feof(in) && out->size <= size_max)
            return true;
    }
    return error_set(error, "%s: larger than the limit of %.6g MiB", path,
                     (double)size_max / (1 << 20));
}

bool file_read(const char *path, size_t size_max, byte_buffer *out, error_info *error)
{
    FILE *in = fopen(path, "rbe");
    if (!in)
        return system_error(path, "open it", error);
    bool ok = read_stream(in, path, size_max, out, error);
    fclose(in);
    if (!ok)
        bytes_free(out);
    return ok;
}

static bool write_all(int descriptor, const uint8_t *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, data + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

bool file_write(const char *path, const void *data, size_t size, file_access access,
                error_info *error)
{
    /* Renaming over a device or a pipe, such as /dev/stdout, would replace it. */
    struct stat status;
    bool in_place = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    uint32_t tag = 0;
    uv_random(NULL, NULL, &tag, sizeof tag, 0, NULL);
    char temporary[PATH_BYTES + 16];
    snprintf(temporary, sizeof temporary, "%s.%08x.tmp", path, tag);

    int descriptor = in_place ? open(path, O_WRONLY | O_CLOEXEC)
                              : open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                     access == FILE_PRIVATE ? 0600 : 0666);
    if (descriptor < 0)
        return system_error(path, "write it", error);
    bool ok = write_all(descriptor, data, size) &&
              (in_place || (fsync(descriptor) == 0 && rename(temporary, path) == 0));
    if (!ok) {
        system_error(path, "write it", error);
        unlink(temporary);
    }
    close(descriptor);
    return ok;
}

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool folder_make(const char *path, error_info *error)
{
    char partial[PATH_BYTES];
    size_t length = strlen(path);
    if (length == 0 || length >= sizeof partial)
        return error_set(error, "\"%s\" cannot name a folder", path);
    for (size_t end = 1; end <= length; end++) {
        if (path[end] && path[end] != '/')
            continue;
        text_copy(partial, end + 1, path);
        if (!file_exists(partial) && mkdir(partial, 0700) != 0 && errno != EEXIST)
            return system_error(partial, "make the folder", error);
    }
    struct stat status;
    return (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           error_set(error, "%s: not a folder", path);
}

/* `out` may be one of the inputs. */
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
    return path_format(out, file, name[0] == '/' ? 0 : (size_t)(path_name(file) - file), "", name);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_user_folder(char out[PATH_BYTES], user_folder kind, error_info *error)
{
    static const char *const variables[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"};
    static const char *const under_home[] = {".config", ".local/share", ".cache"};
    const char *base = getenv(variables[kind]);
    size_t size = PATH_BYTES;
    if (base && base[0] == '/')
        text_copy(out, PATH_BYTES, base);
    else if (uv_os_homedir(out, &size) != 0 || !out[0] || !path_join(out, out, under_home[kind]))
        return error_set(error, "this user has no home folder: set HOME or %s", variables[kind]);
    if (!path_join(out, out, "moonroom"))
        return error_set(error, "%s is too long", variables[kind]);
    return folder_make(out, error);
}

void path_program(char out[PATH_BYTES], const char *name)
{
    size_t size = PATH_BYTES;
    if (uv_exepath(out, &size) != 0 || !path_beside(out, out, name) || !file_exists(out))
        text_copy(out, PATH_BYTES, name);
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
