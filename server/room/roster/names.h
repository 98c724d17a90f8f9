/* Display names, which no two people in a room share. */
#pragma once

#include "common/model/player.h"

/* True when a reader could not tell them apart: letter case, spaces and invisible characters do not
 * count. */
bool names_alike(const char *a, const char *b);

typedef bool name_taken(const void *context, const char *name);

/* `wanted` itself if it is free, and otherwise with a number: "Lin (2)". A blank one is "Guest".
 * `serial` is the room's, and keeps a crowd of one name from trying every number. */
void name_make_unique(char out[NAME_BYTES], const char *wanted, uint32_t *serial, name_taken *taken,
                      const void *context);
