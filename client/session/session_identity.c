/* A room knows a player by key, so two windows on one machine need two keys. Each takes the first
 * of the user's keys that no other holds a lock on, and so gets the same one back after a crash. */
#include "client/session/session_internal.h"

#include "common/platform/file.h"
#include "proto/secure/key_file/key_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { LASTING_KEYS_MAX = 16 };

bool identity_claim(key_pair *keys, int *lock, error_info *error)
{
    char folder[PATH_BYTES], path[PATH_BYTES], name[32] = "player.key";
    if (!path_user_folder(folder, FOLDER_CONFIG, error))
        return false;
    for (unsigned number = 1; number <= LASTING_KEYS_MAX; number++) {
        if (number > 1)
            snprintf(name, sizeof name, "player-%u.key", number);
        if (!path_join(path, folder, name))
            return error_set(error, "%s: the path is too long", folder);
        if (!key_pair_load(path, keys, error))
            return false;
        /* Where locks do not work at all, one lasting key is better than none. */
        *lock = open(path, O_RDONLY | O_CLOEXEC);
        if (*lock < 0 || flock(*lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        close(*lock);
        *lock = -1;
    }
    *keys = key_pair_generate();
    return true;
}
