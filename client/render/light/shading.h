/* The GLSL functions that give everything the same light. */
#pragma once

extern const char shading_colour_glsl[];
extern const char shading_light_glsl[];
