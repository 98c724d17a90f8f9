/* A benchmark's triangles as a level that a world can run on. */
#pragma once

#include "common/base/error.h"
#include "common/level/loaded_level.h"
#include "common/platform/log.h"

#include <stdlib.h>

/* Gives `model` its part, material and spawn. The caller releases the loaded level. */
static inline loaded_level *bench_level(level model)
{
    model.part_count = model.material_count = model.spawn_count = 1;
    model.parts = &(level_part){0, model.triangle_count, 0, PART_ORDINARY};
    model.materials =
        &(level_material){.texture = LEVEL_NO_TEXTURE, .emissive_texture = LEVEL_NO_TEXTURE};
    model.spawns = &(level_spawn){{4, 0.2f, 0}};
    error_info error;
    loaded_level *ready = loaded_level_bake(&model, LEVEL_SIMULATED, &error);
    if (!ready)
        exit(error_report(&error));
    return ready;
}
