#include "common/platform/progress.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <uv.h>

enum { BAR_WIDTH = 30 };
#define MS UINT64_C(1000000)

progress_bar progress_start(const char *label)
{
    bool terminal = uv_guess_handle(2) == UV_TTY;
    return (progress_bar){.label = label,
                          .terminal = terminal,
                          .next_draw_ns = uv_hrtime() + (terminal ? 200 : 2000) * MS};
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
    uint64_t now = uv_hrtime();
    if (now < bar->next_draw_ns || total == 0)
        return;
    bar->next_draw_ns = now + (bar->terminal ? 100 : 3000) * MS;
    bar->drawn = true;
    draw(bar, (double)MIN(done, total) / (double)total);
}

void progress_finish(progress_bar *bar)
{
    if (bar->drawn && bar->terminal)
        fputs("\r\033[K", stderr);
    bar->drawn = false;
}
