#include "server/room/members/door_lock.h"

#include "common/base/memory.h"
#include "common/platform/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool door_lock_load(door_lock *lock, const char *path, bool resumed, error_info *error)
{
    bool was_locked = file_exists(path);
    *lock = (door_lock){.locked = was_locked && resumed, .path = memory_copy_text(path)};
    return lock->locked == was_locked || door_lock_save(lock, error);
}

bool door_lock_save(const door_lock *lock, error_info *error)
{
    static const char note[] = "Moonroom resumes this room locked while this file exists.\n";
    if (!lock->path)
        return true;
    if (lock->locked)
        return file_write(lock->path, note, sizeof note - 1, FILE_SHARED, error);
    return remove(lock->path) == 0 || errno == ENOENT ||
           error_set(error, "cannot delete %s: %s", lock->path, strerror(errno));
}

void door_lock_free(door_lock *lock)
{
    free(lock->path);
    *lock = (door_lock){0};
}
