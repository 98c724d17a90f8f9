/* The evening that this window hosted last. A room ends cleanly when its window is killed, so only
 * the window can tell whether the host meant it to end. */
#pragma once

#include "common/platform/file.h"

typedef struct {
    char recording[PATH_BYTES]; /* empty when there is none, or it has been deleted */
    uint64_t ended_ns;          /* as clock_unix_ns */
    bool cut_short;
} last_evening;

last_evening last_evening_recall(void);
void last_evening_remember(const char *recording, bool cut_short);
