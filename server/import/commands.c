#include "server/import/commands.h"

#include "common/platform/progress.h"

void show_progress(void *bar, uint32_t percent)
{
    progress_update(bar, percent, 100);
}

error_info describe_fit(const fit_report *report)
{
    const level_fit *applied = &report->applied;
    level_fit shown = {.scale = applied->scale, .up = applied->up};
    memcpy(shown.origin, applied->origin, sizeof shown.origin);
    shown.has_origin = shown.origin[0] != 0 || shown.origin[1] != 0 || shown.origin[2] != 0;
    char flags[FIT_TEXT_BYTES];
    level_fit_format(&shown, flags);
    error_info text;
    error_format(&text, "fitted with %s: %s", flags, report->reason);
    return text;
}
