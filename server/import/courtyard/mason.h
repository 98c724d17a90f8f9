/* Builds a level out of simple shapes. Like a pen, it has a current finish and a current place. */
#pragma once

#include "server/import/courtyard/surfaces.h"

/* What a shape is for, as part flags. */
enum {
    ROLE_STRUCTURE = PART_ORDINARY,
    ROLE_SLENDER = PART_DRAWN | PART_SOLID, /* the camera passes through */
    ROLE_ORNAMENT = PART_DRAWN,
    ROLE_BARRIER = PART_SOLID,
};

typedef struct mason mason;

/* A circle of a turned shape. A colour of 0 selects the current one. */
typedef struct {
    float radius, height;
    uint32_t colour;
} mason_ring;

static inline v3 raised(v3 point, float height)
{
    return (v3){point.x, point.y + height, point.z};
}

mason *mason_create(void);
level mason_finish(mason *m); /* destroys the mason; the caller frees the level */

/* Colours are sRGB, as 0xRRGGBB, and tint the surface's texture. */
void mason_use(mason *m, surface kind, uint32_t colour, uint32_t role);
/* Later coordinates are relative to `origin`, with +Z turned to the heading `turns`. */
void mason_stand(mason *m, v3 origin, float turns);

/* Corners go round the edge. A texture lies level on walls, and along X on anything flatter. */
void mason_quad(mason *m, v3 a, v3 b, v3 c, v3 d);
void mason_floor(mason *m, float x0, float z0, float x1, float z1, float y);
/* An upright rectangle from `corner` along +X, with its texture fitted to it once. */
void mason_panel(mason *m, v3 corner, float width, float height);
/* Both join two four-sided ends, which a tube leaves open. */
void mason_tube(mason *m, const v3 from[4], const v3 to[4]);
void mason_prism(mason *m, const v3 from[4], const v3 to[4]);
void mason_box(mason *m, v3 min, v3 max);
/* Both are centred on a line that is not vertical. A bar's ends are hidden, and left open. */
void mason_bar(mason *m, v3 from, v3 to, float width, float height);
void mason_beam(mason *m, v3 from, v3 to, float width, float height);
/* A smooth shape round the vertical through `base`, with its rings from the bottom up. */
void mason_lathe(mason *m, v3 base, float scale, const mason_ring *rings, uint32_t ring_count,
                 uint32_t sides);
void mason_light(mason *m, v3 position, v3 colour, float range_m);
