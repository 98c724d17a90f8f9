/* Turns whatever file a user names into a baked level, through moonroom-import if need be. */
#pragma once

#include "common/level/level_fit.h"
#include "common/level/loaded_level.h"

/* Zero is the default for each. */
typedef struct {
    level_fit fit;
    bool no_floor; /* nobody spawns in it (a bowl, a die, a script with its own spawns): look for no
                      floor, and give no advice on floors or size */
    const atomic_bool *cancel; /* set it from any thread, and the call soon fails */
    atomic_uint *percent_done; /* kept up to date, in place of the bar on standard error */
    fit_report *report;        /* filled on success */
} level_source_options;

/* `path` is a .mrl, a model or a .zip. Blocks until the importer ends, makes no file, and may be
 * called from any thread. On success it fills the empty `out` and logs the importer's warnings. On
 * failure it logs nothing, and `error` names the path. */
bool level_source_bake_with(const char *path, const level_source_options *options, byte_buffer *out,
                            error_info *error);
loaded_level *level_source_load_with(const char *path, const level_source_options *options,
                                     level_use use, error_info *error);

/* The same, with no option but the scale. */
bool level_source_bake(const char *path, double scale, byte_buffer *out, error_info *error);
loaded_level *level_source_load(const char *path, double scale, level_use use, error_info *error);
