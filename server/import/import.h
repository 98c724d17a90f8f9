/* From a file that a user names to a level, with what a designer should know about it. */
#pragma once

#include "common/level/level_fit.h"
#include "server/import/assembly/builder.h"

/* Zero is the default for each. */
typedef struct {
    level_fit fit;
    bool no_floor;     /* nobody spawns in it: find no spawns, and give no advice on its shape */
    bool measure_only; /* a model that cannot be baked gets a warning in place of a refusal */
    bundle_options files;
    progress_listener progress;
} import_options;

typedef struct {
    level level; /* the caller frees it */
    survey measured;
    warning_list warnings;
    fit_report report;
    bool estimate_confident; /* the report's, but whether or not the estimate was used */
    bool fit_chosen; /* by the importer: it was asked to, or the model could not be hosted as it was
                      */
    bool can_be_baked; /* false only with `measure_only` */
} import_result;

/* Prints nothing, unless a library crashes (guard.h). On failure the level is empty, and `error`
 * names the path. */
bool import_model(const char *path, const import_options *options, import_result *result,
                  error_info *error);
