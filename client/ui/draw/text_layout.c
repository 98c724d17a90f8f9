#include "client/ui/draw/text_layout.h"

#include "common/base/text.h"

enum { REPLACEMENT = 0xfffd };
#define ELLIPSIS "..." /* Chinese fonts set the single character above the line */
#define LINE_SPACING 1.45f
#define BASELINE 0.36f /* below the middle of a line, in font sizes */

static uint32_t next_character(const char *text, size_t size, size_t *at)
{
    uint32_t code_point = utf8_next(text, size, at);
    return code_point == UTF8_INVALID ? REPLACEMENT : code_point;
}

/* The bytes that fit in `room_px`, and their width. */
static size_t fit(canvas *c, const char *text, size_t size, text_style style, int room_px,
                  int *width_px)
{
    *width_px = 0;
    for (size_t at = 0; at < size;) {
        size_t start = at;
        uint32_t code_point = next_character(text, size, &at);
        int advance = canvas_find_glyph(c, code_point, style.size).advance;
        if (*width_px + advance > room_px)
            return start;
        *width_px += advance;
    }
    return size;
}

static int room_pixels(const canvas *c, float width)
{
    return round_to_int(width * c->scale);
}

float label_width(canvas *c, const char *text, text_style style)
{
    int width_px;
    fit(c, text, strlen(text), style, INT32_MAX, &width_px);
    return width_px / c->scale;
}

static int draw_run(canvas *c, int pen, int baseline, const char *text, size_t size,
                    text_style style)
{
    for (size_t at = 0; at < size;) {
        sprite glyph = canvas_find_glyph(c, next_character(text, size, &at), style.size);
        canvas_glyph(c, glyph, pen, baseline, style.colour);
        /* Few systems have a bold Chinese font, and a second strike serves as well. */
        if (style.bold)
            canvas_glyph(c, glyph, pen + 1, baseline, style.colour);
        pen += glyph.advance;
    }
    return pen;
}

static float draw_line(canvas *c, rect b, const char *text, size_t size, text_style style)
{
    int room_px = room_pixels(c, b.w), width_px, ending_px = 0;
    size_t ending_size = 0;
    if (fit(c, text, size, style, room_px, &width_px) < size) {
        ending_size = fit(c, ELLIPSIS, strlen(ELLIPSIS), style, room_px, &ending_px);
        size = fit(c, text, size, style, room_px - ending_px, &width_px);
        width_px += ending_px;
    }
    int pen = round_to_int(b.x * c->scale) + (room_px - width_px) * (int)style.align / 2;
    int baseline = round_to_int((b.y + b.h / 2 + style.size * BASELINE) * c->scale);
    pen = draw_run(c, pen, baseline, text, size, style);
    draw_run(c, pen, baseline, ELLIPSIS, ending_size, style);
    return width_px / c->scale;
}

float label_draw(canvas *c, rect b, const char *text, text_style style)
{
    return draw_line(c, b, text, strlen(text), style);
}

static bool is_wide(uint32_t code_point)
{
    return code_point >= 0x2e80;
}

static bool is_among(uint32_t code_point, const char *characters)
{
    char encoded[5] = {0};
    utf8_encode(encoded, code_point);
    return strstr(characters, encoded) != NULL;
}

static bool may_break(uint32_t before, uint32_t after)
{
    if (is_among(after, "，。、；：！？）》”」,.;:!?)") || is_among(before, "（《“「("))
        return false;
    return before == ' ' || after == ' ' || is_wide(before) || is_wide(after);
}

size_t paragraph_break(canvas *c, const char *text, float width, text_style style)
{
    size_t size = strlen(text), at = 0, best = 0;
    int width_px;
    size_t fitting = fit(c, text, size, style, room_pixels(c, width), &width_px);
    if (fitting == size)
        return size;
    uint32_t before = next_character(text, size, &at);
    if (fitting == 0)
        return at;
    while (at <= fitting) {
        size_t start = at;
        uint32_t after = next_character(text, size, &at);
        if (may_break(before, after))
            best = start;
        before = after;
    }
    return best > 0 ? best : fitting;
}

static float lay_out(canvas *c, rect b, const char *text, text_style style, bool drawn)
{
    rect line = {b.x, b.y, b.w, style.size * LINE_SPACING};
    for (; *text; line.y += line.h) {
        size_t size = paragraph_break(c, text, b.w, style);
        if (drawn)
            draw_line(c, line, text, size, style);
        text += size + strspn(text + size, " ");
    }
    return line.y - b.y;
}

float paragraph_height(canvas *c, const char *text, float width, text_style style)
{
    return lay_out(c, (rect){.w = width}, text, style, false);
}

float paragraph_draw(canvas *c, rect b, const char *text, text_style style)
{
    return lay_out(c, b, text, style, true);
}
