#include "tests/support/dice_rig.h"

#include "common/base/memory.h"
#include "common/math/trig.h"

#include <assert.h>
#include <stdlib.h>

void rig_add_triangle(rig_mesh *mesh, v3 a, v3 b, v3 c)
{
    mesh->points = memory_reserve(mesh->points, &mesh->capacity, mesh->count + 3, sizeof(v3));
    bool flip = mesh->count % 2;
    mesh->points[mesh->count++] = a;
    mesh->points[mesh->count++] = flip ? c : b;
    mesh->points[mesh->count++] = flip ? b : c;
}

void rig_add_quad(rig_mesh *mesh, v3 a, v3 b, v3 c, v3 d)
{
    rig_add_triangle(mesh, a, b, c);
    rig_add_triangle(mesh, a, c, d);
}

static v3 ring_point(rig_ring ring, uint32_t segment, uint32_t segments)
{
    sin_cos turn = trig_turns(((float)(segment % segments) + 0.37f) / (float)segments);
    return (v3){ring.radius * turn.cos, ring.height, ring.radius * turn.sin};
}

void rig_add_turned(rig_mesh *mesh, const rig_ring *rings, size_t ring_count, uint32_t segments)
{
    for (size_t ring = 0; ring + 1 < ring_count; ring++)
        for (uint32_t i = 0; i < segments; i++)
            rig_add_quad(mesh, ring_point(rings[ring], i, segments),
                         ring_point(rings[ring], i + 1, segments),
                         ring_point(rings[ring + 1], i + 1, segments),
                         ring_point(rings[ring + 1], i, segments));
}

void rig_add_bowl(rig_mesh *mesh, float flat, float radius, float depth, uint32_t bands,
                  uint32_t segments)
{
    rig_ring band[2] = {{0, 0}, {flat, 0}};
    rig_add_turned(mesh, band, 2, segments);
    for (uint32_t i = 1; i <= bands; i++) {
        float along = (float)i / (float)bands;
        band[0] = band[1];
        band[1] = (rig_ring){lerp_f(flat, radius, along), depth * along * along};
        rig_add_turned(mesh, band, 2, segments);
    }
}

void rig_move(rig_mesh *mesh, v3 by)
{
    for (size_t i = 0; i < mesh->count; i++)
        mesh->points[i] = v3_add(mesh->points[i], by);
}

static uint32_t *counting_indices(size_t count)
{
    uint32_t *indices = memory_zeroed(count, sizeof *indices);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = i;
    return indices;
}

octree *rig_build_tree(const rig_mesh *mesh)
{
    uint32_t *indices = counting_indices(mesh->count);
    octree *tree =
        octree_build(mesh->points, (uint32_t)mesh->count, indices, (uint32_t)mesh->count / 3);
    free(indices);
    return tree;
}

static dice_rig with_solver(dice_rig rig)
{
    rig.solid = rig_build_tree(&rig.mesh);
    rig.solver = dice_solver_create(&rig.config);
    dice_solver_set_bowl(rig.solver, &rig.site, rig.solid, rig.table);
    return rig;
}

dice_rig rig_with_table(dice_config config)
{
    table_prop *table = table_create(config.size_m, BOWL_TABLE);
    return with_solver((dice_rig){config, .table = table, .site = table_site(table, (v3){0})});
}

dice_rig rig_with_bowl(dice_config config, rig_mesh mesh)
{
    dice_rig rig = {config, mesh};
    uint32_t *indices = counting_indices(mesh.count);
    if (!bowl_measure(mesh.points, indices, (uint32_t)mesh.count / 3, &rig.site))
        abort();
    free(indices);
    return with_solver(rig);
}

dice_rig rig_with_ground(dice_config config, rig_mesh mesh)
{
    return with_solver((dice_rig){config, mesh, .site = {BOWL_LEVEL, {0}, 100, 100}});
}

void rig_close(dice_rig *rig)
{
    dice_solver_destroy(rig->solver);
    table_destroy(rig->table);
    octree_destroy(rig->solid);
    free(rig->mesh.points);
}

void rig_throw(dice_rig *rig, uint64_t seed, uint32_t strength)
{
    random_state random = random_from_seed(seed);
    uint8_t bytes[THROW_SEED_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(random_next(&random) >> 24);
    dice_throw(rig->solver, &rig->state, strength, bytes);
}

void rig_release(dice_rig *rig, const die_release *dice, uint32_t count)
{
    die_release all[DICE_COUNT];
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        all[i] = i < count ? dice[i] : (die_release){{{(float)i, 50, 0}, QUAT_IDENTITY}};
    dice_release(rig->solver, &rig->state, all);
    for (uint32_t i = count; i < DICE_COUNT; i++) {
        die_body *spare = &rig->state.bodies.dice[i];
        spare->anchor_position = spare->position;
        spare->anchor_rotation = spare->rotation;
        spare->still_ticks = DICE_THROW_TICKS_MAX;
    }
}

bool rig_step(dice_rig *rig)
{
    assert(dice_rolling(&rig->state));
    dice_step(rig->solver, &rig->state, &rig->report);
    return !rig->report.finished;
}

throw_outcome rig_finish(dice_rig *rig)
{
    while (dice_rolling(&rig->state))
        rig_step(rig);
    return rig->report.outcome;
}

die_pose rig_pose(const dice_rig *rig, uint32_t die)
{
    dice_poses poses;
    dice_view(&rig->state, &poses);
    return poses.dice[die];
}

v3 rig_velocity(const dice_rig *rig, uint32_t die)
{
    return v3_scale(rig->state.bodies.dice[die].velocity,
                    sqrtf(rig->config.gravity_mps2 * rig->config.size_m / 2));
}

uint8_t rig_drawn_face(quat rotation, float *upright)
{
    static const v3 faces[] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}};
    uint8_t top = 0;
    *upright = -1;
    for (uint8_t i = 0; i < 6; i++) {
        float height = quat_rotate(rotation, faces[i]).y;
        if (height > *upright) {
            *upright = height;
            top = i + 1;
        }
    }
    return top;
}

static collide_prop local_bowl(const dice_rig *rig)
{
    if (rig->table)
        return (collide_prop){rig->table->for_dice, .radius = INFINITY};
    return (collide_prop){rig->solid, v3_negate(rig->site.origin), INFINITY};
}

bool rig_sunk(const dice_rig *rig, float share)
{
    collide_prop bowl = local_bowl(rig);
    collide_scene scene = {.props = &bowl, .prop_count = 1};
    float half = rig->config.size_m * (0.5f - share);
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        die_pose pose = rig_pose(rig, i);
        if (collide_box_overlaps(&scene, pose.position, pose.rotation, (v3){half, half, half}))
            return true;
    }
    return false;
}

bool rig_crosses(const dice_rig *rig, v3 from, v3 to)
{
    collide_prop bowl = local_bowl(rig);
    collide_scene scene = {.props = &bowl, .prop_count = 1};
    collide_hit hit;
    return collide_ray(&scene, from, v3_sub(to, from), &hit);
}
