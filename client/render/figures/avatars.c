#include "client/render/figures/avatars.h"

#include "common/base/memory.h"

#include <stdlib.h>

#define GAIT_LAG_S 0.25f
#define STRIDE_M 2.1f /* two steps, at a walk */
#define WALK_MPS 4.0f

/* A level of detail serves the nearest so many avatars, out to so many of their own heights. */
static const struct {
    size_t rank_max;
    float heights_max;
} details[FIGURE_DETAILS] = {{8, 6}, {40, 16}, {PLAYERS_MAX, INFINITY}};

/* clang-format off */
static const program_source avatar = {
    .name = "avatar",
    .vertex = GLSL(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        layout(location = 2) in vec4 colour;
        layout(location = 3) in vec2 joint;
        layout(location = 4) in vec4 feet_and_yaw;
        layout(location = 5) in vec4 cloth_and_opacity;
        layout(location = 6) in vec4 size_swing_lean;
        out vec4 shown;
        invariant gl_Position;

        vec4 turn(vec3 axis, float angle)
        {
            return vec4(axis * sin(angle / 2.0), cos(angle / 2.0));
        }

        void main()
        {
            vec2 size = size_swing_lean.xy;
            float swing = size_swing_lean.z;
            vec4 limb = turn(vec3(1, 0, 0), swing * joint.x);
            vec4 lean = turn(vec3(1, 0, 0), size_swing_lean.w);
            vec4 yaw = turn(vec3(0, 1, 0), feet_and_yaw.w);
            vec3 pivot = vec3(0.0, joint.y, 0.0);
            vec3 local = rotate(lean, rotate(limb, position - pivot) + pivot);
            vec3 p = feet_and_yaw.xyz + rotate(yaw, local * size.xyx);
            vec3 n = normalize(rotate(yaw, rotate(lean, rotate(limb, normal)) / size.xyx));
            gl_Position = to_clip * vec4(p, 1.0);

            /* Lit at each vertex, which suits so round a shape and spares a crowd's pixels. */
            vec3 chest = feet_and_yaw.xyz + vec3(0.0, 1.1 * size.y, 0.0);
            float edge_on = 1.0 - max(dot(n, normalize(-p)), 0.0);
            vec3 light = light_arriving(p, n, vec3(0.0, 0.5, 0.0), key_visibility_soft(chest)) +
                         vec3(0.2, 0.17, 0.15) * (1.0 - edge_on) +
                         vec3(0.10, 0.14, 0.24) * edge_on * edge_on;
            vec3 albedo = from_srgb(mix(colour.rgb, cloth_and_opacity.rgb, colour.a));
            shown = vec4(develop(albedo * light, p), cloth_and_opacity.a);
        }
    ),
    .fragment = GLSL(
        in vec4 shown;
        out vec4 result;

        void main()
        {
            result = shown;
        }
    ),
};
/* clang-format on */

bool avatars_create(avatars *crowd, error_info *error)
{
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        for (int detail = 0; detail < FIGURE_DETAILS; detail++)
            crowd->shapes[figure][detail] = figure_shape((uint8_t)figure, detail);
    crowd->program = program_create(&avatar, error);
    return crowd->program != 0;
}

void avatars_destroy(avatars *crowd)
{
    glDeleteProgram(crowd->program);
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        for (int detail = 0; detail < FIGURE_DETAILS; detail++)
            shape_destroy(&crowd->shapes[figure][detail]);
}

/* In sRGB, from 0 to 1. */
static v3 cloth_colour(const roster_entry *entry)
{
    uint8_t chosen = entry->look.colour;
    uint32_t dye = look_colour_rgb(chosen ? chosen : 1 + entry->player.key.bytes[0] % COLOURS);
    return v3_scale((v3){(float)(dye >> 16), (float)(dye >> 8 & 255), (float)(dye & 255)},
                    1.0f / 255);
}

static void advance_gait(gait *walk, const player_pose *player, float scale, float elapsed_s)
{
    bool grounded = player->flags & POSE_GROUNDED;
    float pace = hypotf(player->velocity.x, player->velocity.z) / (WALK_MPS * scale);
    float effort = min_f(sqrtf(pace), 1.4f), share = lag_share(GAIT_LAG_S, elapsed_s);
    walk->effort = glm_lerp(walk->effort, effort, share);
    walk->airborne = glm_lerp(walk->airborne, grounded ? 0 : 1, share);
    if (grounded)
        walk->phase = fmodf(walk->phase + 2 * GLM_PIf * effort * WALK_MPS / STRIDE_M * elapsed_s,
                            2 * GLM_PIf);
}

/* Other players give way to the camera too, but later than the one that it follows. */
static float opacity_near_eye(v3 feet, const character_config *body)
{
    v3 nearest = {feet.x, glm_clamp(0, feet.y, feet.y + body->height_m), feet.z};
    return glm_smoothstep(body->radius_m, body->radius_m * 1.9f, v3_length(nearest));
}

