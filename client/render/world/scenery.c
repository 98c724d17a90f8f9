#include "client/render/world/scenery.h"

static void use_grid(scenery *still, light_grid grid)
{
    program_bind_texture(UNIT_LIGHT_GRID, GL_TEXTURE_3D, still->grid_texture);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, grid.size[0], grid.size[1], grid.size[2], 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, grid.cells);
    grid.cells = NULL;
    still->grid = grid;
}

/* The light before a level has arrived, and until its own has been baked. */
static void use_open_sky(scenery *still)
{
    light_grid grid = {.cell_m = 1, .size = {1, 1, 1}, .cells = (uint8_t[][4]){{0, 0, 0, 255}}};
    use_grid(still, grid);
}

void scenery_create(scenery *still)
{
    *still = (scenery){0};
    still->grid_texture = program_create_texture(UNIT_LIGHT_GRID, GL_TEXTURE_3D, GL_LINEAR);
    use_open_sky(still);
    shadow_map_create(&still->shadow);
}

static void forget_tables(scenery *still)
{
    for (int kind = 0; kind < BOWL_KIND_COUNT; kind++) {
        model_destroy(still->tables[kind]);
        still->tables[kind] = NULL;
    }
}

void scenery_forget(scenery *still)
{
    model_destroy(still->level);
    still->level = NULL;
    forget_tables(still);
}

void scenery_destroy(scenery *still)
{
    scenery_forget(still);
    light_bake_destroy(still->bake);
    glDeleteTextures(1, &still->grid_texture);
    shadow_map_destroy(&still->shadow);
}

static void restart_light(scenery *still, const loaded_level *place)
{
    /* A pool of warm light draws the eye to each bowl. */
    level_light lamps[TABLES_MAX];
    for (uint32_t i = 0; i < still->bowl_count; i++)
        lamps[i] = (level_light){
            v3_add(still->bowls[i].origin, (v3){0, 1, 0}), {0.55f, 0.4f, 0.24f}, 6.5f};
    light_bake_destroy(still->bake);
    still->bake = place ? light_bake_start(&place->contents, lamps, still->bowl_count) : NULL;
    still->shadow.drawn = false;
}

/* True if they differ from those that it had. */
static bool take_bowls(scenery *still, const table_layout *layout)
{
    uint32_t count = table_layout_placed(layout);
    size_t size = count * sizeof *still->bowls;
    if (count == still->bowl_count && memcmp(still->bowls, layout->bowls, size) == 0)
        return false;
    still->bowl_count = count;
    memcpy(still->bowls, layout->bowls, size);
    return true;
}

static void create_tables(scenery *still, const render_settings *settings)
{
    for (uint32_t i = 0; i < still->bowl_count; i++) {
        bowl_kind kind = still->bowls[i].kind;
        if (kind == BOWL_NONE || kind == BOWL_LEVEL || still->tables[kind])
            continue;
        level table = table_model(still->die_size_m, kind);
        still->tables[kind] = model_create(&table, settings);
        level_free(&table);
    }
}

void scenery_refresh(scenery *still, const room_picture *picture, const render_settings *settings)
{
    level_hash hash = picture->level ? picture->level->hash : (level_hash){0};
    bool new_level = !level_hash_equal(&still->hash, &hash);
    if (new_level) {
        still->hash = hash;
        model_destroy(still->level);
        still->level = NULL;
        use_open_sky(still);
    }
    if (still->die_size_m != picture->setup->die_size_m) {
        still->die_size_m = picture->setup->die_size_m;
        forget_tables(still);
    }
    if (take_bowls(still, picture->layout) || new_level)
        restart_light(still, picture->level);
    if (!still->level && picture->level)
        still->level = model_create(&picture->level->contents, settings);
    create_tables(still, settings);
    still->light =
        daylight_for(picture->evening->sky, picture->level ? &picture->level->contents : NULL);
    shadow_map_aim(&still->shadow, v3_from(still->light.toward_key));
}

bool scenery_bake_some_light(scenery *still, const room_picture *picture)
{
    const light_grid *grid = still->bake ? light_bake_continue(still->bake, picture->level) : NULL;
    if (grid) {
        use_grid(still, *grid);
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
    uniforms->light = still->light;
    program_bind_texture(UNIT_LIGHT_GRID, GL_TEXTURE_3D, still->grid_texture);
    shadow_map_use(&still->shadow, eye, uniforms);
}

void scenery_draw(const scenery *still, surface_programs *programs, render_pass *pass,
                  model_layer layer)
{
    for (const bowl_site *bowl = still->bowls; bowl < still->bowls + still->bowl_count; bowl++) {
        model_pose at_bowl = {v3_sub(bowl->origin, pass->eye), QUAT_IDENTITY, 1, .glazed = true};
        model_draw(still->tables[bowl->kind], programs, pass, &at_bowl, layer);
    }
    model_pose at_origin = {v3_negate(pass->eye), QUAT_IDENTITY, 1};
    model_draw(still->level, programs, pass, &at_origin, layer);
}
