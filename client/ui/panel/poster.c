#include "client/ui/panel/poster.h"

#include "client/ui/ornaments.h"
#include "client/ui/parts.h"

enum { WIDTH = 540, HEIGHT_MIN = 720, HEIGHT_MAX = 2000, PIXELS_PER_POINT = 2 };
enum { SKY = 250, GROUND = 130, SIDE = 44, MOON_RADIUS = 62 };

static void scenery_draw(canvas *c)
{
    float x = c->area.w - 130, y = 104;
    canvas_gradient(c, c->area, 0x0d1038ffu, 0x3a1a3cffu);
    canvas_shape(c, rect_centre((rect){x, y}, 440, 440), SHAPE_GLOW, 0xffe9b0b0u);
    canvas_disc(c, x, y, MOON_RADIUS, 0xfff1c9ffu);
    canvas_shape(c, (rect){x - 150, y + 14, 150, 50}, SHAPE_CLOUD, COLOUR_GOLD);
    canvas_shape(c, (rect){x + 20, y - 60, 96, 32}, SHAPE_CLOUD, rgba_fade(COLOUR_GOLD, 0.7f));
    skyline_draw(c, 0);
}

void poster_draw(canvas *c, const panel *shown)
{
    panel_layout layout = {.display_only = true, .align = ALIGN_CENTRE};
    canvas_begin(c, 1, 1, PIXELS_PER_POINT);
    float content =
        panel_layout_fill(&layout, c, shown->body->first, NULL, WIDTH - 2 * (SIDE + PADDING));
    float height = clamp_f(SKY + content + 2 * PADDING + GROUND, HEIGHT_MIN, HEIGHT_MAX);
    canvas_begin(c, WIDTH * PIXELS_PER_POINT, (int)height * PIXELS_PER_POINT, PIXELS_PER_POINT);
    scenery_draw(c);

    label_draw(c, (rect){SIDE, SKY - 52, WIDTH - 2 * SIDE, 40}, shown->title,
               (text_style){28, COLOUR_GOLD, ALIGN_CENTRE, true});
    rect card = rect_centre((rect){0, SKY, WIDTH, height - SKY - GROUND}, WIDTH - 2 * SIDE,
                            content + 2 * PADDING);
    card.y = max_f(card.y, SKY);
    frame_draw(c, card, 0x5a161cf0u);
    canvas_outline(c, rect_inset(card, 6, 6), PANEL_RADIUS - 4, 1.5f, COLOUR_GOLD);
    ui_state ui = {.canvas = c};
    boxes_draw(&ui, &layout, rect_inset(card, PADDING, PADDING), NULL, NULL);
    panel_layout_free(&layout);
}
