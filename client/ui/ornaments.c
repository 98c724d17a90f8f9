#include "client/ui/ornaments.h"

#include "client/ui/theme.h"
#include "common/math/random.h"

enum { BLOSSOMS = 90, SPARKS = 18 };

static void roofline(canvas *c, float width, float height, float shift, float sunk, rgba colour)
{
    for (int i = 0; i * width * 0.94f - shift < c->area.w; i++) {
        rect roof = {i * width * 0.94f - shift, c->area.h - height + sunk * (i % 2), width, height};
        canvas_shape(c, roof, SHAPE_ROOF, colour);
    }
}

void lantern_draw(canvas *c, float x, float top, float drop, float size, double time_s)
{
    rect body = {x - size / 2, top + drop, size, size * 0.82f};
    float flicker = 0.8f + 0.2f * (float)sin(time_s * 1.7 + x);
    canvas_shape(c, rect_centre(body, 3.6f * size, 3.6f * size), SHAPE_GLOW,
                 rgba_fade(0xff6a30a0u, flicker));
    canvas_fill(c, (rect){x - 1, top, 2, drop}, 0, 0x6b4a2affu);
    canvas_gradient(c, (rect){x - size * 0.05f, body.y + body.h, size * 0.1f, size * 0.65f},
                    COLOUR_GOLD, 0xc5362e30u);
    canvas_shape(c, body, SHAPE_LANTERN, 0xe8402cffu);
    canvas_shape(c, body, SHAPE_GLOW, rgba_fade(0xffd98affu, flicker));
    for (int end = 0; end < 2; end++)
        canvas_fill(c, rect_centre((rect){x, body.y + end * body.h}, size * 0.42f, size * 0.11f), 2,
                    COLOUR_GOLD);
}

void skyline_draw(canvas *c, double time_s)
{
    canvas_gradient(c, (rect){0, c->area.h - 260, c->area.w, 260}, 0xc5482e00u, 0xc5482e58u);
    roofline(c, 300, 150, 120, 26, 0x1b1a38ffu);
    roofline(c, 480, 104, 60, 18, 0x090a18ffu);
    lantern_draw(c, c->area.w * 0.045f, 0, 58, 56, time_s);
    lantern_draw(c, c->area.w * 0.045f + 72, 0, 20, 40, time_s);
}

/* `age` runs from 0 to 1. */
static void firework_draw(canvas *c, float x, float y, float age, rgba colour)
{
    float reach = 90 * sqrtf(age);
    canvas_shape(c, rect_centre((rect){x, y}, 3 * reach, 3 * reach), SHAPE_GLOW,
                 rgba_fade(colour, 0.6f * (1 - age)));
    for (int i = 0; i < SPARKS; i++) {
        float angle = 2 * PI_F * i / SPARKS;
        for (int trail = 0; trail < 4; trail++) {
            float out = reach * (1 - 0.13f * trail);
            canvas_disc(c, x + out * cosf(angle), y + out * sinf(angle) + 24 * age * age,
                        3 - 0.5f * trail, rgba_fade(colour, 1.6f * (1 - age) - 0.12f * trail));
        }
    }
}

void celebration_draw(canvas *c, float left)
{
    static const rgba colours[] = {COLOUR_GOLD, 0xff7a4cffu, 0xfff0b8ffu};
    random_state random = random_from_seed(15);
    float gone = 1 - left, side_width = c->area.w * 0.27f;
    c->opacity = 6 * left;
    for (int i = 0; i < BLOSSOMS; i++) {
        float inward = random_between(&random, 0, side_width) + 14 * sinf(9 * gone + i);
        float y = c->area.h *
                  (gone * random_between(&random, 1.2f, 2) - random_between(&random, 0, 0.8f));
        float size = 8 + 3 * (i % 4);
        rect place = {i % 2 ? inward : c->area.w - inward, y, size, size};
        canvas_shape(c, place, SHAPE_BLOSSOM, colours[i % 3]);
    }
    for (int i = 0; i < 8; i++) {
        float age = (gone - 0.1f * i) * 4,
              inward = random_between(&random, 0.3f, 0.8f) * side_width;
        float y = random_between(&random, 0.15f, 0.6f) * c->area.h;
        if (age > 0 && age < 1)
            firework_draw(c, i % 2 ? inward : c->area.w - inward, y, age, colours[i % 3]);
    }
    c->opacity = 1;
}
