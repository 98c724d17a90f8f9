/* What a fuzz target defines. `./dev fuzz` first runs it with MOONROOM_FUZZ_SEEDS naming an empty
 * folder, to collect valid inputs to start from. */
#pragma once

#include "common/platform/file.h"
#include "common/platform/log.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerInitialize(int *argc, char ***argv);

/* Calls fuzz_add_seed for each valid input that the target can make. */
static void fuzz_make_seeds(void);

static void fuzz_add_seed(const void *data, size_t size)
{
    static unsigned count;
    char path[PATH_BYTES];
    error_info error;
    snprintf(path, sizeof path, "%s/seed-%u", getenv("MOONROOM_FUZZ_SEEDS"), count++);
    if (!file_write(path, data, size, FILE_SHARED, &error))
        exit(error_report(&error));
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    if (getenv("MOONROOM_FUZZ_SEEDS"))
        fuzz_make_seeds();
    return 0;
}
