#include "server/import/fit/upright.h"

#include "common/base/memory.h"
#include "common/level/level_fit.h"

#include <assert.h>

enum { SAMPLES = 256 };

#define OFF_SURFACE 0.01f
#define FAR (2 * SKETCH_SIDE)

affine upright_turn(uint32_t up)
{
    static const affine turns[] = {
        [UP_Y] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        [UP_Z] = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
        [UP_X] = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
        [UP_MINUS_Y] = {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
        [UP_MINUS_Z] = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        [UP_MINUS_X] = {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    };
    assert(up >= UP_Y && up < COUNT_OF(turns));
    return turns[up];
}

v3 upright_direction(uint32_t up)
{
    affine turn = upright_turn(up);
    return d3_to_v3((d3){turn.x.y, turn.y.y, turn.z.y});
}

/* From -1 to 1: how much nearer the sides of things are to what is under them than to what is over.
 */
static double resting(const sketch *model, v3 up)
{
    sketch_sample sides[SAMPLES];
    uint32_t count = sketch_pick(model, up, -0.5f, 0.5f, true, sides, SAMPLES);
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        v3 from = v3_add_scaled(sides[i].point, sides[i].normal, OFF_SURFACE);
        float above = min_f(sketch_ray(model, from, up, FAR, NULL), 10 * FAR);
        float below = min_f(sketch_ray(model, from, v3_negate(up), FAR, NULL), 10 * FAR);
        sum += (above - below) / (above + below + OFF_SURFACE);
    }
    return sum / MAX(count, 1);
}

/* The logarithm of how much more widely the samples are spread across `up` than along it. */
static double flatness(const sketch_sample *samples, uint32_t count, v3 up)
{
    v3 mean = {0}, squares = {0};
    for (uint32_t i = 0; i < count; i++)
        mean = v3_add_scaled(mean, samples[i].point, 1 / (float)count);
    for (uint32_t i = 0; i < count; i++) {
        v3 gap = v3_sub(samples[i].point, mean);
        squares = v3_add_scaled(squares, (v3){gap.x * gap.x, gap.y * gap.y, gap.z * gap.z},
                                1 / (float)count);
    }
    v3 spread = {sqrtf(squares.x) + 0.5f, sqrtf(squares.y) + 0.5f, sqrtf(squares.z) + 0.5f};
    double along = abs_f(v3_dot(spread, up));
    return fmin(fmax(log((spread.x + spread.y + spread.z - along) / 2 / along), -1), 1.5);
}

/* The weights are rounded from a logistic regression on game maps, scenes and generated buildings.
 */
double upright_evidence(const sketch *model, v3 up, v3 zero)
{
    sketch_sample samples[SAMPLES];
    uint32_t count = sketch_pick(model, up, -2, 2, true, samples, SAMPLES);
    double facing = 0, square = 0, floor_area = 0, area = 1e-30;
    for (uint32_t i = 0; i < count; i++) {
        float along = v3_dot(samples[i].normal, up), weight = sqrtf(samples[i].area);
        facing += (double)along / count; /* ground has no underside */
        square += (double)(abs_f(along) < 0.05f || abs_f(along) > 0.995f) / count;
        floor_area += along > 0.99f ? weight : 0;
        area += weight;
    }
    float low = v3_dot(model->model_box.min, up), high = v3_dot(model->model_box.max, up);
    bool stands_on_zero = abs_f(min_f(low, high) - v3_dot(zero, up)) <= 0.12f * abs_f(high - low);
    return 5 * resting(model, up) + 4.5 * facing + 3.5 * square + 8 * floor_area / area +
           1.3 * flatness(samples, count, up) + 1.7 * stands_on_zero;
}
