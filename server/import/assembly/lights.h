/* A model's lights, which enter the level once the model has been fitted. */
#pragma once

#include "common/level/level.h"
#include "server/import/assembly/affine.h"
#include "server/import/warnings.h"

typedef struct {
    d3 position;
    float colour[3];
    double range;
    bool range_in_metres; /* the file states none, so scaling the model leaves it alone */
} model_light;

/* Zero is empty. */
typedef struct {
    model_light items[LEVEL_LIGHTS_MAX];
    uint32_t count, left_out;
    uint32_t suns; /* only the first counts */
    d3 toward_sun;
    float sun_colour[3];
} light_list;

void lights_add(light_list *lights, model_light light);
void lights_add_sun(light_list *lights, d3 toward, const float colour[3]);
/* `change` scales alike along every axis. */
void lights_transform(light_list *lights, const affine *change);
/* Replaces the level's. Lights out of reach, and a sun under the horizon, are left out. */
void lights_apply(const light_list *lights, level *target, warning_list *warnings);
