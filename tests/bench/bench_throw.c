/* The throw workload. A frame cannot choose how dice are released, so this makes the two calls that
 * world_step makes for rolling dice: their step, and the hash of their state. */
#include "server/sim/dice.h"
#include "throw_scene.h"

#include <string.h>
#include <xxhash.h>

static void release(const dice_solver *solver, const throw_release *from, v3 origin,
                    dice_state *state)
{
    die_release dice[DICE_COUNT] = {0};
    for (int i = 0; i < DICE_COUNT; i++) {
        memcpy(&dice[i].pose.position, from[i].position, sizeof from[i].position);
        memcpy(&dice[i].pose.rotation, from[i].rotation, sizeof from[i].rotation);
        memcpy(&dice[i].spin, from[i].spin, sizeof from[i].spin);
        dice[i].pose.position = v3_sub(dice[i].pose.position, origin);
    }
    dice_release(solver, state, dice);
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

static throw_tally throw_all(const throw_scene *scene, dice_solver *solver, v3 origin)
{
    throw_tally tally = {.throws = scene->header.throw_count};
    volatile uint64_t hash = 0;
    double start = bench_cpu_seconds();
    for (uint32_t i = 0; i < tally.throws; i++) {
        dice_state state;
        dice_report report = {0};
        release(solver, &scene->releases[i * THROW_DICE], origin, &state);
        while (!report.finished && state.ticks < scene->header.ticks_max) {
            dice_step(solver, &state, &report);
            hash = XXH3_64bits_withSeed(&state, sizeof state, hash);
        }
        tally.ticks += state.ticks;
        tally.rested +=
            report.finished && (report.outcome == THROW_SCORED || report.outcome == THROW_COCKED);
        tally.leaning += any_leans(&state);
    }
    tally.seconds = bench_cpu_seconds() - start;
    return tally;
}

int main(int argc, char **argv)
{
    throw_scene scene = throw_scene_read(argc > 1 ? argv[1] : NULL);
    const v3 *positions = (const v3 *)scene.positions;
    bowl_site site;
    if (!bowl_measure(positions, scene.indices, scene.header.triangle_count, &site))
        abort();
    octree *bowl = octree_build(positions, scene.header.vertex_count, scene.indices,
                                scene.header.triangle_count);
    dice_solver *solver = dice_solver_create(
        &(dice_config){scene.header.edge, scene.header.mass, scene.header.friction,
                       scene.header.restitution, scene.header.gravity});
    dice_solver_set_bowl(solver, &site, bowl, NULL);

    throw_tally tally = throw_all(&scene, solver, site.origin);
    throw_tally_print(&tally);
    dice_solver_destroy(solver);
    octree_destroy(bowl);
    throw_scene_free(&scene);
    if (tally.rested == tally.throws)
        return 0;
    fprintf(stderr, "only %u of %u throws came to rest in the bowl\n", tally.rested, tally.throws);
    return 1;
}
