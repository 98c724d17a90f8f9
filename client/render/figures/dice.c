#include "client/render/figures/dice.h"

#include "common/base/memory.h"

#define VISIBLE_EDGES 500.0f /* farther off than this, a die is about a pixel */
#define STRAY_RADII 12.0f    /* of the bowl: how far a die that jumps out may roll */
#define ROUNDING 0.22f       /* the radius of an edge, on a cube from -1 to 1 */

/* Where a face's grid lines fall: close together on the edges, and none across the flat. */
static const float grid_lines[] = {0, 0.045f, ROUNDING / 2, 1 - ROUNDING / 2, 0.955f, 1};
enum { FACE_STEPS = COUNT_OF(grid_lines) - 1 };

/* clang-format off */
static const program_source ivory = {
    .name = "dice",
    .vertex = GLSL(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        layout(location = 3) in vec2 face_pips;
        layout(location = 4) in vec4 placement;
        layout(location = 5) in vec4 rotation;
        out vec3 p, on_die, die_normal;
        flat out vec4 turn;
        flat out int pips;

        void main()
        {
            p = placement.xyz + rotate(rotation, position) * placement.w;
            on_die = position;
            die_normal = normal;
            turn = rotation;
            pips = int(face_pips.x);
            gl_Position = to_clip * vec4(p, 1.0);
        }
    ),
    .fragment = GLSL(
        in vec3 p, on_die, die_normal;
        flat in vec4 turn;
        flat in int pips;
        out vec4 result;

        vec2 nearest_pip(vec2 at)
        {
            float spread = pips == 2 ? 0.36 : pips == 4 ? 0.39 : 0.47;
            vec2 side = step(0.0, at) * 2.0 - 1.0;
            if (pips == 6)
                return side * vec2(0.37, abs(at.y) < 0.26 ? 0.0 : 0.52);
            vec2 outer = (pips >= 4 ? side : vec2(at.x + at.y < 0.0 ? -1.0 : 1.0)) * spread;
            bool central = pips == 1 || (pips % 2 == 1 && length(at) < distance(at, outer));
            return central ? vec2(0.0) : outer;
        }

        void main()
        {
            /* Opposite faces add up to seven, so the count tells which axis the face is on. */
            int pair = min(pips, 7 - pips);
            vec3 across = pair == 3 ? vec3(0, 0, 1) : vec3(1, 0, 0);
            vec3 along = pair == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);
            vec2 at = vec2(dot(on_die, across), dot(on_die, along));
            float radius = pips == 1 ? 0.44 : pips == 4 ? 0.26 : pips == 2 ? 0.24 : 0.2;
            vec2 in_pip = (at - nearest_pip(at)) / radius;
            float blur = length(fwidth(at)) * 0.7 / radius;
            float inked = clamp((1.0 - length(in_pip)) / blur + 0.5, 0.0, 1.0);

            vec3 dimple = -(across * in_pip.x + along * in_pip.y) * 0.8 * inked;
            vec3 n = rotate(turn, normalize(die_normal + dimple));
            vec3 ink = pips == 1 || pips == 4 ? vec3(0.72, 0.008, 0.008) : vec3(0.004, 0.008, 0.04);
            vec3 albedo = mix(vec3(1.15, 1.1, 1.0), ink, inked);
            result = vec4(develop(shade_glazed(albedo, p, n), p), 1.0);
        }
    ),
};
/* clang-format on */

static shape_vertex rounded_vertex(const void *context, float u, float v)
{
    static const float pips[6] = {3, 1, 2, 4, 6, 5}; /* +X, +Y, +Z, -X, -Y, -Z */
    int face = *(const int *)context;
    v3 on_cube = shape_cube_point(face, grid_lines[round_to_int(u * FACE_STEPS)],
                                  grid_lines[round_to_int(v * FACE_STEPS)]);
    v3 core_corner = {1 - ROUNDING, 1 - ROUNDING, 1 - ROUNDING};
    v3 on_core = v3_max(v3_min(on_cube, core_corner), v3_negate(core_corner));
    v3 normal = v3_unit_or(v3_sub(on_cube, on_core), (v3){0, 1, 0});
    return (shape_vertex){v3_add_scaled(on_core, normal, ROUNDING), normal, .extra = {pips[face]}};
}

