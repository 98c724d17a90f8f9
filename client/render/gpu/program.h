/* Shader programs, and what all of them share. */
#pragma once

#include "client/camera/camera_math.h"
#include "client/render/gpu/gl.h"
#include "common/base/error.h"

#define GLSL(...) #__VA_ARGS__ "\n"

/* Each sampler that a shader declares is tied by its name to one of these texture units. */
enum { UNIT_IMAGE, UNIT_EMISSIVE, UNIT_LIGHT_GRID, UNIT_SHADOW_MAP, UNIT_COUNT };

/* Colours are linear. */
typedef struct {
    vec4 toward_key, key;
    vec4 toward_disc; /* w is 0 for the moon, and 1 for the sun */
    vec4 ambient;     /* w is the share of it that reaches indoors */
    vec4 follower;    /* the light that follows the player; w scales the level's lamps */
    vec4 haze;        /* w is the distance, in metres, at which it hides half */
    vec4 zenith;      /* w scales the stars */
    vec4 horizon, cloud, glare;
} daylight;

/* The uniform block of every shader. Positions are relative to the eye, which keeps them precise
 * however far the level is from the origin. */
typedef struct {
    mat4 to_clip;
    mat4 to_shadow;
    vec4 ray_right, ray_up, ray_forward; /* to the middle and the edges of the view at depth 1 */
    vec4 grid_scale, grid_offset;
    daylight light;
    vec4 lamp; /* where the follower is; w is its range */
    vec2 pixel_size;
    float near_m, far_m;
    float grid_cell_m, shadow_texel_m;
    float seconds;
} frame_uniforms;

enum { FRAME_UNIFORMS_BINDING = 0 };

typedef struct {
    const char *name;
    const char *constants; /* put before both stages; may be NULL */
    const char *vertex, *fragment;
} program_source;

/* Both stages can use frame_uniforms and the functions of shading.c. Returns 0 on failure. */
GLuint program_create(const program_source *source, error_info *error);
void program_bind_texture(int unit, GLenum target, GLuint texture);
/* A new texture, bound to `unit`, that has no mipmaps and does not repeat. */
GLuint program_create_texture(int unit, GLenum target, GLint filter);
