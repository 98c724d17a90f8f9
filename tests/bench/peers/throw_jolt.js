// The throw workload in jolt-physics, with its defaults and one step a tick.
import { createWorld, Jolt, LAYER, meshShape } from "./jolt_world.js";
import { measure, scene } from "./throw_scene.js";

// Jolt takes the geometric mean of two frictions, and the greater of two restitutions.
function bodySettings(shape, position, rotation, motion) {
  const settings = new Jolt.BodyCreationSettings(
    shape, new Jolt.RVec3(...position), new Jolt.Quat(...rotation), motion, LAYER);
  settings.mFriction = scene.friction;
  settings.mRestitution = scene.restitution;
  return settings;
}

const world = createWorld();
world.GetPhysicsSystem().SetGravity(new Jolt.Vec3(0, -scene.gravity, 0));
const bodies = world.GetPhysicsSystem().GetBodyInterface();
const bowl = meshShape(scene.positions, scene.indices);
bodies.CreateAndAddBody(bodySettings(bowl, [0, 0, 0], [0, 0, 0, 1], Jolt.EMotionType_Static),
                        Jolt.EActivation_DontActivate);
const half = scene.edge / 2;
const cube = new Jolt.BoxShape(new Jolt.Vec3(half, half, half), half / 10);
cube.SetDensity(scene.mass / scene.edge ** 3);
cube.AddRef();

measure({
  add({ position, rotation, spin }) {
    const settings = bodySettings(cube, position, rotation, Jolt.EMotionType_Dynamic);
    settings.mAngularVelocity = new Jolt.Vec3(...spin);
    const die = bodies.CreateBody(settings);
    bodies.AddBody(die.GetID(), Jolt.EActivation_Activate);
    return die;
  },
  step: () => world.Step(1 / 60, 1),
  awake: (die) => die.IsActive(),
  rotation(die) {
    const q = die.GetRotation();
    return [q.GetX(), q.GetY(), q.GetZ(), q.GetW()];
  },
  remove(die) {
    bodies.RemoveBody(die.GetID());
    bodies.DestroyBody(die.GetID());
  },
});
