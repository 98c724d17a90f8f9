/* Text on a canvas: single lines that end in an ellipsis, and paragraphs that wrap. */
#pragma once

#include "client/ui/draw/canvas.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

typedef struct {
    float size;
    rgba colour;
    alignment align;
    bool bold;
} text_style;

float label_width(canvas *c, const char *text, text_style style);
/* One line, in the middle of the box's height. Returns the width that it took. */
float label_draw(canvas *c, rect b, const char *text, text_style style);

/* How many bytes of `text` belong on a line of that width: up to a space, or between Chinese
 * characters, or wherever one long word runs out of room. At least one character. */
size_t paragraph_break(canvas *c, const char *text, float width, text_style style);
float paragraph_height(canvas *c, const char *text, float width, text_style style);
/* From the top of the box, whatever its height. Returns the height that it took. */
float paragraph_draw(canvas *c, rect b, const char *text, text_style style);
