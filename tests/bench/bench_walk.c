/* The walk workload through world_step, hash included.
 *   bench_walk SCENE [spread | packed | exact]
 * Without a last word the walkers ignore one another; packed, they all press toward the bowl.
 * Exact is the same without the collision mesh. */
#include "bench_level.h"
#include "common/base/memory.h"
#include "server/sim/world.h"
#include "walk_scene.h"

#include <string.h>

typedef struct {
    world *world;
    character_input *inputs;
    uint32_t count;
    bool packed;
    v3 bowl;
} engine;

static v3 feet_of(const engine *e, uint32_t walker)
{
    world_player player;
    if (!world_get_player(e->world, walker, &player))
        abort();
    return character_feet(player.character);
}

static void steer(void *context, uint32_t walker, float x, float z)
{
    engine *e = context;
    v3 way = e->packed ? v3_sub(e->bowl, feet_of(e, walker)) : (v3){x, 0, z};
    character_input_move(&e->inputs[walker], way.x, way.z);
}

static void tick(void *context)
{
    engine *e = context;
    world_step(e->world, &(frame){.inputs = e->inputs, .input_count = e->count});
}

static void feet(void *context, uint32_t walker, float out[3])
{
    v3 at = feet_of(context, walker);
    memcpy(out, &at, sizeof at);
}

static void time_build(const walk_scene *scene, walk_tally *tally)
{
    double start = bench_cpu_seconds();
    octree *tree = octree_build((const v3 *)scene->positions, scene->header.vertex_count,
                                scene->indices, scene->header.triangle_count);
    tally->build_s = bench_cpu_seconds() - start;
    tally->bytes = (double)octree_bytes(tree);
    octree_destroy(tree);
}

static void join_everyone(engine *e, const walk_scene *scene)
{
    for (uint32_t i = 0; i < e->count; i++) {
        command join = {COMMAND_JOIN, (uint16_t)i, .join.has_spawn = true};
        memcpy(join.join.player.key.bytes, &(uint32_t){i + 1}, sizeof i);
        memcpy(&join.join.spawn, scene->plans[i].feet, sizeof(v3));
        world_step(e->world, &(frame){&join, 1});
    }
}

int main(int argc, char **argv)
{
    walk_scene scene = walk_scene_read(argv[1]);
    walk_tally tally = {0};
    time_build(&scene, &tally);

    engine e = {.count = scene.header.walker_count,
                .packed = argc > 2 && strcmp(argv[2], "packed") == 0};
    world_config config = world_config_default();
    config.players_max = e.count;
    bool exact = argc > 2 && strcmp(argv[2], "exact") == 0;
    config.character.collide_players = argc > 2 && !exact;
    config.table = e.packed;
    double start = bench_cpu_seconds();
    loaded_level *town = bench_level((level){.vertex_count = scene.header.vertex_count,
                                             .triangle_count = scene.header.triangle_count,
                                             .positions = (v3 *)scene.positions,
                                             .indices = scene.indices,
                                             .has_table_spot = true},
                                     exact);
    tally.bake_s = bench_cpu_seconds() - start;
    e.world = world_create(&config, town);
    e.inputs = memory_zeroed(e.count, sizeof *e.inputs);
    view_setup setup;
    world_setup(e.world, &setup);
    e.bowl = setup.bowl.origin;

    join_everyone(&e, &scene);
    walk_run(&scene, &(walk_engine){&e, steer, tick, feet}, &tally);
    walk_tally_print(&scene, &tally);
    world_destroy(e.world);
    loaded_level_release(town);
    free(e.inputs);
    walk_scene_free(&scene);
    return EXIT_DONE;
}
