/* The look: a night sky, moonlight, lantern red and the gold of a mooncake's crust. */
#pragma once

#include "client/ui/draw/text_layout.h"

#define COLOUR_PANEL 0x1b1734f9u
#define COLOUR_GLASS 0x111428c8u /* panels over a room that is being played */
#define COLOUR_SHADE 0x06071288u
#define COLOUR_WELL 0x0a0c1cd0u
#define COLOUR_RAISED 0xc8ccff1cu
#define COLOUR_HOVER 0xffffff18u
#define COLOUR_EDGE 0xf2c56b38u
#define COLOUR_TEXT 0xf7f0e0ffu
#define COLOUR_MUTED 0xaeb0c8ffu
#define COLOUR_FAINT 0x777b9affu
#define COLOUR_GOLD 0xf2c56bffu
#define COLOUR_RED 0xc5362effu
#define COLOUR_LACQUER 0x8e1f22ffu
#define COLOUR_ALERT 0xff9482ffu
#define COLOUR_JADE 0x86d6b0ffu
#define COLOUR_IVORY 0xfbf6eaffu
#define COLOUR_INK 0x1c1d33ffu

#define STYLE_TITLE ((text_style){24, COLOUR_GOLD, ALIGN_LEFT, true})
#define STYLE_BODY ((text_style){16, COLOUR_TEXT})
#define STYLE_SMALL ((text_style){14, COLOUR_TEXT})
#define STYLE_NOTE ((text_style){14, COLOUR_MUTED})
#define STYLE_HEADING ((text_style){14, COLOUR_GOLD})

/* In points. Every screen fits the smallest window, which the scale of a point sees to. */
enum {
    WINDOW_POINTS_WIDE = 900,
    WINDOW_POINTS_HIGH = 620,
    MARGIN = 16,
    PADDING = 24,
    GAP = 8,
    ROW = 40,
    SWITCH_WIDTH = 44,
    PANEL_RADIUS = 14,
    WIDGET_RADIUS = 8,
};

static inline text_style aligned(text_style style, alignment align)
{
    style.align = align;
    return style;
}

static inline text_style coloured(text_style style, rgba colour)
{
    style.colour = colour;
    return style;
}
