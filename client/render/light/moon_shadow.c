#include "client/render/light/moon_shadow.h"

#include "client/render/light/sky.h"

enum { SIDE = 2048 };
#define HALF_WIDTH_M 48.0f
#define HALF_DEPTH_M 400.0f
#define TEXEL_M (2 * HALF_WIDTH_M / SIDE)
#define TRAVEL_M 16.0f
/* The light comes from higher than the moon is drawn, or any wall would shade a whole yard. */
#define LIGHT_PITCH_DEGREES 48.0f

static camera_view toward_moon(void)
{
    return camera_view_at((v3){0}, MOON_YAW_DEGREES, LIGHT_PITCH_DEGREES, 0);
}

void moon_shadow_create(moon_shadow *shadow)
{
    *shadow = (moon_shadow){0};
    shadow->texture = program_create_texture(UNIT_MOON_SHADOW, GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadow->target);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow->target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow->texture, 0);
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    camera_view axes = toward_moon();
    mat4 view, lens;
    glm_look(GLM_VEC3_ZERO, VEC3(v3_negate(axes.forward)), VEC3(axes.up), view);
    glm_ortho(-HALF_WIDTH_M, HALF_WIDTH_M, -HALF_WIDTH_M, HALF_WIDTH_M, -HALF_DEPTH_M, HALF_DEPTH_M,
              lens);
    glm_mat4_mul(lens, view, shadow->to_clip);
}

void moon_shadow_destroy(moon_shadow *shadow)
{
    glDeleteTextures(1, &shadow->texture);
    glDeleteFramebuffers(1, &shadow->target);
}

bool moon_shadow_begin(moon_shadow *shadow, v3 eye)
{
    if (shadow->drawn && v3_distance(eye, shadow->centre) < TRAVEL_M)
        return false;
    /* Moving by whole texels leaves each shadow's edge where it was. */
    camera_view axes = toward_moon();
    eye = v3_add_scaled(eye, axes.right, -remainderf(v3_dot(eye, axes.right), TEXEL_M));
    shadow->centre = v3_add_scaled(eye, axes.up, -remainderf(v3_dot(eye, axes.up), TEXEL_M));
    shadow->drawn = true;

    program_bind_texture(UNIT_MOON_SHADOW, GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow->target);
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    return true;
}

void moon_shadow_use(moon_shadow *shadow, v3 eye, frame_uniforms *uniforms)
{
    mat4 to_texture;
    glm_translate_make(to_texture, (vec3){0.5f, 0.5f, 0.5f});
    glm_scale_uni(to_texture, 0.5f);
    glm_mat4_mul(to_texture, shadow->to_clip, uniforms->to_shadow);
    glm_translate(uniforms->to_shadow, VEC3(v3_sub(eye, shadow->centre)));
    v3 direction = toward_moon().forward;
    glm_vec4(VEC3(direction), 0, uniforms->moon_direction);
    uniforms->shadow_texel_m = TEXEL_M;
    program_bind_texture(UNIT_MOON_SHADOW, GL_TEXTURE_2D, shadow->texture);
}
