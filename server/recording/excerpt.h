/* Cuts a part out of a recording, as a recording of its own. */
#pragma once

#include "proto/recording/reader.h"

/* Simulates the part and records it again, so that it starts and ends on the very ticks. It holds
 * nothing of what was said or thrown before. `path` must not exist, and is removed on failure. */
bool excerpt_write(mrec_reader *reader, uint32_t from_tick, uint32_t to_tick, const char *path,
                   error_info *error);
