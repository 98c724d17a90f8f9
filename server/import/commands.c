#include "server/import/commands.h"

#include "common/platform/progress.h"

const char *const up_axis_names[] = {"y", "z", NULL};

void show_progress(void *bar, uint32_t percent)
{
    progress_update(bar, percent, 100);
}
