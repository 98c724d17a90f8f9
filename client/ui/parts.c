#include "client/ui/parts.h"

#include "common/qr/qr.h"

enum { KEYCAP_HEIGHT = 22, DOT_WIDTH = 17, CROWN_WIDTH = 22 };

#define STYLE_KEYCAP ((text_style){13, COLOUR_INK, ALIGN_CENTRE})

void frame_draw(canvas *c, rect b, rgba colour)
{
    canvas_fill(c, b, PANEL_RADIUS, colour);
    canvas_outline(c, b, PANEL_RADIUS, 1, COLOUR_EDGE);
}

void meter_draw(canvas *c, rect b, float done, rgba colour)
{
    canvas_fill(c, b, b.h / 2, COLOUR_RAISED);
    b.w *= clamp_f(done, 0, 1);
    canvas_fill(c, b, b.h / 2, colour);
}

void progress_draw(canvas *c, rect b, float done, double time_s)
{
    meter_draw(c, b, done, COLOUR_GOLD);
    if (done >= 0)
        return;
    b.w /= 4;
    b.x += 3 * b.w * (0.5f - 0.5f * (float)cos(time_s * 2.5));
    canvas_fill(c, b, b.h / 2, COLOUR_GOLD);
}

static void die_draw(canvas *c, rect b, uint8_t face)
{
    /* A bit for each place of a three by three grid. */
    static const uint16_t pips[7] = {0, 0020, 0104, 0124, 0505, 0525, 0555};
    if (face < 1 || face > 6) {
        canvas_fill(c, b, b.w * 0.2f, COLOUR_RAISED);
        return;
    }
    canvas_fill(c, (rect){b.x, b.y + b.h * 0.06f, b.w, b.h}, b.w * 0.2f, 0xb9ad98ffu);
    canvas_fill(c, b, b.w * 0.2f, COLOUR_IVORY);
    float radius = b.w * (face == 1 ? 0.21f : face == 4 ? 0.125f : 0.1f);
    /* Whole pixels apart, or small dice look crooked. */
    float apart = roundf(b.w * (face == 4 ? 0.2f : 0.25f) * c->scale) / c->scale;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            if (pips[face] >> (3 * row + column + 4) & 1)
                canvas_disc(c, b.x + b.w / 2 + column * apart, b.y + b.h / 2 + row * apart, radius,
                            face == 1 || face == 4 ? COLOUR_RED : COLOUR_INK);
}

void dice_draw(canvas *c, rect b, const uint8_t faces[DICE_COUNT])
{
    float pixel = 1 / c->scale;
    float size = 2 * pixel * floorf(min_f(b.h, b.w / (DICE_COUNT * 1.15f)) / (2 * pixel));
    float pitch = pixel * roundf(size * 1.16f / pixel);
    rect die = rect_centre(b, pitch * (DICE_COUNT - 1) + size, size);
    die = (rect){pixel * roundf(die.x / pixel), pixel * roundf(die.y / pixel), size, size};
    for (int i = 0; i < DICE_COUNT; i++, die.x += pitch)
        die_draw(c, die, faces[i]);
}

void qr_draw(canvas *c, rect b, const char *text)
{
    qr_code code;
    if (!qr_encode(text, &code))
        return;
    int size = (int)code.size, whole = size + 2 * QR_MARGIN;
    float module = max_f(floorf(min_f(b.w, b.h) * c->scale / whole), 1) / c->scale;
    rect paper = rect_centre(b, whole * module, whole * module);
    paper.x = roundf(paper.x * c->scale) / c->scale;
    paper.y = roundf(paper.y * c->scale) / c->scale;
    canvas_fill(c, paper, 2 * module, COLOUR_IVORY);
    rect inside = rect_inset(paper, QR_MARGIN * module, QR_MARGIN * module);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            if (qr_is_dark(&code, x, y))
                canvas_fill(c, (rect){inside.x + x * module, inside.y + y * module, module, module},
                            0, COLOUR_INK);
}

float keycap_width(canvas *c, const char *key)
{
    return max_f(label_width(c, key, STYLE_KEYCAP) + 12, KEYCAP_HEIGHT);
}

void keycap_draw(canvas *c, rect *line, const char *key)
{
    float width = keycap_width(c, key);
    rect cap = rect_centre(rect_cut_left(line, width, 3), width, KEYCAP_HEIGHT);
    canvas_fill(c, cap, 5, 0xe9e1cdffu);
    label_draw(c, cap, key, STYLE_KEYCAP);
}

void player_draw(canvas *c, rect b, rgba colour, const char *name, bool champion, text_style style)
{
    rect dot = rect_cut_left(&b, DOT_WIDTH, 0);
    canvas_disc(c, dot.x + 5, dot.y + dot.h / 2, 5, colour);
    b.w -= champion ? CROWN_WIDTH : 0;
    b.x += label_draw(c, b, name, aligned(style, ALIGN_LEFT));
    if (champion)
        canvas_shape(c, (rect){b.x + 6, b.y + b.h / 2 - 7, 15, 13}, SHAPE_CROWN, COLOUR_GOLD);
}

float player_width(canvas *c, const char *name, bool champion, text_style style)
{
    return DOT_WIDTH + label_width(c, name, style) + (champion ? CROWN_WIDTH : 0) + 1;
}
