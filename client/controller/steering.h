#pragma once

#include <stdbool.h>

/* What is held now. Axes are from -1 to 1. */
typedef struct {
    float right, forward, up; /* walking, or flying the free camera */
    float look_x, look_y;     /* a stick, with y downward */
    float zoom;               /* positive comes closer */
    bool run, jump;
} steering;
