/* The file that lists which of a data folder's rooms are locked, so that a crash opens none. It
 * exists only while one is. A room is named by an id that it keeps when it is resumed. */
#pragma once

#include "common/base/error.h"

enum { ROOM_ID_BYTES = 80 }; /* with the NUL */

/* A file of the first release names no room, and locks any that is resumed. */
bool lock_file_read(const char *path, const char *room_id, bool *locked, error_info *error);
bool lock_file_write(const char *path, const char *room_id, bool locked, error_info *error);
