/* The subcommands of moonroom-import, and what they share. */
#pragma once

#include "common/bake/fit_options.h"
#include "server/import/import.h"

int bake_command(int argc, char **argv);
int inspect_command(int argc, char **argv);

/* Entries for a table of options. `flags` is a fit_flags. */
// clang-format off
#define MODEL_OPTIONS(options, flags)                                                       \
    FIT_OPTIONS(flags),                                                                     \
    {"--entry", "NAME", "which model to take from a zip that holds several",                \
     .text = &(options).files.entry},                                                       \
    {"--assets", "FOLDER", "a further folder that textures and buffers may be read from",   \
     .text = &(options).files.assets}
// clang-format on

/* "fitted with --scale=0.01 --up=z: " and the reason. */
error_info describe_fit(const fit_report *report);

/* A progress_listener's report, for a progress_bar as its context. */
void show_progress(void *bar, uint32_t percent);
