// The walk workload with jolt-physics: CharacterVirtual.ExtendedUpdate.
import { createWorld, Jolt, LAYER, meshShape } from "./jolt_world.js";
import { body, indices, measure, positions, TICK_HZ } from "./walk_scene.js";

const world = createWorld();
const system = world.GetPhysicsSystem();
const upright = new Jolt.Quat(0, 0, 0, 1);
const gravity = new Jolt.Vec3(0, -body.gravity, 0);
const velocity = new Jolt.Vec3(0, 0, 0);

const settings = new Jolt.CharacterVirtualSettings();
settings.mShape = new Jolt.CapsuleShape(body.height / 2 - body.radius, body.radius);
settings.mMaxSlopeAngle = body.slope;
const stairs = new Jolt.ExtendedUpdateSettings();
stairs.mWalkStairsStepUp = new Jolt.Vec3(0, body.step, 0);
stairs.mStickToFloorStepDown = new Jolt.Vec3(0, -body.step, 0);

const broadPhases = new Jolt.DefaultBroadPhaseLayerFilter(world.GetObjectVsBroadPhaseLayerFilter(), LAYER);
const layers = new Jolt.DefaultObjectLayerFilter(world.GetObjectLayerPairFilter(), LAYER);
const bodies = new Jolt.BodyFilter();
const shapes = new Jolt.ShapeFilter();
const allocator = world.GetTempAllocator();

measure({
  build() {
    const town = new Jolt.BodyCreationSettings(
      meshShape(positions, indices), new Jolt.RVec3(0, 0, 0), upright, Jolt.EMotionType_Static, LAYER);
    system.GetBodyInterface().CreateAndAddBody(town, Jolt.EActivation_DontActivate);
    system.OptimizeBroadPhase();
  },
  add: ([x, y, z]) =>
    new Jolt.CharacterVirtual(settings, new Jolt.RVec3(x, y + body.height / 2, z), upright, system),
  step(walker, x, z) {
    const standing = walker.GetGroundState() === Jolt.EGroundState_OnGround;
    velocity.Set(x, (standing ? 0 : walker.GetLinearVelocity().GetY()) - body.gravity / TICK_HZ, z);
    walker.SetLinearVelocity(velocity);
    walker.ExtendedUpdate(1 / TICK_HZ, gravity, stairs, broadPhases, layers, bodies, shapes, allocator);
  },
  feet(walker) {
    const middle = walker.GetPosition();
    return [middle.GetX(), middle.GetY() - body.height / 2, middle.GetZ()];
  },
});
