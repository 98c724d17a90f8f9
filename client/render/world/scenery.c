#include "client/render/world/scenery.h"

/* A level that brings no lamps gets a brighter and whiter night, which shows its own colours. */
#define LAMPLESS_NIGHT_TINT ((v3){2.65f, 2.2f, 1.6f})

static void use_grid(scenery *still, light_grid grid, v3 night_tint)
{
    program_bind_texture(UNIT_LIGHT_GRID, GL_TEXTURE_3D, still->grid_texture);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, grid.size[0], grid.size[1], grid.size[2], 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, grid.cells);
    grid.cells = NULL;
    still->grid = grid;
    still->night_tint = night_tint;
}

/* The light before a level has arrived, and until its own has been baked. */
static void use_open_sky(scenery *still)
{
    light_grid grid = {.cell_m = 1, .size = {1, 1, 1}, .cells = (uint8_t[][4]){{0, 0, 0, 255}}};
    use_grid(still, grid, LAMPLESS_NIGHT_TINT);
}

void scenery_create(scenery *still)
{
    *still = (scenery){0};
    still->grid_texture = program_create_texture(UNIT_LIGHT_GRID, GL_TEXTURE_3D, GL_LINEAR);
    use_open_sky(still);
    moon_shadow_create(&still->shadow);
}

void scenery_forget(scenery *still)
{
    model_destroy(still->level);
    model_destroy(still->table);
    still->level = still->table = NULL;
}

void scenery_destroy(scenery *still)
{
    scenery_forget(still);
    light_bake_destroy(still->bake);
    glDeleteTextures(1, &still->grid_texture);
    moon_shadow_destroy(&still->shadow);
}

static void restart_light(scenery *still, const loaded_level *place)
{
    /* A pool of warm light draws the eye to the bowl. */
    level_light over_bowl = {v3_add(still->bowl.origin, (v3){0, 1, 0}), {0.55f, 0.4f, 0.24f}, 6.5f};
    light_bake_destroy(still->bake);
    still->bake =
        place ? light_bake_start(&place->contents, &over_bowl, still->bowl.kind != BOWL_NONE)
              : NULL;
    still->shadow.drawn = false;
}

void scenery_refresh(scenery *still, const room_picture *picture, const render_settings *settings)
{
    const view_setup *setup = picture->setup;
    level_hash hash = picture->level ? picture->level->hash : (level_hash){0};
    bool new_level = !level_hash_equal(&still->hash, &hash);
    bool new_bowl = still->bowl.kind != setup->bowl.kind ||
                    still->die_size_m != setup->die_size_m ||
                    v3_distance(still->bowl.origin, setup->bowl.origin) > 0;
    still->hash = hash;
    still->bowl = setup->bowl;
    still->die_size_m = setup->die_size_m;

    if (new_level) {
        model_destroy(still->level);
        still->level = NULL;
        use_open_sky(still);
    }
    if (new_bowl) {
        model_destroy(still->table);
        still->table = NULL;
    }
    if (!still->level && picture->level)
        still->level = model_create(&picture->level->contents, settings);
    if (!still->table && setup->bowl.kind == BOWL_TABLE) {
        level table = table_model(setup->die_size_m);
        still->table = model_create(&table, settings);
        level_free(&table);
    }
    if (new_level || new_bowl)
        restart_light(still, picture->level);
}

bool scenery_bake_some_light(scenery *still, const room_picture *picture)
{
    const light_grid *grid = still->bake ? light_bake_continue(still->bake, picture->level) : NULL;
    if (grid) {
        bool lamps = picture->level->contents.light_count > 0;
        use_grid(still, *grid, lamps ? (v3){1, 1, 1} : LAMPLESS_NIGHT_TINT);
        light_bake_destroy(still->bake);
        still->bake = NULL;
    }
    return still->bake != NULL;
}

void scenery_use_light(scenery *still, v3 eye, frame_uniforms *uniforms)
{
    const light_grid *grid = &still->grid;
    for (int axis = 0; axis < 3; axis++)
        uniforms->grid_scale[axis] = 1 / (grid->cell_m * (float)grid->size[axis]);
    v3 in_grid = v3_sub(eye, grid->origin);
    glm_vec3_mul(VEC3(in_grid), uniforms->grid_scale, uniforms->grid_offset);
    uniforms->grid_cell_m = grid->cell_m;
    glm_vec3_copy(VEC3(still->night_tint), uniforms->night_tint);
    program_bind_texture(UNIT_LIGHT_GRID, GL_TEXTURE_3D, still->grid_texture);
    moon_shadow_use(&still->shadow, eye, uniforms);
}

void scenery_draw(const scenery *still, surface_programs *programs, render_pass *pass,
                  model_layer layer)
{
    model_pose at_bowl = {v3_sub(still->bowl.origin, pass->eye), QUAT_IDENTITY, 1, .glazed = true};
    model_pose at_origin = {v3_negate(pass->eye), QUAT_IDENTITY, 1};
    model_draw(still->table, programs, pass, &at_bowl, layer);
    model_draw(still->level, programs, pass, &at_origin, layer);
}
