#include "server/import/rebake.h"

#include "common/math/trig.h"
#include "server/import/assembly/parts.h"

void rebake_survey(const level *source, survey *measured)
{
    for (uint32_t i = 0, count = level_triangles(source); i < count; i++) {
        triangle shape = level_triangle(source, i);
        survey_add(measured, (d3[]){d3_from_v3(shape.a), d3_from_v3(shape.b), d3_from_v3(shape.c)});
    }
}

static void mark(marker_list *markers, uint32_t marks, v3 place, uint16_t facing)
{
    affine pose = {.z = d3_from_v3(heading_direction(facing)), .origin = d3_from_v3(place)};
    markers_note_object(markers, TRAITS_ORDINARY, marks, marks == MARK_SPAWN ? "spawn" : "table",
                        &pose);
}

static void reopen_lights(const level *source, light_list *lights)
{
    for (size_t i = 0; i < source->light_count; i++) {
        const level_light *light = &source->lights[i];
        lights_add(lights, (model_light){d3_from_v3(light->position),
                                         {light->colour[0], light->colour[1], light->colour[2]},
                                         light->range_m});
    }
    if (source->has_sun)
        lights_add_sun(lights, d3_from_v3(source->sun.toward), source->sun.colour);
}

static void move_bowls(level *target, const level_fit *fit)
{
    double scale = fit->scale > 0 ? fit->scale : 1;
    d3 origin = fit->has_origin ? (d3){fit->origin[0], fit->origin[1], fit->origin[2]} : (d3){0};
    for (size_t i = 0; i < target->bowl_count; i++) {
        bowl_site *bowl = &target->bowls[i];
        bowl->origin = d3_to_v3(d3_scale(d3_sub(d3_from_v3(bowl->origin), origin), scale));
        bowl->radius_m *= (float)scale;
        bowl->depth_m *= (float)scale;
    }
}

void rebake_reopen(builder *model, const level_fit *fit)
{
    level *target = model->target;
    reopen_lights(target, &model->lights);
    target->hot_spot_count = 0;
    if (fit->up > UP_Y) {
        if (target->bowl_count > 0)
            warning_add(model->warnings,
                        "the bowls are ignored, since they are on their sides now");
        target->bowl_count = 0;
        return;
    }
    move_bowls(target, fit);
    for (uint32_t i = 0; i < target->spawn_count; i++)
        mark(&model->markers, MARK_SPAWN, target->spawns[i].feet,
             (uint16_t)target->spawns[i].facing);
    if (target->has_table_spot)
        mark(&model->markers, MARK_TABLE, target->table_spot, 0);
    for (uint32_t i = 0; i < target->table_spot_count; i++)
        if (target->table_spots[i].marked)
            mark(&model->markers, MARK_TABLE, target->table_spots[i].position, 0);
}
