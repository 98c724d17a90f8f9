#include "tests/support/scratch_folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

void scratch_open(scratch_folder *scratch)
{
    const char *temporary = getenv("TMPDIR");
    if (!path_join(scratch->folder, temporary ? temporary : "/tmp", "moonroom-test-XXXXXX") ||
        !mkdtemp(scratch->folder))
        abort();
}

const char *scratch_write(scratch_folder *scratch, const char *name, const void *data, size_t size)
{
    /* Not file_write, which waits for the disk. */
    FILE *file =
        path_join(scratch->path, scratch->folder, name) ? fopen(scratch->path, "wb") : NULL;
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
    return scratch->path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void scratch_close(scratch_folder *scratch)
{
    if (nftw(scratch->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) != 0)
        abort();
}
