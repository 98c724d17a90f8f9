/* A progress bar on standard error. Quick jobs show nothing. On a terminal it redraws in place;
 * elsewhere it prints a line every few seconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *label;
    uint64_t next_draw_ns;
    bool terminal;
    bool drawn;
} progress_bar;

progress_bar progress_start(const char *label);
void progress_update(progress_bar *bar, uint64_t done, uint64_t total);
void progress_finish(progress_bar *bar);
