#include "client/app/screens/skyline.h"

#include "client/ui/theme.h"

static void roofline(canvas *c, float width, float height, float shift, float sunk, rgba colour)
{
    for (int i = 0; i * width * 0.94f - shift < c->area.w; i++) {
        rect roof = {i * width * 0.94f - shift, c->area.h - height + sunk * (i % 2), width, height};
        canvas_shape(c, roof, SHAPE_ROOF, colour);
    }
}

static void lantern(canvas *c, float x, float drop, float size, double time_s)
{
    rect body = {x - size / 2, drop, size, size * 0.82f};
    float flicker = 0.8f + 0.2f * (float)sin(time_s * 1.7 + x);
    canvas_shape(c, rect_centre(body, 3.6f * size, 3.6f * size), SHAPE_GLOW,
                 rgba_fade(0xff6a30a0u, flicker));
    canvas_fill(c, (rect){x - 1, 0, 2, drop}, 0, 0x6b4a2affu);
    canvas_gradient(c, (rect){x - size * 0.05f, drop + body.h, size * 0.1f, size * 0.65f},
                    COLOUR_GOLD, 0xc5362e30u);
    canvas_shape(c, body, SHAPE_LANTERN, 0xe8402cffu);
    canvas_shape(c, body, SHAPE_GLOW, rgba_fade(0xffd98affu, flicker));
    for (int end = 0; end < 2; end++)
        canvas_fill(c, rect_centre((rect){x, drop + end * body.h}, size * 0.42f, size * 0.11f), 2,
                    COLOUR_GOLD);
}

void skyline_draw(canvas *c, double time_s)
{
    canvas_gradient(c, (rect){0, c->area.h - 260, c->area.w, 260}, 0xc5482e00u, 0xc5482e58u);
    roofline(c, 300, 150, 120, 26, 0x1b1a38ffu);
    roofline(c, 480, 104, 60, 18, 0x090a18ffu);
    lantern(c, c->area.w * 0.045f, 58, 56, time_s);
    lantern(c, c->area.w * 0.045f + 72, 20, 40, time_s);
}
