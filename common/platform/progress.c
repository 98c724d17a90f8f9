#include "common/platform/progress.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "common/platform/system.h"

#include <stdio.h>

enum { BAR_WIDTH = 30 };

progress_bar progress_start(const char *label)
{
    bool terminal = system_is_terminal(stderr);
    return (progress_bar){.label = label,
                          .terminal = terminal,
                          .next_draw_ns =
                              clock_now_ns() + (terminal ? 200 : 2000) * MILLISECOND_NS};
}

static void draw(const progress_bar *bar, double fraction)
{
    char cells[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        cells[i] = i < (int)(fraction * BAR_WIDTH) ? '#' : '.';
    fprintf(stderr, bar->terminal ? "\r%s [%s] %3d%%\033[K" : "%s [%s] %3d%%\n", bar->label, cells,
            (int)(fraction * 100));
}

void progress_update(progress_bar *bar, uint64_t done, uint64_t total)
{
    uint64_t now = clock_now_ns();
    if (now < bar->next_draw_ns || total == 0)
        return;
    bar->next_draw_ns = now + (bar->terminal ? 100 : 3000) * MILLISECOND_NS;
    bar->drawn = true;
    draw(bar, (double)MIN(done, total) / (double)total);
}

void progress_finish(progress_bar *bar)
{
    if (bar->drawn && bar->terminal)
        fputs("\r\033[K", stderr);
    bar->drawn = false;
}
