#include "proto/secure/key_file/key_file.h"

#include "common/platform/file.h"
#include "common/platform/log.h"

enum { FILE_BYTES_MAX = 4096 };

/* Of two programs that start together, the first to write its file wins, and both read that one. */
static bool make_key_file(const char *path, error_info *error)
{
    key_pair pair = key_pair_generate();
    char text[KEY_PAIR_TEXT_BYTES];
    key_pair_write_text(text, &pair);
    return file_write_once(path, text, strlen(text), FILE_PRIVATE, error);
}

bool key_pair_load(const char *path, key_pair *out, error_info *error)
{
    byte_buffer file = {0};
    if ((!file_exists(path) && !make_key_file(path, error)) ||
        !file_read(path, FILE_BYTES_MAX, &file, error))
        return false;
    bool parsed = key_pair_read_text(&file, out);
    bytes_free(&file);
    if (!parsed)
        return error_set(error,
                         "%s is not a Moonroom key file: restore it, or delete it to start "
                         "again with a new key",
                         path);
    if (file_make_private(path))
        log_warning("%s could be read by other users, and is now private", path);
    return true;
}
