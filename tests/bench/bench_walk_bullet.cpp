// The walk workload with Bullet's btKinematicCharacterController.
#include "walk_scene.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>
#include <deque>

namespace
{

struct Walker {
    btPairCachingGhostObject ghost;
    btKinematicCharacterController controller;

    Walker(btConvexShape &shape, const float feet[3])
        : controller(&ghost, &shape, WALK_STEP_M, btVector3(0, 1, 0))
    {
        btVector3 middle(feet[0], feet[1] + WALK_HEIGHT_M / 2, feet[2]);
        ghost.setWorldTransform(btTransform(btQuaternion::getIdentity(), middle));
        ghost.setCollisionShape(&shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller.setMaxSlope(btRadians(WALK_SLOPE_DEGREES));
        controller.setGravity(btVector3(0, -WALK_GRAVITY_MPS2, 0));
    }
};

struct Engine {
    std::deque<Walker> walkers;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

void steer(void *context, uint32_t walker, float x, float z)
{
    btVector3 stride = btVector3(x, 0, z) * (WALK_SPEED_MPS / WALK_TICK_HZ);
    static_cast<Engine *>(context)->walkers[walker].controller.setWalkDirection(stride);
}

void tick(void *context)
{
    static_cast<Engine *>(context)->world.stepSimulation(1.0f / WALK_TICK_HZ, 0);
}

void feet(void *context, uint32_t walker, float out[3])
{
    btVector3 middle =
        static_cast<Engine *>(context)->walkers[walker].ghost.getWorldTransform().getOrigin();
    out[0] = middle.x();
    out[1] = middle.y() - WALK_HEIGHT_M / 2;
    out[2] = middle.z();
}

void walk(const walk_scene &scene, btCollisionShape &town, walk_tally &tally)
{
    btCollisionObject ground;
    ground.setCollisionShape(&town);
    btCapsuleShape capsule(WALK_RADIUS_M, WALK_HEIGHT_M - 2 * WALK_RADIUS_M);
    Engine engine;
    engine.broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&engine.ghost_pairs);
    engine.world.addCollisionObject(&ground, btBroadphaseProxy::StaticFilter,
                                    btBroadphaseProxy::CharacterFilter);
    for (uint32_t i = 0; i < scene.header.walker_count; i++) {
        engine.walkers.emplace_back(capsule, scene.plans[i].feet);
        Walker &walker = engine.walkers.back();
        engine.world.addCollisionObject(&walker.ghost, btBroadphaseProxy::CharacterFilter,
                                        btBroadphaseProxy::StaticFilter);
        engine.world.addAction(&walker.controller);
    }
    walk_engine calls = {&engine, steer, tick, feet};
    walk_run(&scene, &calls, &tally);
}

} // namespace

int main(int, char **argv)
{
    walk_scene scene = walk_scene_read(argv[1]);
    walk_tally tally = {};
    btTriangleIndexVertexArray mesh(
        int(scene.header.triangle_count), reinterpret_cast<int *>(scene.indices), sizeof(int[3]),
        int(scene.header.vertex_count), scene.positions, sizeof(float[3]));
    double start = bench_cpu_seconds();
    btBvhTriangleMeshShape town(&mesh, true);
    tally.build_s = bench_cpu_seconds() - start;
    // The tree points into the mesh, which must be kept too.
    tally.bytes = town.getOptimizedBvh()->calculateSerializeBufferSize() +
                  12.0 * (scene.header.vertex_count + scene.header.triangle_count);

    walk(scene, town, tally);
    walk_tally_print(&scene, &tally);
    walk_scene_free(&scene);
}
