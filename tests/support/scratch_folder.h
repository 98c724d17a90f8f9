/* A temporary folder, for code that reads files. Any failure aborts. */
#pragma once

#include "common/platform/file.h"

typedef struct {
    char folder[PATH_BYTES];
    char path[PATH_BYTES]; /* of the file written last */
} scratch_folder;

void scratch_open(scratch_folder *scratch);
/* Returns scratch->path. */
const char *scratch_write(scratch_folder *scratch, const char *name, const void *data, size_t size);
void scratch_close(scratch_folder *scratch); /* removes it, with its files */
