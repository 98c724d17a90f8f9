#include "client/render/light/shadow_map.h"

#include "client/camera/camera_view.h"

enum { SIDE = 2048 };
#define HALF_WIDTH_M 48.0f
#define HALF_DEPTH_M 400.0f
#define TEXEL_M (2 * HALF_WIDTH_M / SIDE)
#define TRAVEL_M 16.0f

static camera_view axes_of(const shadow_map *shadow)
{
    v3 toward = shadow->toward_light;
    return camera_view_at((v3){0}, glm_deg(atan2f(toward.x, toward.z)),
                          glm_deg(asinf(min_f(toward.y, 1))), 0);
}

void shadow_map_create(shadow_map *shadow)
{
    *shadow = (shadow_map){0};
    shadow->texture = program_create_texture(UNIT_SHADOW_MAP, GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadow->target);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow->target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow->texture, 0);
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void shadow_map_aim(shadow_map *shadow, v3 toward_light)
{
    if (v3_distance(toward_light, shadow->toward_light) == 0)
        return;
    shadow->toward_light = toward_light;
    shadow->drawn = false;
    camera_view axes = axes_of(shadow);
    mat4 view, lens;
    glm_look(GLM_VEC3_ZERO, VEC3(v3_negate(axes.forward)), VEC3(axes.up), view);
    glm_ortho(-HALF_WIDTH_M, HALF_WIDTH_M, -HALF_WIDTH_M, HALF_WIDTH_M, -HALF_DEPTH_M, HALF_DEPTH_M,
              lens);
    glm_mat4_mul(lens, view, shadow->to_clip);
}

void shadow_map_destroy(shadow_map *shadow)
{
    glDeleteTextures(1, &shadow->texture);
    glDeleteFramebuffers(1, &shadow->target);
}

bool shadow_map_begin(shadow_map *shadow, v3 eye)
{
    if (shadow->drawn && v3_distance(eye, shadow->centre) < TRAVEL_M)
        return false;
    /* Moving by whole texels leaves each shadow's edge where it was. */
    camera_view axes = axes_of(shadow);
    eye = v3_add_scaled(eye, axes.right, -remainderf(v3_dot(eye, axes.right), TEXEL_M));
    shadow->centre = v3_add_scaled(eye, axes.up, -remainderf(v3_dot(eye, axes.up), TEXEL_M));
    shadow->drawn = true;

    program_bind_texture(UNIT_SHADOW_MAP, GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow->target);
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    return true;
}

void shadow_map_use(shadow_map *shadow, v3 eye, frame_uniforms *uniforms)
{
    mat4 to_texture;
    glm_translate_make(to_texture, (vec3){0.5f, 0.5f, 0.5f});
    glm_scale_uni(to_texture, 0.5f);
    glm_mat4_mul(to_texture, shadow->to_clip, uniforms->to_shadow);
    glm_translate(uniforms->to_shadow, VEC3(v3_sub(eye, shadow->centre)));
    uniforms->shadow_texel_m = TEXEL_M;
    program_bind_texture(UNIT_SHADOW_MAP, GL_TEXTURE_2D, shadow->texture);
}
