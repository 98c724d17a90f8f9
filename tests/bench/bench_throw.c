/* The throw workload through world_step, hash included. A frame cannot choose how dice leave the
 * hand, so each throw is begun from inside the world, with the release that the peers get. */
#include "bench_level.h"
#include "server/sim/world_state.h"
#include "throw_scene.h"

#include <string.h>

static void release(world *w, const throw_release *from)
{
    die_release dice[DICE_COUNT] = {0};
    for (int i = 0; i < DICE_COUNT; i++) {
        memcpy(&dice[i].pose.position, from[i].position, sizeof from[i].position);
        memcpy(&dice[i].pose.rotation, from[i].rotation, sizeof from[i].rotation);
        memcpy(&dice[i].spin, from[i].spin, sizeof from[i].spin);
        dice[i].pose.position = v3_sub(dice[i].pose.position, w->tables[0].header.bowl.origin);
    }
    game_begin_throw(&w->tables[0].game, &(player_identity){.name = "Bench"});
    dice_release(w->tables[0].solver, &w->tables[0].dice, dice);
}

static bool any_leans(const dice_state *state)
{
    dice_poses poses;
    dice_view(state, &poses);
    for (int i = 0; i < DICE_COUNT; i++) {
        quat q = poses.dice[i].rotation;
        if (throw_leans(q.x, q.y, q.z, q.w))
            return true;
    }
    return false;
}

static throw_tally throw_all(const throw_scene *scene, world *w)
{
    throw_tally tally = {.throws = scene->header.throw_count};
    double start = bench_cpu_seconds();
    for (uint32_t i = 0; i < tally.throws; i++) {
        release(w, &scene->releases[i * THROW_DICE]);
        while (dice_rolling(&w->tables[0].dice) &&
               w->tables[0].dice.ticks < scene->header.ticks_max)
            world_step(w, &(frame){0});
        tally.ticks += w->tables[0].dice.ticks;
        tally.rested += w->tables[0].game.throw.outcome == THROW_SCORED ||
                        w->tables[0].game.throw.outcome == THROW_COCKED;
        tally.leaning += any_leans(&w->tables[0].dice);
    }
    tally.seconds = bench_cpu_seconds() - start;
    return tally;
}

int main(int argc, char **argv)
{
    throw_scene scene = throw_scene_read(argc > 1 ? argv[1] : NULL);
    bowl_site site;
    level model = {.vertex_count = scene.header.vertex_count,
                   .triangle_count = scene.header.triangle_count,
                   .positions = (v3 *)scene.positions,
                   .indices = scene.indices,
                   .bowl_count = 1,
                   .bowls = &site};
    if (!bowl_measure(model.positions, model.indices, model.triangle_count, &site))
        abort();
    loaded_level *bowl = bench_level(model, false);
    world_config config = world_config_default();
    config.dice = (dice_config){scene.header.edge, scene.header.mass, scene.header.friction,
                                scene.header.restitution, scene.header.gravity};
    world *w = world_create(&config, bowl);

    throw_tally tally = throw_all(&scene, w);
    throw_tally_print(&tally);
    world_destroy(w);
    loaded_level_release(bowl);
    throw_scene_free(&scene);
    if (tally.rested == tally.throws)
        return 0;
    fprintf(stderr, "only %u of %u throws came to rest in the bowl\n", tally.rested, tally.throws);
    return 1;
}
