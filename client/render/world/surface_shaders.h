/* The GLSL for a model's surfaces. Each feature is a constant that the caller defines. */
#pragma once

#include "client/render/gpu/program.h"

extern const program_source surface_lit_by_pixel;
/* For models cut by facets_cut, with no emissive texture. */
extern const program_source surface_lit_by_vertex;
