/* The subcommands of moonroom-import, and what they share. */
#pragma once

#include "common/platform/options.h"
#include "server/import/import.h"

int bake_command(int argc, char **argv);
int inspect_command(int argc, char **argv);

enum { UP_Y, UP_Z };
extern const char *const up_axis_names[];

/* Entries for a table of options. `up` is a uint32_t. */
// clang-format off
#define MODEL_OPTIONS(options, up)                                                          \
    {"--scale", "K", "multiply every length by K: 0.01 for a model in centimetres",         \
     .number = &(options).scale, .min = 1e-9, .max = 1e9},                                  \
    {"--up", "y|z", "the model's up axis; y by default",                                    \
     .choice = &(up), .choices = up_axis_names},                                            \
    {"--entry", "NAME", "which model to take from a zip that holds several",                \
     .text = &(options).files.entry},                                                       \
    {"--assets", "FOLDER", "a further folder that textures and buffers may be read from",   \
     .text = &(options).files.assets}
// clang-format on

/* A progress_listener's report, for a progress_bar as its context. */
void show_progress(void *bar, uint32_t percent);
