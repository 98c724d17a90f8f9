/* Trigonometry with the same bits on every machine, good to about one part in ten million. */
#pragma once

#include "common/math/vector.h"

typedef struct {
    float sin, cos;
} sin_cos;

/* Quarter turns are exact. */
sin_cos trig_turns(float turns);
sin_cos trig_degrees(float degrees);
/* The angle of (x, y) from +x toward +y, from -0.5 to 0.5 turns; 0 for the zero vector. */
float trig_atan2_turns(float y, float x);

/* A heading is a turn about +Y in 65,536 steps: 0 looks along +Z, and 16,384 along +X. */
enum { HEADING_STEPS = 65536 };

v3 heading_direction(uint16_t heading);
uint16_t heading_toward(float x, float z);
