/* How much the renderer spends on a picture. */
#pragma once

#include <stdint.h>

typedef enum {
    QUALITY_LOW,    /* lit at the vertices, with the nearest mipmap: for software and old phones */
    QUALITY_MEDIUM, /* lit at each pixel, with an edge filter */
    QUALITY_HIGH,   /* with four samples a pixel, up to 2560x1440 */
} render_quality;

typedef struct {
    render_quality quality;
    uint32_t texture_pixels_max; /* of a level's textures together; each takes 5.3 bytes */
} render_settings;
