/* What the fuzzers of model formats share. */
#pragma once

#include "server/import/import.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/sample_level.h"
#include "tests/support/scratch_folder.h"

/* Imports the data as a file with an image beside it, and closes the folder. Whatever imports
 * must be a valid level. */
static void fuzz_import(scratch_folder *scratch, const char *name, const uint8_t *data, size_t size)
{
    scratch_write(scratch, "a.png", sample_png, sizeof sample_png);
    const char *path = scratch_write(scratch, name, data, size);
    /* The search for a floor costs a hundred times the parsing, so few inputs get one. */
    import_options options = {.no_floor = size % 32 != 0};
    import_result result;
    error_info error;
    bool imported = import_model(path, &options, &result, &error);
    scratch_close(scratch);
    if (imported && !level_validate(&result.level, &error)) {
        error_report(&error);
        abort();
    }
    level_free(&result.level);
}
