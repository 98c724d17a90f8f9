/* A benchmark's triangles as a level that a world can run on. */
#pragma once

#include "common/base/error.h"
#include "common/base/memory.h"
#include "common/level/loaded_level.h"
#include "common/platform/log.h"
#include "server/import/collision/collision_mesh.h"
#include "tests/support/hard_levels.h"

#include <stdlib.h>

/* Bakes `model`, which it borrows, as the importer would. The caller releases the loaded level. */
static inline loaded_level *bench_level(level model, bool exact_collision)
{
    model.positions = memory_copy(model.positions, model.vertex_count * sizeof(v3));
    model.indices = memory_copy(model.indices, model.triangle_count * sizeof(uint32_t[3]));
    model.bowls = memory_copy(model.bowls, model.bowl_count * sizeof(bowl_site));
    model.spawn_count = 1;
    model.spawns = memory_copy(&(level_spawn){{4, 0.2f, 0}}, sizeof(level_spawn));
    model = soup_finish(&(triangle_soup){model});
    if (!exact_collision)
        collision_mesh_add(&model, false);
    error_info error;
    loaded_level *ready = loaded_level_bake(&model, LEVEL_SIMULATED, &error);
    if (!ready)
        exit(error_report(&error));
    level_free(&model);
    return ready;
}
