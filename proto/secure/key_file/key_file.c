#include "proto/secure/key_file/key_file.h"

#include "common/platform/file.h"
#include "common/platform/log.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_BYTES_MAX = 4096 };

/* Of two programs that start together, the first to link its file wins, and both read that one. */
static bool make_key_file(const char *path, error_info *error)
{
    key_pair pair = key_pair_generate();
    char text[KEY_PAIR_TEXT_BYTES], draft[PATH_BYTES + 16];
    key_pair_write_text(text, &pair);
    snprintf(draft, sizeof draft, "%s.%08x", path, load_u32(pair.public_key.bytes));
    if (!file_write(draft, text, strlen(text), FILE_PRIVATE, error))
        return false;

    /* Some file systems have no links. */
    bool made = link(draft, path) == 0 || errno == EEXIST || rename(draft, path) == 0;
    if (!made)
        error_format(error, "cannot write %s: %s", path, strerror(errno));
    unlink(draft);
    return made;
}

static void keep_private(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && status.st_mode & (S_IRWXG | S_IRWXO) &&
        chmod(path, S_IRUSR | S_IWUSR) == 0)
        log_warning("%s could be read by other users, and is now private", path);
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
    keep_private(path);
    return true;
}
