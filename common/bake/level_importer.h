/* Runs `moonroom-import bake --piped` and listens to it.
 *
 * The importer answers in lines: any number of progress lines (a percentage), then either one error
 * line, or perhaps a note on the fit that it chose, its fit_report in hex, its warnings and a level
 * line, which the bytes of the level follow. */
#pragma once

#include "common/bake/level_source.h"

#define IMPORTER_SAYS_PROGRESS "progress "
#define IMPORTER_SAYS_NOTE "note "
#define IMPORTER_SAYS_REPORT "report "
#define IMPORTER_SAYS_WARNING "warning "
#define IMPORTER_SAYS_ERROR "failed "
#define IMPORTER_SAYS_LEVEL "level"

bool level_importer_run(const char *path, const level_source_options *options, byte_buffer *out,
                        error_info *error);
