#include "server/import/rebake.h"

#include "common/math/trig.h"

static v3 moved(const affine *to_world, v3 point)
{
    return d3_to_v3(affine_point(to_world, d3_from_v3(point)));
}

static void mark(marker_list *markers, uint32_t marks, v3 place, uint16_t facing)
{
    affine pose = {.z = d3_from_v3(heading_direction(facing)), .origin = d3_from_v3(place)};
    markers_note_object(markers, TRAITS_ORDINARY, marks, marks == MARK_SPAWN ? "spawn" : "table",
                        &pose);
}

void rebake_transform(level *target, const affine *to_world, marker_list *markers,
                      warning_list *warnings)
{
    float scale = (float)to_world->x.x;
    bool turned = to_world->y.y == 0;
    for (uint32_t i = 0; i < target->vertex_count; i++) {
        target->positions[i] = moved(to_world, target->positions[i]);
        if (turned && target->normals) {
            int8_t *normal = target->normals[i], y = normal[1];
            normal[1] = normal[2];
            normal[2] = (int8_t)-y;
        }
    }

    uint32_t lights = 0;
    for (uint32_t i = 0; i < target->light_count; i++) {
        level_light light = target->lights[i];
        light.position = moved(to_world, light.position);
        light.range_m = clamp_f(light.range_m * scale, 0.01f, LEVEL_REACH_M);
        if (v3_within(light.position, LEVEL_REACH_M))
            target->lights[lights++] = light;
    }
    target->light_count = lights;

    if (turned && target->bowl_count > 0) {
        warning_add(warnings, "the bowls are ignored, since they are on their sides now");
        target->bowl_count = 0;
    }
    for (uint32_t i = 0; i < target->bowl_count; i++) {
        bowl_site *bowl = &target->bowls[i];
        bowl->origin = moved(to_world, bowl->origin);
        bowl->radius_m *= scale;
        bowl->depth_m *= scale;
    }

    for (uint32_t i = 0; i < target->spawn_count && !turned; i++)
        mark(markers, MARK_SPAWN, moved(to_world, target->spawns[i].feet),
             (uint16_t)target->spawns[i].facing);
    if (target->has_table_spot && !turned)
        mark(markers, MARK_TABLE, moved(to_world, target->table_spot), 0);
    target->spawn_count = 0;
    target->has_table_spot = false;
}

void rebake_survey(const level *source, survey *measured)
{
    for (size_t i = 0, count = level_triangles(source); i < count; i++) {
        d3 corners[3];
        for (size_t side = 0; side < 3; side++)
            corners[side] = d3_from_v3(source->positions[source->indices[3 * i + side]]);
        survey_add(measured, corners);
    }
}
