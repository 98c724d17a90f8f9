#include "server/import/commands.h"

#include "common/platform/progress.h"

void show_progress(void *bar, uint32_t percent)
{
    progress_update(bar, percent, 100);
}
