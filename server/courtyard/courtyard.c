#include "server/courtyard/courtyard.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/courtyard/plan.h"

enum { SPAWNS = 12 };
#define SPAWN_RING_M 3.3f

/* A ring round the table. Each is far round from the one before, so that a few players spread out.
 * The first looks past the table, straight up the open stair. */
static void place_spawns(level *out)
{
    out->spawn_count = SPAWNS;
    out->spawns = memory_zeroed(SPAWNS, sizeof *out->spawns);
    for (int i = 0; i < SPAWNS; i++) {
        sin_cos around = trig_degrees(48 + 360.0f / SPAWNS * (float)(i * 5 % SPAWNS));
        v3 feet = {around.sin * SPAWN_RING_M, 0, around.cos * SPAWN_RING_M};
        out->spawns[i] = (level_spawn){feet, heading_toward(-feet.x, -feet.z)};
    }
    out->spawns[0].facing = heading_toward(0, -1);
}

level courtyard_build(void)
{
    mesh_builder *m = mesh_builder_create();
    build_garden(m);
    build_houses(m);
    build_walkways(m);
    build_lanterns(m);
    level out = mesh_builder_finish(m);
    out.has_table_spot = true;
    place_spawns(&out);
    return out;
}
