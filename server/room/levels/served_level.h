/* A level as clients download it: its own file, and for protocol 1, which cannot read a newer
 * format, a rendition in format 1 that is made when the first of them asks. */
#pragma once

#include "common/level/loaded_level.h"

typedef struct served_level served_level;

served_level *served_level_create(loaded_level *source, bool synchronous); /* retains it */
void served_level_destroy(served_level *self); /* accepts NULL; waits while it is busy */
bool served_level_busy(served_level *self);    /* making the rendition */

loaded_level *served_level_source(const served_level *self); /* accepts NULL */
/* Whichever of its files has that hash, or NULL. Accepts NULL. */
const byte_buffer *served_level_file(const served_level *self, const level_hash *hash);
bool served_level_holds(const served_level *self, const byte_buffer *file);
/* False while the rendition is being made. */
bool served_level_format_1(served_level *self, level_hash *hash);
