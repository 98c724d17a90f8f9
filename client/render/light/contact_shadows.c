#include "client/render/light/contact_shadows.h"

#include "client/render/figures/dice.h"

#define VISIBLE_RADII 120.0f /* farther off than this, a shadow is too small to see */
#define DROP_MAX_M 12.0f

/* clang-format off */
static const program_source darkening = {
    .name = "contact shadow",
    .vertex = GLSL(
        layout(location = 0) in vec3 corner;
        layout(location = 4) in vec4 centre_and_strength;
        layout(location = 5) in vec3 half_size;
        flat out vec4 spot;
        flat out vec3 shrink;

        void main()
        {
            spot = centre_and_strength;
            shrink = 1.0 / half_size;
            gl_Position = to_clip * vec4(spot.xyz + corner * half_size, 1.0);
        }
    ),
    .fragment = GLSL(
        uniform sampler2D image;
        flat in vec4 spot;
        flat in vec3 shrink;
        out vec4 result;

        void main()
        {
            float depth = texelFetch(image, ivec2(gl_FragCoord.xy), 0).r;
            vec2 screen = gl_FragCoord.xy * pixel_size * 2.0 - 1.0;
            vec3 ray = ray_forward.xyz + screen.x * ray_right.xyz + screen.y * ray_up.xyz;
            vec3 p = ray * near_m / (1.0 - depth + depth * near_m / far_m);
            vec3 inside = (p - spot.xyz) * shrink;
            float cover = smoothstep(0.0, 0.7, 1.0 - length(inside.xz)) *
                          smoothstep(0.0, 0.4, 1.0 - abs(inside.y));
            result = vec4(0.02, 0.01, 0.04, cover * spot.w);
        }
    ),
};
/* clang-format on */

bool contact_shadows_create(contact_shadows *shadows, error_info *error)
{
    shadows->cube = shape_cube();
    shadows->program = program_create(&darkening, error);
    return shadows->program != 0;
}

void contact_shadows_destroy(contact_shadows *shadows)
{
    glDeleteProgram(shadows->program);
    shape_destroy(&shadows->cube);
}

/* `ground` is relative to the eye. The shadow fades as its caster rises `height_m` above that. */
static bool place_shadow(render_pass *pass, v3 ground, float radius_m, float height_m,
                         shape_instance *out)
{
    float fade = 1 / (1 + 0.2f * height_m / radius_m);
    *out = (shape_instance){{ground.x, ground.y, ground.z, 0.55f * fade},
                            {radius_m, radius_m * 0.7f, radius_m}};
    return v3_length(ground) < VISIBLE_RADII * radius_m &&
           pass_sees(pass, bounds_grow((bounds){ground, ground}, radius_m));
}

static const octree *solid_of(const room_picture *picture)
{
    return picture->level ? picture->level->solid : NULL;
}

/* How far it is down to a surface; DROP_MAX_M if there is none. */
static float drop_below(const collide_scene *scene, v3 from)
{
    collide_hit hit;
    return DROP_MAX_M *
           (collide_ray(scene, from, (v3){0, -DROP_MAX_M, 0}, &hit) ? hit.fraction : 1);
}

static size_t place_under_players(render_pass *pass, const room_picture *picture,
                                  shape_instance *out)
{
    const collide_scene scene = {.level = solid_of(picture)};
    float radius_m = picture->setup->character.radius_m;
    size_t count = 0;
    for (uint32_t slot = 0; slot < picture->poses->slot_count; slot++) {
        const player_pose *player = &picture->poses->players[slot];
        if (!(player->flags & POSE_PRESENT))
            continue;
        float height_m = 0;
        if (!(player->flags & POSE_GROUNDED))
            height_m = drop_below(&scene, v3_add(player->feet, (v3){0, radius_m, 0})) - radius_m;
        v3 ground = v3_add(v3_sub(player->feet, pass->eye), (v3){0, -height_m, 0});
        count += place_shadow(pass, ground, radius_m * 1.6f, max_f(height_m, 0), &out[count]);
    }
    return count;
}

static const table_prop *prop_at(const room_picture *picture, const bowl_site *bowl)
{
    return picture->tables ? table_set_prop(picture->tables, bowl->kind) : NULL;
}

static size_t place_under_dice(render_pass *pass, const room_picture *picture, uint32_t table,
                               shape_instance *out)
{
    const bowl_site *bowl = &picture->layout->bowls[table];
    const table_prop *prop = prop_at(picture, bowl);
    const collide_prop furniture = {prop ? prop->for_dice : NULL, bowl->origin, DROP_MAX_M};
    const collide_scene scene = {solid_of(picture), .props = &furniture,
                                 .prop_count = prop != NULL};
    float edge_m = picture->setup->die_size_m;
    size_t count = 0;
    for (int i = 0; i < DICE_COUNT; i++) {
        v3 local = picture->poses->table_dice[table].dice[i].position;
        float drop_m = drop_below(&scene, v3_add(bowl->origin, local));
        local.y -= drop_m;
        v3 ground = v3_add(v3_sub(bowl->origin, pass->eye), local);
        count +=
            place_shadow(pass, ground, edge_m * 1.15f, max_f(drop_m - edge_m / 2, 0), &out[count]);
    }
    return count;
}

static size_t place_under_table(render_pass *pass, const room_picture *picture,
                                const bowl_site *bowl, shape_instance *out)
{
    const table_prop *table = prop_at(picture, bowl);
    if (!table)
        return 0;
    v3 ground = v3_sub(bowl->origin, pass->eye);
    ground.y -= table->rim_height_m;
    bool seen = place_shadow(pass, ground, table->radius_m * 1.45f, table->radius_m, out);
    out->b[1] = table->rim_height_m * 0.2f; /* well short of the table top */
    return seen;
}

void contact_shadows_draw(contact_shadows *shadows, render_pass *pass, const room_picture *picture)
{
    shape_instance *instances = shadows->instances;
    size_t count = place_under_players(pass, picture, instances);
    for (uint32_t table = 0; table < picture->layout->count; table++) {
        if (dice_in_sight(pass, picture, table))
            count += place_under_dice(pass, picture, table, instances + count);
        count +=
            place_under_table(pass, picture, &picture->layout->bowls[table], instances + count);
    }
    /* A box's far side covers it even when the eye is inside. */
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glEnable(GL_BLEND);
    glUseProgram(shadows->program);
    pass_draw(pass, &shadows->cube, shadows->instances, count);
    glDisable(GL_BLEND);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
}
