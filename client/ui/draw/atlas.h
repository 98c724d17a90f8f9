/* One coverage image that holds every glyph and shape in use, so that the whole interface is a
 * single draw call. When it fills, it starts again at the next frame. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { ATLAS_SIZE = 2048, ATLAS_SLOTS = 16384 };

typedef struct {
    int16_t x, y, w, h; /* in the atlas; no width if it is blank or did not fit */
    int16_t left, top;  /* of a glyph, from the pen on the baseline */
    int16_t advance;
} sprite;

typedef struct {
    uint8_t pixels[ATLAS_SIZE][ATLAS_SIZE];
    int changed_top, changed_bottom; /* the rows that the texture lacks */
    int shelf_x, shelf_y, shelf_height;
    bool full;
    uint32_t count;
    uint64_t keys[ATLAS_SLOTS]; /* 0: free */
    sprite sprites[ATLAS_SLOTS];
} atlas;

/* Empties it, but for a solid patch at ATLAS_SOLID, for plain fills. */
void atlas_reset(atlas *a);
#define ATLAS_SOLID 2.0f

sprite atlas_pack(atlas *a, const uint8_t *coverage, int w, int h, int pitch);
const sprite *atlas_find(const atlas *a, uint64_t key); /* NULL if absent; keys are above 0 */
void atlas_remember(atlas *a, uint64_t key, sprite value);
