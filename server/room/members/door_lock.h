/* Whether a room admits newcomers. A file says so, so that a crash does not open the door. */
#pragma once

#include "common/base/error.h"

/* Zero is open. */
typedef struct {
    bool locked;
    char *path; /* the file exists while the room is locked; NULL for none */
} door_lock;

/* Only a resumed room keeps its lock: a new one has nobody inside to lock it for. */
bool door_lock_load(door_lock *lock, const char *path, bool resumed, error_info *error);
bool door_lock_save(const door_lock *lock, error_info *error);
void door_lock_free(door_lock *lock);
