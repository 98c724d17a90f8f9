/* The flags that fit a model, which host, upload, bake and inspect share. */
#pragma once

#include "common/level/level_fit.h"
#include "common/platform/options.h"

typedef struct {
    const char *scale, *up, *origin, *start, *table, *collision;
} fit_flags;

/* Entries for a table of options. */
// clang-format off
#define FIT_OPTIONS(flags)                                                                         \
    {"--scale", "K|auto", "multiply every length by K; auto also chooses --up and --origin",       \
     .text = &(flags).scale},                                                                      \
    {"--up", "y|z", "the model's up axis; also x, -x, -y or -z", .text = &(flags).up},             \
    {"--origin", "X,Y,Z", "the point of the model, in its own units, that goes to 0,0,0",          \
     .text = &(flags).origin},                                                                     \
    {"--start", "X,Y,Z[,DEGREES]", "where players start, in the level's metres",                   \
     .text = &(flags).start},                                                                      \
    {"--table", "X,Y,Z", "where the first table stands", .text = &(flags).table},                  \
    {"--collision", "simplified|exact", "exact collides with every drawn triangle",                \
     .text = &(flags).collision}
// clang-format on

/* Overrides `fit` with the flags that were given. A failure is a usage error. */
bool fit_flags_apply(const fit_flags *flags, level_fit *fit, error_info *error);
