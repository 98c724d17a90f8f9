#include "client/render/renderer.h"

#include "client/render/figures/avatars.h"
#include "client/render/figures/dice.h"
#include "client/render/gpu/render_target.h"
#include "client/render/light/contact_shadows.h"
#include "client/render/light/glows.h"
#include "client/render/light/sky.h"
#include "client/render/world/collision_overlay.h"
#include "client/render/world/scenery.h"
#include "client/render/world/table_signs.h"
#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

#define FAR_M (4 * LEVEL_REACH_M)
#define SKY_PERIOD_S 1024.0 /* the clouds come round again */

enum { TEXTURE_PIXELS_MAX = 1 << 26 };

struct renderer {
    render_settings settings;
    GLuint uniform_buffer;
    render_target target;
    surface_programs programs;
    sky heavens;
    table_signs signs;
    scenery still;
    avatars crowd;
    dice_set dice;
    contact_shadows shadows;
    glows halos;
    collision_overlay overlay;
    render_counts counts;
};

static bool is_software_renderer(void)
{
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; name && i < COUNT_OF(marks); i++) {
        if (strstr(name, marks[i]))
            return true;
    }
    return false;
}

renderer *renderer_create(error_info *error)
{
    renderer *painter = memory_zeroed(1, sizeof *painter);
    painter->settings =
        (render_settings){is_software_renderer() ? QUALITY_LOW : QUALITY_HIGH, TEXTURE_PIXELS_MAX};
    glGenBuffers(1, &painter->uniform_buffer);
    scenery_create(&painter->still);
    if (render_target_create(&painter->target, error) && sky_create(&painter->heavens, error) &&
        avatars_create(&painter->crowd, error) && dice_set_create(&painter->dice, error) &&
        contact_shadows_create(&painter->shadows, error) && glows_create(&painter->halos, error) &&
        collision_overlay_create(&painter->overlay, error) &&
        table_signs_create(&painter->signs, error))
        return painter;
    renderer_destroy(painter);
    return NULL;
}

void renderer_destroy(renderer *painter)
{
    if (!painter)
        return;
    collision_overlay_destroy(&painter->overlay);
    table_signs_destroy(&painter->signs);
    glows_destroy(&painter->halos);
    contact_shadows_destroy(&painter->shadows);
    dice_set_destroy(&painter->dice);
    avatars_destroy(&painter->crowd);
    scenery_destroy(&painter->still);
    sky_destroy(&painter->heavens);
    surface_programs_destroy(&painter->programs);
    render_target_destroy(&painter->target);
    glDeleteBuffers(1, &painter->uniform_buffer);
    free(painter);
}

/* The interface draws between our frames, and may have left anything set. */
static void reset_state(void)
{
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void renderer_configure(renderer *painter, render_settings settings)
{
    bool same_models =
        (settings.quality == QUALITY_LOW) == (painter->settings.quality == QUALITY_LOW) &&
        settings.texture_pixels_max == painter->settings.texture_pixels_max;
    painter->settings = settings;
    if (same_models)
        return;
    scenery_forget(&painter->still);
    dice_set_forget(&painter->dice);
}

static void refresh(renderer *painter, const room_picture *picture)
{
    reset_state();
    scenery_refresh(&painter->still, picture, &painter->settings);
    dice_set_refresh(&painter->dice, picture, &painter->settings);
}

bool renderer_prepare(renderer *painter, const room_picture *picture)
{
    refresh(painter, picture);
    return scenery_bake_some_light(&painter->still, picture);
}

bool renderer_next_texture(renderer *painter, const room_picture *picture, texture_request *request)
{
    refresh(painter, picture);
    model *die = painter->dice.custom, *place = painter->still.level;
    return (die && textures_next_request(model_textures(die), picture->die_model, request)) ||
           (place && textures_next_request(model_textures(place), picture->level, request));
}

void renderer_give_texture(renderer *painter, const texture_request *request,
                           const mipmaps *decoded)
{
    reset_state();
    if (painter->dice.custom && level_hash_equal(&request->owner, &painter->dice.custom_hash))
        textures_give(model_textures(painter->dice.custom), request, decoded);
    if (painter->still.level && level_hash_equal(&request->owner, &painter->still.hash)) {
        textures_give(model_textures(painter->still.level), request, decoded);
        painter->still.shadow.drawn = false; /* it may cut holes in a caster */
    }
}

const char *renderer_problem(const renderer *painter)
{
    return painter->programs.failure.message[0] ? painter->programs.failure.message : NULL;
}

static void upload_uniforms(const renderer *painter, const frame_uniforms *uniforms)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_UNIFORMS_BINDING, painter->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *uniforms, uniforms, GL_STREAM_DRAW);
}

static void refresh_shadow_map(renderer *painter, v3 eye)
{
    shadow_map *shadow = &painter->still.shadow;
    if (!shadow_map_begin(shadow, eye))
        return;
    frame_uniforms uniforms = {0};
    glm_mat4_copy(shadow->to_clip, uniforms.to_clip);
    upload_uniforms(painter, &uniforms);
    render_pass pass = pass_start(shadow->centre, shadow->to_clip);
    scenery_draw(&painter->still, &painter->programs, &pass, LAYER_SHADOW);
}

