// The throw workload in Bullet, with its defaults and one step a tick.
#include "throw_scene.h"

#include <algorithm>
#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

namespace
{

using Body = std::unique_ptr<btRigidBody>;

// Bullet multiplies the two bodies' coefficients, so each takes the square root.
Body make_body(const throw_scene &scene, btCollisionShape *shape, float mass)
{
    btVector3 inertia(0, 0, 0);
    if (mass > 0)
        shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_friction = std::sqrt(scene.header.friction);
    info.m_restitution = std::sqrt(scene.header.restitution);
    return std::make_unique<btRigidBody>(info);
}

void release(btRigidBody &die, const throw_release &from)
{
    const float *q = from.rotation, *at = from.position;
    die.setCenterOfMassTransform(
        btTransform(btQuaternion(q[0], q[1], q[2], q[3]), btVector3(at[0], at[1], at[2])));
    die.setAngularVelocity(btVector3(from.spin[0], from.spin[1], from.spin[2]));
}

bool leans(const Body &die)
{
    btQuaternion q = die->getOrientation();
    return throw_leans(q.x(), q.y(), q.z(), q.w());
}

void throw_once(const throw_scene &scene, btDiscreteDynamicsWorld &world, throw_tally &tally)
{
    float half = scene.header.edge / 2;
    btBoxShape cube(btVector3(half, half, half));
    std::vector<Body> dice;
    for (int i = 0; i < THROW_DICE; i++) {
        dice.push_back(make_body(scene, &cube, scene.header.mass));
        release(*dice.back(), scene.releases[tally.throws * THROW_DICE + i]);
        world.addRigidBody(dice.back().get());
    }

    bool moving = true;
    double start = bench_cpu_seconds();
    for (uint32_t tick = 0; moving && tick < scene.header.ticks_max; tick++, tally.ticks++) {
        world.stepSimulation(1.0f / 60, 0);
        moving = std::any_of(dice.begin(), dice.end(), [](auto &die) { return die->isActive(); });
    }
    tally.seconds += bench_cpu_seconds() - start;
    tally.throws++;
    tally.rested += !moving;
    tally.leaning += std::any_of(dice.begin(), dice.end(), leans);
    for (Body &die : dice)
        world.removeRigidBody(die.get());
}

void throw_all(const throw_scene &scene)
{
    btTriangleIndexVertexArray mesh(static_cast<int>(scene.header.triangle_count),
                                    reinterpret_cast<int *>(scene.indices), sizeof(int[3]),
                                    static_cast<int>(scene.header.vertex_count), scene.positions,
                                    sizeof(float[3]));
    btBvhTriangleMeshShape shape(&mesh, true);
    Body bowl = make_body(scene, &shape, 0);

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.setGravity(btVector3(0, -scene.header.gravity, 0));
    world.addRigidBody(bowl.get());

    throw_tally tally = {};
    while (tally.throws < scene.header.throw_count)
        throw_once(scene, world, tally);
    throw_tally_print(&tally);
    world.removeRigidBody(bowl.get());
}

} // namespace

int main(int argc, char **argv)
{
    throw_scene scene = throw_scene_read(argc > 1 ? argv[1] : nullptr);
    throw_all(scene);
    throw_scene_free(&scene);
}
