/* Trigonometry with the same bits on every machine, good to about one part in ten million. */
#pragma once

#include "common/math/vector.h"

typedef struct {
    float sin, cos;
} sin_cos;

/* Whole quarter turns, and up to an eighth of a turn more or less, by Taylor series. */
static inline sin_cos trig_quarters(int32_t quarters, float turns)
{
    float x = turns * (2 * PI_F), xx = x * x;
    float sin_tail = -1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880)));
    float cos_tail = 1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320));
    float sine = x + x * xx * sin_tail, cosine = 1 + xx * (-0.5f + xx * cos_tail);
    /* A table, since no processor could predict the quarter. */
    const float sines[] = {sine, cosine, 0 - sine, -cosine};
    return (sin_cos){sines[quarters & 3], sines[(quarters + 1) & 3]};
}

/* Quarter turns are exact. */
sin_cos trig_turns(float turns);
sin_cos trig_degrees(float degrees);
/* The angle of (x, y) from +x toward +y, from -0.5 to 0.5 turns; 0 for the zero vector. */
float trig_atan2_turns(float y, float x);

/* A heading is a turn about +Y in 65,536 steps: 0 looks along +Z, and 16,384 along +X. */
enum { HEADING_STEPS = 65536 };

static inline v3 heading_direction(uint16_t heading)
{
    enum { QUARTER = HEADING_STEPS / 4 };
    int32_t quarters = (heading + QUARTER / 2) / QUARTER;
    sin_cos angle =
        trig_quarters(quarters, (float)(heading - quarters * QUARTER) * (1.0f / HEADING_STEPS));
    return (v3){angle.sin, 0, angle.cos};
}

uint16_t heading_toward(float x, float z);
