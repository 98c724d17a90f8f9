/* What OpenGL 3.3 and WebGL2 have in common is all that the renderer uses. */
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#define GLSL_HEADER                                                  \
    "#version 300 es\nprecision highp float; precision highp int;\n" \
    "precision highp sampler2D; precision highp sampler3D; precision highp sampler2DShadow;\n"
#else
#include <epoxy/gl.h>
#define GLSL_HEADER "#version 330 core\n"
#endif
