#include "client/ui/draw/canvas.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { SHAPE_PIXELS_MAX = 720, GLOW_PIXELS = 128 }; /* larger ones are stretched */

typedef enum { KEY_GLYPH = 1, KEY_ROUNDED, KEY_SHAPE } sprite_kind;

static uint64_t sprite_key(sprite_kind kind, uint32_t which, int w, int h)
{
    return (uint64_t)kind << 56 | (uint64_t)which << 32 | (uint64_t)w << 16 | (uint64_t)h;
}

canvas canvas_open(void)
{
    canvas c = {.fonts = fonts_open(), .atlas = memory_zeroed(1, sizeof(atlas))};
    atlas_reset(c.atlas);
    return c;
}

void canvas_close(canvas *c)
{
    fonts_close(c->fonts);
    free(c->atlas);
    free(c->vertices);
    *c = (canvas){0};
}

void canvas_begin(canvas *c, int width_px, int height_px, float scale)
{
    if (c->atlas->full || scale != c->scale)
        atlas_reset(c->atlas);
    c->width_px = width_px;
    c->height_px = height_px;
    c->scale = scale;
    c->area = c->clip = (rect){0, 0, width_px / scale, height_px / scale};
    c->opacity = 1;
    c->count = 0;
}

static rect to_pixels(const canvas *c, rect b)
{
    float x = roundf(b.x * c->scale), y = roundf(b.y * c->scale);
    return (rect){x, y, roundf((b.x + b.w) * c->scale) - x, roundf((b.y + b.h) * c->scale) - y};
}

static void add_quad(canvas *c, rect place, rect source, rgba top, rgba bottom)
{
    static const uint8_t corners[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    rect shown = rect_intersect(place, to_pixels(c, c->clip));
    if (shown.w <= 0 || shown.h <= 0)
        return;
    c->vertices = memory_reserve(c->vertices, &c->capacity, c->count + 6, sizeof *c->vertices);
    for (int i = 0; i < 6; i++) {
        float x = shown.x + corners[i][0] * shown.w, y = shown.y + corners[i][1] * shown.h;
        rgba colour = rgba_fade(corners[i][1] ? bottom : top, c->opacity);
        c->vertices[c->count++] = (canvas_vertex){
            x,
            y,
            source.x + source.w * (x - place.x) / place.w,
            source.y + source.h * (y - place.y) / place.h,
            {colour >> 24, colour >> 16 & 0xff, colour >> 8 & 0xff, colour & 0xff},
        };
    }
}

static void add_sprite(canvas *c, rect place, sprite s, rgba colour)
{
    if (s.w > 0)
        add_quad(c, place, (rect){s.x, s.y, s.w, s.h}, colour, colour);
}

void canvas_gradient(canvas *c, rect b, rgba top, rgba bottom)
{
    add_quad(c, to_pixels(c, b), (rect){ATLAS_SOLID, ATLAS_SOLID, 0, 0}, top, bottom);
}

/* Nine pieces: four corners as they are, and the sprite's middle stretched between them. */
static void add_rounded(canvas *c, rect place, int radius, int line, rgba colour)
{
    uint64_t key = sprite_key(KEY_ROUNDED, 0, radius, line);
    const sprite *known = atlas_find(c->atlas, key);
    sprite s = known ? *known : shapes_render_rounded(c->atlas, radius, line);
    if (!known)
        atlas_remember(c->atlas, key, s);
    if (s.w == 0)
        return;
    float r = (float)radius;
    float xs[4] = {place.x, place.x + r, place.x + place.w - r, place.x + place.w};
    float ys[4] = {place.y, place.y + r, place.y + place.h - r, place.y + place.h};
    float starts[3] = {0, r + 1, r + 2}, spans[3] = {r, 0, r};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (line == 0 || row != 1 || column != 1)
                add_quad(
                    c,
                    (rect){xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]},
                    (rect){s.x + starts[column], s.y + starts[row], spans[column], spans[row]},
                    colour, colour);
}

static int radius_pixels(const canvas *c, rect place, float radius)
{
    return (int)min_f(roundf(radius * c->scale), min_f(place.w, place.h) / 2);
}

void canvas_fill(canvas *c, rect b, float radius, rgba colour)
{
    rect place = to_pixels(c, b);
    int radius_px = radius_pixels(c, place, radius);
    if (radius_px > 0)
        add_rounded(c, place, radius_px, 0, colour);
    else
        canvas_gradient(c, b, colour, colour);
}

void canvas_outline(canvas *c, rect b, float radius, float line, rgba colour)
{
    rect place = to_pixels(c, b);
    int line_px = MAX(round_to_int(line * c->scale), 1);
    add_rounded(c, place, MAX(radius_pixels(c, place, radius), line_px), line_px, colour);
}

/* The size is rounded apart from the place, so that equal discs look equal. */
void canvas_disc(canvas *c, float x, float y, float radius, rgba colour)
{
    float size = max_f(roundf(2 * radius * c->scale), 2);
    rect place = {roundf(x * c->scale - size / 2), roundf(y * c->scale - size / 2), size, size};
    add_rounded(c, place, (int)size / 2, 0, colour);
}

void canvas_shape(canvas *c, rect b, shape which, rgba colour)
{
    rect place = to_pixels(c, b);
    if (place.w < 1 || place.h < 1)
        return;
    int w = which == SHAPE_GLOW ? GLOW_PIXELS : MIN((int)place.w, SHAPE_PIXELS_MAX);
    int h = which == SHAPE_GLOW ? GLOW_PIXELS : MIN((int)place.h, SHAPE_PIXELS_MAX);
    uint64_t key = sprite_key(KEY_SHAPE, which, w, h);
    const sprite *known = atlas_find(c->atlas, key);
    sprite s = known ? *known : shapes_render(c->atlas, which, w, h);
    if (!known)
        atlas_remember(c->atlas, key, s);
    add_sprite(c, place, s, colour);
}

sprite canvas_find_glyph(canvas *c, uint32_t code_point, float size)
{
    int size_px = MAX(round_to_int(size * c->scale), 4);
    uint64_t key = sprite_key(KEY_GLYPH, code_point, size_px, 0);
    const sprite *known = atlas_find(c->atlas, key);
    if (known)
        return *known;
    sprite glyph = fonts_render(c->fonts, c->atlas, code_point, size_px);
    atlas_remember(c->atlas, key, glyph);
    return glyph;
}

void canvas_glyph(canvas *c, sprite glyph, int pen_px, int baseline_px, rgba colour)
{
    add_sprite(c, (rect){pen_px + glyph.left, baseline_px + glyph.top, glyph.w, glyph.h}, glyph,
               colour);
}
