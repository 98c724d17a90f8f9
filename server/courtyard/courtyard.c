#include "server/courtyard/courtyard.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/courtyard/plan.h"

#include <assert.h>

enum { SPAWNS = 12 };
#define SPAWN_RING_M 3.3f

/* A ring round the table. Each is far round from the one before, so that a few players spread out.
 * The first looks past the table, straight up the open stair. */
static void place_spawns(level *out, const banquet_plan *banquet)
{
    out->spawn_count = SPAWNS + banquet->rows;
    out->spawns = memory_zeroed(out->spawn_count, sizeof *out->spawns);
    for (int i = 0; i < SPAWNS; i++) {
        sin_cos around = trig_degrees(48 + 360.0f / SPAWNS * (float)(i * 5 % SPAWNS));
        v3 feet = {around.sin * SPAWN_RING_M, 0, around.cos * SPAWN_RING_M};
        out->spawns[i] = (level_spawn){feet, heading_toward(-feet.x, -feet.z)};
    }
    out->spawns[0].facing = heading_toward(0, -1);
    for (uint32_t row = 0; row < banquet->rows; row++)
        out->spawns[SPAWNS + row] = (level_spawn){banquet_aisle_spot(row), heading_toward(0, 1)};
}

static void mark_tables(level *out, const banquet_plan *banquet)
{
    out->has_table_spot = true;
    if (banquet->tables == 0)
        return;
    out->table_spot_count = banquet->tables;
    out->table_spots = memory_zeroed(banquet->tables, sizeof *out->table_spots);
    for (uint32_t i = 0; i < banquet->tables; i++)
        out->table_spots[i] =
            (level_table_spot){banquet_table_spot(banquet, i), TABLE_SPOT_FULL, .marked = true};
}

level courtyard_build(uint32_t tables)
{
    assert(tables >= 1 && tables <= TABLES_MAX);
    const banquet_plan banquet = banquet_plan_for(tables);
    mesh_builder *m = mesh_builder_create();
    build_garden(m, &banquet);
    build_houses(m, &banquet);
    build_walkways(m);
    build_lanterns(m);
    build_banquet(m, &banquet);
    level out = mesh_builder_finish(m);
    mark_tables(&out, &banquet);
    place_spawns(&out, &banquet);
    return out;
}

loaded_level *courtyard_load(uint32_t tables, level_use use)
{
    level built = courtyard_build(tables);
    error_info error;
    loaded_level *loaded = loaded_level_bake(&built, use, &error);
    level_free(&built);
    assert(loaded);
    return loaded;
}