bool dice_set_create(dice_set *dice, error_info *error)
{
    shape_draft draft = {0};
    for (int face = 0; face < 6; face++)
        shape_add_surface(&draft, rounded_vertex, &face, FACE_STEPS, FACE_STEPS);
    dice->rounded_cube = shape_finish(&draft);
    dice->program = program_create(&ivory, error);
    return dice->program != 0;
}

void dice_set_destroy(dice_set *dice)
{
    glDeleteProgram(dice->program);
    shape_destroy(&dice->rounded_cube);
    model_destroy(dice->custom);
}

void dice_set_forget(dice_set *dice)
{
    model_destroy(dice->custom);
    dice->custom = NULL;
    dice->custom_hash = (level_hash){0};
}

void dice_set_refresh(dice_set *dice, const room_picture *picture, const render_settings *settings)
{
    const loaded_level *wanted = picture->die_model;
    level_hash hash = wanted ? wanted->hash : (level_hash){0};
    if (level_hash_equal(&hash, &dice->custom_hash))
        return;
    model_destroy(dice->custom);
    dice->custom = wanted ? model_create(&wanted->contents, settings) : NULL;
    dice->custom_extent = wanted ? wanted->extent : (bounds){0};
    dice->custom_hash = hash;
}

/* Centres the model on the die, with its longest side as long as the die's edge. */
static model_pose fitted(bounds extent, v3 centre, quat rotation, float edge_m)
{
    v3 size = v3_sub(extent.max, extent.min);
    float scale = edge_m / max_f(max_f(size.x, size.y), max_f(size.z, 1e-9f));
    v3 middle = quat_rotate(rotation, v3_lerp(extent.min, extent.max, 0.5f));
    return (model_pose){v3_add_scaled(centre, middle, -scale), rotation, scale, .glazed = true};
}

bool dice_in_sight(render_pass *pass, const room_picture *picture, uint32_t table)
{
    const bowl_site *bowl = &picture->layout->bowls[table];
    v3 at = v3_sub(bowl->origin, pass->eye);
    float reach_m = bowl->radius_m * STRAY_RADII;
    return bowl->kind != BOWL_NONE && picture->poses->table_dice[table].visible &&
           v3_length(at) < reach_m + VISIBLE_EDGES * picture->setup->die_size_m &&
           pass_sees(pass, bounds_grow((bounds){at, at}, reach_m));
}

static void draw_table(const dice_set *dice, surface_programs *programs, render_pass *pass,
                       const room_picture *picture, uint32_t table, model_layer layer)
{
    v3 bowl = v3_sub(picture->layout->bowls[table].origin, pass->eye);
    float edge_m = picture->setup->die_size_m;
    shape_instance instances[DICE_COUNT];
    for (int i = 0; i < DICE_COUNT; i++) {
        const die_pose *die = &picture->poses->table_dice[table].dice[i];
        v3 at = v3_add(bowl, die->position);
        quat turn = die->rotation;
        instances[i] =
            (shape_instance){{at.x, at.y, at.z, edge_m / 2}, {turn.x, turn.y, turn.z, turn.w}};
        model_pose pose = fitted(dice->custom_extent, at, turn, edge_m);
        model_draw(dice->custom, programs, pass, &pose, layer);
    }
    if (dice->custom || layer != LAYER_SOLID)
        return;
    glUseProgram(dice->program);
    glEnable(GL_CULL_FACE);
    pass_draw(pass, &dice->rounded_cube, instances, DICE_COUNT);
    glDisable(GL_CULL_FACE);
}

void dice_set_draw(const dice_set *dice, surface_programs *programs, render_pass *pass,
                   const room_picture *picture, model_layer layer)
{
    for (uint32_t table = 0; table < picture->layout->count; table++) {
        if (dice_in_sight(pass, picture, table))
            draw_table(dice, programs, pass, picture, table, layer);
    }
}