static shape_instance pose_avatar(const gait *walk, v3 feet, float yaw_degrees, v3 cloth,
                                  float opacity, const character_config *body)
{
    float width = body->radius_m / FIGURE_RADIUS_M, height = body->height_m / FIGURE_HEIGHT_M;
    float stride = sinf(walk->phase) * walk->effort * 0.7f;
    float hop = fabsf(cosf(walk->phase)) * walk->effort * (1 - walk->airborne) * 0.04f * height;
    return (shape_instance){
        {feet.x, feet.y + hop, feet.z, glm_rad(yaw_degrees)},
        {cloth.x, cloth.y, cloth.z, opacity},
        {width, height, glm_lerp(stride, 0.85f, walk->airborne), 0.07f * walk->effort}};
}

static float distance_of(const posed_avatar *one)
{
    return v3_length(v3_from(one->instance.a));
}

static bool is_faded(const posed_avatar *one)
{
    return one->instance.b[3] < 1;
}

static int compare_posed(const void *left, const void *right)
{
    if (is_faded(left) != is_faded(right))
        return is_faded(left) ? -1 : 1;
    float a = distance_of(left), b = distance_of(right);
    return (a > b) - (a < b);
}

static void choose_details(avatars *crowd, float height_m)
{
    uint8_t detail = 0;
    for (size_t i = crowd->faded_count; i < crowd->count; i++) {
        while (i >= details[detail].rank_max ||
               distance_of(&crowd->posed[i]) > details[detail].heights_max * height_m)
            detail++;
        crowd->posed[i].detail = detail;
    }
}

void avatars_arrange(avatars *crowd, render_pass *pass, const room_picture *picture,
                     const render_frame *frame)
{
    const character_config *body = &picture->setup->character;
    float elapsed_s = glm_clamp((float)(frame->time_s - crowd->last_time_s), 0, 0.25f);
    crowd->last_time_s = frame->time_s;
    crowd->count = crowd->faded_count = 0;
    for (uint32_t slot = 0; slot < picture->poses->slot_count; slot++) {
        const player_pose *player = &picture->poses->players[slot];
        if (!(player->flags & POSE_PRESENT))
            continue;
        gait *walk = &crowd->gaits[slot];
        advance_gait(walk, player, body->height_m / FIGURE_HEIGHT_M, elapsed_s);

        v3 feet = v3_sub(player->feet, pass->eye);
        bounds box = {feet, {feet.x, feet.y + body->height_m, feet.z}};
        float opacity =
            slot == frame->followed ? frame->view.avatar_opacity : opacity_near_eye(feet, body);
        if (opacity <= 0 || !pass_sees(pass, bounds_grow(box, body->radius_m * 1.5f)))
            continue;
        const roster_entry *entry = &picture->roster[slot];
        crowd->posed[crowd->count++] =
            (posed_avatar){pose_avatar(walk, feet, degrees_from_heading(player->facing),
                                       cloth_colour(entry), opacity, body),
                           entry->look.figure};
        crowd->faded_count += opacity < 1;
    }
    qsort(crowd->posed, crowd->count, sizeof *crowd->posed, compare_posed);
    choose_details(crowd, body->height_m);
    pass->counts.avatars = (uint32_t)crowd->count;
}

/* One draw for each figure at each detail. */
static void draw_range(avatars *crowd, render_pass *pass, size_t first, size_t end)
{
    for (int detail = 0; detail < FIGURE_DETAILS; detail++) {
        for (int figure = 0; figure < FIGURE_COUNT; figure++) {
            size_t count = 0;
            for (const posed_avatar *one = crowd->posed + first; one < crowd->posed + end; one++)
                if (one->detail == detail && one->figure == figure)
                    crowd->batch[count++] = one->instance;
            pass_draw(pass, &crowd->shapes[figure][detail], crowd->batch, count);
        }
    }
}

void avatars_draw_solid(avatars *crowd, render_pass *pass)
{
    glUseProgram(crowd->program);
    glEnable(GL_CULL_FACE);
    draw_range(crowd, pass, crowd->faded_count, crowd->count);
    glDisable(GL_CULL_FACE);
}

void avatars_draw_faded(avatars *crowd, render_pass *pass)
{
    if (crowd->faded_count == 0)
        return;
    glUseProgram(crowd->program);
    glEnable(GL_CULL_FACE);
    /* Depth goes first, so that only the nearest surface shows, not the limbs inside. */
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_range(crowd, pass, 0, crowd->faded_count);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_LEQUAL);
    draw_range(crowd, pass, 0, crowd->faded_count);
    glDepthFunc(GL_LESS);
    glDisable(GL_CULL_FACE);
}
