/* What a designer should know about a model that still imports. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

enum { WARNINGS_MAX = 32 };

/* Every format says these in the same words. */
#define WARNING_ANIMATION "animation is ignored: the level is the model at rest"
#define WARNING_LINES "points and lines are ignored"
#define WARNING_OTHER_MAPS "normal, bump, occlusion and specular textures are ignored"

/* Zero is empty. When more come than fit, the last one counts the rest. */
typedef struct {
    error_info items[WARNINGS_MAX];
    uint32_t count;
    uint32_t left_out;
} warning_list;

/* Ignores a repeat. */
void warning_add(warning_list *list, const char *format, ...) PRINTF_LIKE(2, 3);