/* Completes the uniforms with the camera, and clears the target. */
static render_pass begin_view(renderer *painter, const render_frame *frame,
                              frame_uniforms *uniforms)
{
    const camera_view *view = &frame->view;
    float aspect = (float)frame->width / (float)frame->height;
    float half_height = tanf(glm_rad(view->fov_degrees) / 2);
    mat4 turn, lens;
    glm_look(GLM_VEC3_ZERO, VEC3(view->forward), VEC3(view->up), turn);
    glm_perspective(glm_rad(view->fov_degrees), aspect, view->near_m, FAR_M, lens);
    glm_mat4_mul(lens, turn, uniforms->to_clip);
    glm_vec3_scale(VEC3(view->right), half_height * aspect, uniforms->ray_right);
    glm_vec3_scale(VEC3(view->up), half_height, uniforms->ray_up);
    glm_vec3_copy(VEC3(view->forward), uniforms->ray_forward);
    uniforms->near_m = view->near_m;
    uniforms->far_m = FAR_M;
    uniforms->seconds = (float)fmod(frame->time_s, SKY_PERIOD_S);

    render_target_fit(&painter->target, frame->width, frame->height,
                      painter->settings.quality == QUALITY_HIGH);
    uniforms->pixel_size[0] = 1 / (float)painter->target.width;
    uniforms->pixel_size[1] = 1 / (float)painter->target.height;
    upload_uniforms(painter, uniforms);
    render_target_bind(&painter->target);
    glClear(GL_DEPTH_BUFFER_BIT);
    return pass_start(view->eye, uniforms->to_clip);
}

/* Just over the followed player's head, or else at the camera. */
static v3 focus_of(const room_picture *picture, const render_frame *frame)
{
    if (frame->followed >= picture->poses->slot_count ||
        !(picture->poses->players[frame->followed].flags & POSE_PRESENT))
        return frame->view.eye;
    return renderer_tag_point(picture, frame->followed);
}

static void place_lamp(const room_picture *picture, const render_frame *frame,
                       frame_uniforms *uniforms)
{
    /* It goes with the camera to the close-up, where a level's own bowl needs it. */
    v3 at = v3_scale(v3_sub(focus_of(picture, frame), frame->view.eye), 1 - frame->view.close_up);
    glm_vec4(VEC3(at), 3 * picture->setup->character.height_m, uniforms->lamp);
}

static void draw_solids(renderer *painter, render_pass *pass, const room_picture *picture)
{
    scenery_draw(&painter->still, &painter->programs, pass, LAYER_SOLID);
    render_target_bind_for_decals(&painter->target);
    contact_shadows_draw(&painter->shadows, pass, picture);
    render_target_bind(&painter->target);
    avatars_draw_solid(&painter->crowd, pass);
    dice_set_draw(&painter->dice, &painter->programs, pass, picture, LAYER_SOLID);
    table_signs_draw(&painter->signs, pass, picture->layout);
    sky_draw(&painter->heavens, pass);
}

static void draw_translucents(renderer *painter, render_pass *pass, const room_picture *picture,
                              const render_frame *frame)
{
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    scenery_draw(&painter->still, &painter->programs, pass, LAYER_TRANSLUCENT);
    dice_set_draw(&painter->dice, &painter->programs, pass, picture, LAYER_TRANSLUCENT);
    if (picture->level)
        glows_draw(&painter->halos, pass, picture->level);
    if (picture->level && picture->tables && frame->show_collision)
        collision_overlay_draw(&painter->overlay, pass, picture, focus_of(picture, frame));
    avatars_draw_faded(&painter->crowd, pass);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void renderer_draw(renderer *painter, const room_picture *picture, const render_frame *frame)
{
    if (frame->width <= 0 || frame->height <= 0)
        return;
    refresh(painter, picture);
    refresh_shadow_map(painter, frame->view.eye);

    frame_uniforms uniforms = {0};
    scenery_use_light(&painter->still, frame->view.eye, &uniforms);
    place_lamp(picture, frame, &uniforms);
    render_pass pass = begin_view(painter, frame, &uniforms);
    avatars_arrange(&painter->crowd, &pass, picture, frame);
    draw_solids(painter, &pass, picture);
    draw_translucents(painter, &pass, picture, frame);
    render_target_present(&painter->target, frame->width, frame->height);
    painter->counts = pass.counts;
}

void renderer_draw_backdrop(renderer *painter, int width, int height, double time_s)
{
    if (width <= 0 || height <= 0)
        return;
    const float fov_degrees = 32;
    float half_width = atanf(tanf(glm_rad(fov_degrees) / 2) * (float)width / (float)height);
    float yaw = MOON_YAW_DEGREES + glm_deg(half_width) * 0.72f;
    render_frame frame = {camera_view_at((v3){0}, yaw, MOON_PITCH_DEGREES * 0.5f, fov_degrees),
                          width, height, time_s};
    frame_uniforms uniforms = {.light = daylight_for(SKY_NIGHT, NULL)};
    reset_state();
    render_pass pass = begin_view(painter, &frame, &uniforms);
    sky_draw(&painter->heavens, &pass);
    render_target_present(&painter->target, width, height);
    painter->counts = pass.counts;
}

render_counts renderer_counts(const renderer *painter)
{
    return painter->counts;
}

bool renderer_project(const render_frame *frame, v3 point, float *x, float *y)
{
    float width = (float)frame->width, height = (float)frame->height;
    if (height <= 0 || !camera_view_project(&frame->view, width / height, point, x, y))
        return false;
    *x *= width;
    *y *= height;
    return true;
}

v3 renderer_tag_point(const room_picture *picture, uint16_t slot)
{
    v3 above_ears = {0, picture->setup->character.height_m * 1.1f, 0};
    return v3_add(picture->poses->players[slot].feet, above_ears);
}
