/* A dropped model on its way to being a level, on a thread of its own. */
#pragma once

#include "common/base/bytes.h"

typedef struct baking baking;

baking *baking_start(const char *path);
/* From 0 to 1. */
float baking_progress(const baking *b);
bool baking_is_done(const baking *b);
/* Cancels it if it is not done, and frees it. On success, fills the empty `baked`. */
bool baking_finish(baking *b, byte_buffer *baked, error_info *error);
