/* The shaders for a model's surfaces: one for each set of features, made when first needed. */
#pragma once

#include "client/render/gpu/program.h"

enum {
    FEATURE_TEXTURE = 1,
    FEATURE_EMISSIVE_TEXTURE = 2,
    FEATURE_CUTOFF = 4,
    FEATURE_UNLIT = 8,
    FEATURE_GLAZED = 16,
    FEATURE_DEPTH_ONLY = 32,
    FEATURE_BY_VERTEX = 64,
    FEATURE_CHECKED = 128,
    FEATURE_SHINY = 256,
    FEATURE_SETS = 512,
};

/* Vertex attributes. */
enum { SURFACE_POSITION, SURFACE_NORMAL, SURFACE_COLOUR, SURFACE_UV, SURFACE_ATTRIBUTES };

typedef struct {
    bool tried;
    GLuint id;                                   /* 0 if it failed */
    GLint placement, rotation, colour, emissive; /* vec4 uniforms; emissive.w is the cutoff */
    GLint finish;
} surface_program;

/* Zero is empty. */
typedef struct {
    surface_program by_features[FEATURE_SETS];
    error_info failure; /* of the last that failed */
} surface_programs;

const surface_program *surface_programs_get(surface_programs *programs, uint32_t features);
void surface_programs_destroy(surface_programs *programs);
