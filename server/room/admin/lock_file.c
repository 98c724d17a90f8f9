#include "server/room/admin/lock_file.h"

#include "common/base/text.h"
#include "common/platform/file.h"

enum { FILE_BYTES_MAX = 1 << 20 };

#define ROOM_PREFIX "room "

/* Copies the lines that name other rooms to `others`. */
static bool read_rooms(const char *path, const char *room_id, bool *named, byte_buffer *others,
                       error_info *error)
{
    byte_buffer file = {0};
    if (file_exists(path) && !file_read(path, FILE_BYTES_MAX, &file, error))
        return false;
    text_decode(&file);
    for (size_t at = 0, length; at < file.size; at += length + 1) {
        char *line = (char *)file.data + at;
        length = strcspn(line, "\r\n");
        line[length] = '\0';
        if (strncmp(line, ROOM_PREFIX, strlen(ROOM_PREFIX)) != 0)
            continue;
        if (strcmp(line + strlen(ROOM_PREFIX), room_id) == 0)
            *named = true;
        else
            bytes_printf(others, "%s\n", line);
    }
    bytes_free(&file);
    return true;
}

bool lock_file_read(const char *path, const char *room_id, bool *locked, error_info *error)
{
    byte_buffer others = {0};
    bool named = false, ok = read_rooms(path, room_id, &named, &others, error);
    *locked = named || (others.size == 0 && file_exists(path));
    bytes_free(&others);
    return ok;
}

static bool remove_if_there(const char *path, error_info *error)
{
    int status = file_exists(path) ? file_remove(path) : 0;
    return status == 0 || error_set(error, "cannot delete %s: %s", path, system_error_text(status));
}

bool lock_file_write(const char *path, const char *room_id, bool locked, error_info *error)
{
    byte_buffer file = {0};
    bytes_printf(&file, "Moonroom resumes these rooms locked.\n");
    size_t empty_size = file.size;
    bool named = false, ok = read_rooms(path, room_id, &named, &file, error);
    if (locked)
        bytes_printf(&file, ROOM_PREFIX "%s\n", room_id);
    if (ok && file.size == empty_size)
        ok = remove_if_there(path, error);
    else if (ok && named != locked)
        ok = file_write(path, file.data, file.size, FILE_SHARED, error);
    bytes_free(&file);
    return ok;
}
