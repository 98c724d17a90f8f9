/* What the fuzzers of model formats share. */
#pragma once

#include "common/platform/log.h"
#include "server/import/files/format.h"
#include "server/import/import.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/sample_level.h"
#include "tests/support/scratch_folder.h"

/* That parser is Assimp's. It leaks when it gives up, and the importer fences it in. */
static bool passes_for_fbx(const char *name, const uint8_t *data, size_t size)
{
    byte_buffer head = {0};
    bytes_append(&head, data, size);
    model_format format;
    error_info ignored;
    bool known = format_detect(name, &head, &format, &ignored);
    bytes_free(&head);
    return known && format == FORMAT_FBX;
}

/* Imports the data as a file with an image beside it, and closes the folder. Whatever imports
 * must be a valid level. */
static void fuzz_import(scratch_folder *scratch, const char *name, const uint8_t *data, size_t size)
{
    scratch_write(scratch, "a.png", sample_png, sizeof sample_png);
    const char *path = scratch_write(scratch, name, data, size);
    /* The search for a floor costs a hundred times the parsing, so few inputs get one. */
    import_options options = {.no_floor = size % 32 != 0};
    import_result result = {0};
    error_info error;
    bool imported =
        !passes_for_fbx(name, data, size) && import_model(path, &options, &result, &error);
    scratch_close(scratch);
    if (imported && !level_validate(&result.level, &error)) {
        error_report(&error);
        abort();
    }
    level_free(&result.level);
}
