/* Limits around a library, such as Assimp or Draco, that a damaged file can crash, hang or swell.
 * Inside them it gets so much memory and processor time; a crash or an overrun prints one line and
 * ends the process with status 1, since nothing in it can be trusted afterwards. The limits are the
 * whole process's, so guards do not nest. */
#pragma once

#include <stddef.h>

typedef struct guard guard;

/* `decoder` finishes the sentence "it is too much for ...". */
guard *guard_enter(const char *path, const char *decoder, size_t memory_bytes, unsigned seconds);
void guard_leave(guard *outside); /* frees it */
