#include "server/import/assembly/lights.h"

#include "common/base/memory.h"

#include <stdlib.h>

void lights_add(light_list *lights, model_light light)
{
    if (lights->count < LEVEL_LIGHTS_MAX)
        lights->items[lights->count++] = light;
    else
        lights->left_out++;
}

void lights_add_sun(light_list *lights, d3 toward, const float colour[3])
{
    if (lights->suns++ > 0)
        return;
    lights->toward_sun = toward;
    memcpy(lights->sun_colour, colour, sizeof lights->sun_colour);
}

void lights_transform(light_list *lights, const affine *change)
{
    for (uint32_t i = 0; i < lights->count; i++) {
        model_light *light = &lights->items[i];
        light->position = affine_point(change, light->position);
        if (!light->range_in_metres)
            light->range *= d3_length(change->x);
    }
    lights->toward_sun = affine_direction(change, lights->toward_sun);
}

static void apply_sun(const light_list *lights, level *target)
{
    double length = d3_length(lights->toward_sun);
    target->has_sun = lights->suns > 0 && isfinite(length) && lights->toward_sun.y > 1e-3 * length;
    if (!target->has_sun)
        return;
    target->sun.toward = d3_to_v3(d3_scale(lights->toward_sun, 1 / length));
    for (int i = 0; i < 3; i++)
        target->sun.colour[i] = clamp_f(lights->sun_colour[i], 0, 1);
}

void lights_apply(const light_list *lights, level *target, warning_list *warnings)
{
    free(target->lights);
    target->lights = memory_zeroed(lights->count, sizeof *target->lights);
    target->light_count = 0;
    for (size_t nth = 0; nth < lights->count; nth++) {
        const model_light *light = &lights->items[nth];
        if (!d3_fits_float(light->position) || !v3_within(d3_to_v3(light->position), LEVEL_REACH_M))
            continue;
        level_light *made = &target->lights[target->light_count++];
        made->position = d3_to_v3(light->position);
        made->range_m = (float)fmin(fmax(light->range, 0.01), LEVEL_REACH_M);
        for (int i = 0; i < 3; i++)
            made->colour[i] = clamp_f(light->colour[i], 0, LEVEL_BRIGHTNESS_MAX);
    }
    apply_sun(lights, target);
    if (lights->left_out > 0)
        warning_add(warnings, "%u lights are ignored: a level holds %d", lights->left_out,
                    LEVEL_LIGHTS_MAX);
    if (lights->suns > 1)
        warning_add(warnings, "only the first directional light is the sun; the rest are ignored");
}
