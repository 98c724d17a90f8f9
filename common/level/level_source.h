/* Turns whatever file a user names into a baked level, through moonroom-import if need be. */
#pragma once

#include "common/level/stage.h"

/* `path` is a .mrl, a model or a .zip; `scale` 0 selects 1. Blocks until the importer ends, and
 * may be called from any thread. Its warnings and progress reach standard error; its failure
 * becomes `error`, which names the path. */
bool level_source_bake(const char *path, double scale, byte_buffer *out, error_info *error);
stage *level_source_load(const char *path, double scale, stage_use use, error_info *error);
