#include "common/math/trig.h"

sin_cos trig_turns(float turns)
{
    int32_t quarters = round_to_int(turns * 4);
    return trig_quarters(quarters, turns - (float)quarters * 0.25f);
}

sin_cos trig_degrees(float degrees)
{
    return trig_turns(degrees / 360);
}

/* For a slope from 0 to 1. Past 22.5 degrees it measures from 45, which keeps the series short. */
static float atan_turns(float slope)
{
    bool steep = slope > 0.41421356f;
    float x = steep ? (slope - 1) / (slope + 1) : slope;
    float sum = 0;
    for (int power = 15; power > 0; power -= 2)
        sum = 1.0f / (float)power - x * x * sum;
    return x * sum / (2 * PI_F) + (steep ? 0.125f : 0);
}

float trig_atan2_turns(float y, float x)
{
    float across = abs_f(x), up = abs_f(y);
    if (across == 0 && up == 0)
        return 0;
    float turns = up <= across ? atan_turns(up / across) : 0.25f - atan_turns(across / up);
    if (x < 0)
        turns = 0.5f - turns;
    return y < 0 ? -turns : turns;
}

uint16_t heading_toward(float x, float z)
{
    return (uint16_t)round_to_int(trig_atan2_turns(x, z) * HEADING_STEPS);
}
