/* Builds a level out of simple shapes. Like a pen, it has a current finish and a current place. */
#pragma once

#include "server/courtyard/surfaces.h"

/* What a shape is for, as part flags. */
enum {
    ROLE_STRUCTURE = PART_ORDINARY,
    ROLE_SLENDER = PART_DRAWN | PART_SOLID, /* the camera passes through */
    ROLE_ORNAMENT = PART_DRAWN,
    ROLE_BARRIER = PART_SOLID,
};

typedef struct mesh_builder mesh_builder;

/* A circle of a turned shape. A colour of 0 selects the current one. */
typedef struct {
    float radius, height;
    uint32_t colour;
} lathe_ring;

static inline v3 raised(v3 point, float height)
{
    return (v3){point.x, point.y + height, point.z};
}

mesh_builder *mesh_builder_create(void);
level mesh_builder_finish(mesh_builder *m); /* destroys the builder; the caller frees the level */

/* Colours are sRGB, as 0xRRGGBB, and tint the surface's texture. */
void mesh_builder_use(mesh_builder *m, surface kind, uint32_t colour, uint32_t role);
/* Later coordinates are relative to `origin`, with +Z turned to the heading `turns`. */
void mesh_builder_stand(mesh_builder *m, v3 origin, float turns);

/* Corners go round the edge. A texture lies level on walls, and along X on anything flatter. */
void mesh_builder_quad(mesh_builder *m, v3 a, v3 b, v3 c, v3 d);
void mesh_builder_floor(mesh_builder *m, float x0, float z0, float x1, float z1, float y);
/* An upright rectangle from `corner` along +X, with its texture fitted to it once. */
void mesh_builder_panel(mesh_builder *m, v3 corner, float width, float height);
/* Both join two four-sided ends, which a tube leaves open. */
void mesh_builder_tube(mesh_builder *m, const v3 from[4], const v3 to[4]);
void mesh_builder_prism(mesh_builder *m, const v3 from[4], const v3 to[4]);
void mesh_builder_box(mesh_builder *m, v3 min, v3 max);
/* Both are centred on a line that is not vertical. A bar's ends are hidden, and left open. */
void mesh_builder_bar(mesh_builder *m, v3 from, v3 to, float width, float height);
void mesh_builder_beam(mesh_builder *m, v3 from, v3 to, float width, float height);
/* A smooth shape round the vertical through `base`, with its rings from the bottom up. */
void mesh_builder_lathe(mesh_builder *m, v3 base, float scale, const lathe_ring *rings,
                        uint32_t ring_count, uint32_t sides);
void mesh_builder_light(mesh_builder *m, v3 position, v3 colour, float range_m);
