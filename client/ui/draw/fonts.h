/* The system's fonts, tried in order until one has the character. */
#pragma once

#include "client/ui/draw/atlas.h"

typedef struct fonts fonts;

/* Never fails: with no font at all, every character is blank. */
fonts *fonts_open(void);
void fonts_close(fonts *all); /* accepts NULL */

bool fonts_cover(const fonts *all, uint32_t code_point);
/* Draws one character into the atlas. One that no font has becomes the first font's empty box. */
sprite fonts_render(fonts *all, atlas *into, uint32_t code_point, int size_px);
