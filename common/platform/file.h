/* Whole files, and where they live. Errors name the path. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/json.h"

enum { PATH_BYTES = 4096 };

typedef enum { FILE_SHARED, FILE_PRIVATE } file_access;
typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_CACHE } user_folder;

/* Fills the empty buffer `out`, or leaves it empty. Pipes work too. */
bool file_read(const char *path, size_t size_max, byte_buffer *out, error_info *error);
json_file *file_read_json(const char *path, error_info *error); /* as json_parse */
/* Replaces the file in one step: a reader or a crash sees the old contents or the new. */
bool file_write(const char *path, const void *data, size_t size, file_access access,
                error_info *error);
bool file_exists(const char *path);
/* Makes the folder, and those above it, private to the user. */
bool folder_make(const char *path, error_info *error);

/* These return false when the result does not fit. */
bool path_join(char out[PATH_BYTES], const char *folder, const char *name);
/* `name` as seen from the folder of `file`; an absolute name stays as it is. */
bool path_beside(char out[PATH_BYTES], const char *file, const char *name);
const char *path_name(const char *path); /* what follows the last slash */

/* Moonroom's XDG folder of that kind, which it creates. */
bool path_user_folder(char out[PATH_BYTES], user_folder kind, error_info *error);
/* Another of our programs: the one beside this one, or else its bare name, for a PATH search. */
void path_program(char out[PATH_BYTES], const char *name);
