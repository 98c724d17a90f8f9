#include "client/ui/draw/shapes.h"

#include "common/base/memory.h"
#include "common/math/scalar.h"

#include <stdlib.h>

/* Each formula gives the coverage at a point, with x and y from -1 to 1 and y downward. */

static float glow(float x, float y)
{
    float rest = max_f(1 - hypotf(x, y), 0);
    return rest * rest;
}

static float right(float x, float y)
{
    return abs_f(y) < 0.7f && abs_f(x - 0.32f + abs_f(y)) < 0.2f;
}

static float left(float x, float y)
{
    return right(-x, y);
}

static float play(float x, float y)
{
    return x > -0.6f && abs_f(y) < (0.85f - x) * 0.58f;
}

static float pause_bars(float x, float y)
{
    return abs_f(y) < 0.78f && abs_f(abs_f(x) - 0.42f) < 0.22f;
}

static float step_on(float x, float y)
{
    return (x > -0.7f && abs_f(y) < (0.4f - x) * 0.62f) ||
           (abs_f(x - 0.55f) < 0.14f && abs_f(y) < 0.68f);
}

static float step_back(float x, float y)
{
    return step_on(-x, y);
}

static float crown(float x, float y)
{
    float from_point = min_f(abs_f(x), 0.92f - abs_f(x));
    float top = -0.8f + 0.3f * abs_f(x) + 1.6f * from_point;
    return y < 0.7f && y > top && abs_f(x) < 0.82f - 0.18f * y;
}

static float diamond(float x, float y)
{
    return abs_f(x) + abs_f(y) < 1;
}

static float mooncake(float x, float y)
{
    float r = hypotf(x, y), angle = atan2f(y, x);
    bool pressed = abs_f(r - 0.62f) < 0.06f || r < 0.14f + 0.28f * abs_f(cosf(2 * angle));
    return r > 0.86f + 0.13f * abs_f(cosf(5 * angle)) ? 0 : pressed ? 0.5f : 1;
}

static float lantern(float x, float y)
{
    float half_width = powf(max_f(1 - y * y * 0.92f, 0.001f), 0.42f);
    float across = x / half_width;
    if (abs_f(across) >= 1)
        return 0;
    return abs_f(sinf(asinf(across) * 6)) < 0.13f ? 0.7f : 1;
}

/* A southern Fujian hall: a ridge that sweeps up into swallowtails, over eaves and a wall. */
static float roof(float x, float y)
{
    float out = abs_f(x), along = out / 0.86f;
    float ridge_top = -0.4f - 0.58f * powf(along, 3.2f);
    float ridge_bottom = ridge_top + 0.22f * (1 - powf(along, 7));
    float eaves = 0.42f - 0.2f * powf(out, 6) + 0.025f * abs_f(sinf(x * 70));
    float slope = 0.68f + 0.31f * powf(max_f(y + 0.5f, 0) / 0.72f, 2.4f);
    return (along < 1 && y > ridge_top && y < ridge_bottom) ||
           (y > ridge_top && y < eaves && out < min_f(slope, 0.99f)) || (y > 0.3f && out < 0.78f);
}

/* The lucky cloud of brocade and mooncake tins: three scrolls on a trailing base. It is about three
 * times as wide as it is high. */
static float cloud(float x, float y)
{
    static const float scrolls[3][3] = {
        {0.1f, -0.1f, 0.85f}, {-1, 0.3f, 0.6f}, {1.15f, 0.3f, 0.6f}};
    x *= 3;
    for (int i = 0; i < 3; i++) {
        float dx = x - scrolls[i][0], dy = y - scrolls[i][1], r = hypotf(dx, dy) / scrolls[i][2];
        float turns = 2 * r - atan2f(dy, dx) / (2 * PI_F);
        if (r < 1)
            return r > 0.88f || turns - floorf(turns) < 0.24f ? 1 : 0.35f;
    }
    return y < 0.9f && y > 0.9f - 0.5f * (1 - abs_f(x) / 3) ? 1 : 0;
}

/* Osmanthus has four round petals. */
static float blossom(float x, float y)
{
    return hypotf(abs_f(x) - 0.42f, abs_f(y) - 0.42f) < 0.44f || hypotf(x, y) < 0.3f;
}

static float (*const formulas[SHAPE_COUNT])(float x, float y) = {
    [SHAPE_GLOW] = glow,         [SHAPE_LEFT] = left,        [SHAPE_RIGHT] = right,
    [SHAPE_PLAY] = play,         [SHAPE_PAUSE] = pause_bars, [SHAPE_STEP_BACK] = step_back,
    [SHAPE_STEP_ON] = step_on,   [SHAPE_CROWN] = crown,      [SHAPE_DIAMOND] = diamond,
    [SHAPE_MOONCAKE] = mooncake, [SHAPE_LANTERN] = lantern,  [SHAPE_ROOF] = roof,
    [SHAPE_CLOUD] = cloud,       [SHAPE_BLOSSOM] = blossom,
};

sprite shapes_render(atlas *into, shape which, int w, int h)
{
    /* Four samples on a turned grid smooth every slope. */
    static const float samples[4][2] = {
        {0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}};
    uint8_t *pixels = memory_zeroed((size_t)w, (size_t)h);
    for (int row = 0; row < h; row++) {
        for (int column = 0; column < w; column++) {
            float sum = 0;
            for (int i = 0; i < 4; i++)
                sum += formulas[which](2 * (column + samples[i][0]) / w - 1,
                                       2 * (row + samples[i][1]) / h - 1);
            pixels[row * w + column] = (uint8_t)round_to_int(sum * 255 / 4);
        }
    }
    sprite packed = atlas_pack(into, pixels, w, h, w);
    free(pixels);
    return packed;
}

sprite shapes_render_rounded(atlas *into, int radius, int line)
{
    int size = 2 * radius + 2;
    uint8_t *pixels = memory_zeroed((size_t)size, (size_t)size);
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            float x = max_f(abs_f(column + 0.5f - size * 0.5f) - 1, 0);
            float y = max_f(abs_f(row + 0.5f - size * 0.5f) - 1, 0);
            float depth = radius - hypotf(x, y);
            float inner = line > 0 ? clamp_f(depth - line + 0.5f, 0, 1) : 0;
            pixels[row * size + column] =
                (uint8_t)round_to_int(255 * (clamp_f(depth + 0.5f, 0, 1) - inner));
        }
    }
    sprite packed = atlas_pack(into, pixels, size, size, size);
    free(pixels);
    return packed;
}
