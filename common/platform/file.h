/* Whole files, folders, and where they live. Paths are UTF-8 on every system, and those made here
 * have forward slashes. An `error` names the path; an int is 0, or a status for system_error_text.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/duration.h"
#include "common/base/json.h"
#include "common/platform/system.h"

enum { PATH_BYTES = 4096 };

typedef enum { FILE_SHARED, FILE_PRIVATE } file_access;
typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_CACHE } user_folder;

typedef struct {
    enum { FILE_KIND_MISSING, FILE_KIND_REGULAR, FILE_KIND_FOLDER, FILE_KIND_OTHER } kind;
    uint64_t size;
    uint64_t modified_ns; /* as clock_unix_ns */
} file_info;

/* Fills the empty buffer `out`, or leaves it empty. Pipes work too. */
bool file_read(const char *path, size_t size_max, byte_buffer *out, error_info *error);
json_file *file_read_json(const char *path, error_info *error); /* as json_parse */
/* Replaces the file in one step: a reader or a crash sees the old contents or the new. */
bool file_write(const char *path, const void *data, size_t size, file_access access,
                error_info *error);
/* The same, but a file that is there already stays: of two programs at once, the first wins. */
bool file_write_once(const char *path, const void *data, size_t size, file_access access,
                     error_info *error);

bool file_exists(const char *path);
/* On failure, `info` is zero. */
int file_stat(const char *path, file_info *info);
/* The same, but a symbolic link is not followed, and is FILE_KIND_OTHER. */
int file_stat_link(const char *path, file_info *info);
int file_remove(const char *path);
int file_rename(const char *from, const char *to); /* replaces `to` */
int file_set_modified(const char *path, uint64_t unix_ns);
/* True if other users could read the file, and now cannot. */
bool file_make_private(const char *path);

/* Makes the folder, and those above it, private to the user. */
bool folder_make(const char *path, error_info *error);
int folder_remove(const char *path); /* an empty one */
/* Calls `visit` with each name but "." and "..", in no order, until it returns false. */
int folder_list(const char *path, bool (*visit)(void *context, const char *name), void *context);

/* These return false when the result does not fit. `out` may be one of the inputs. */
bool path_join(char out[PATH_BYTES], const char *folder, const char *name);
/* `name` as seen from the folder of `file`; an absolute name stays as it is. */
bool path_beside(char out[PATH_BYTES], const char *file, const char *name);
const char *path_name(const char *path); /* what follows the last slash */
/* The length of the "/", "C:/" or "//server/share/" that starts an absolute path; else 0. */
size_t path_root_length(const char *path);
/* The absolute path of something that exists, with no link, "." or ".." in it. */
int path_resolve(char out[PATH_BYTES], const char *path);

/* Moonroom's folder of that kind, which it creates: an XDG folder, or one under AppData. */
bool path_user_folder(char out[PATH_BYTES], user_folder kind, error_info *error);
/* Another of our programs: the one beside this one, or else its bare name, for a PATH search. */
void path_program(char out[PATH_BYTES], const char *name);
