// The walk workload with Rapier's KinematicCharacterController.
import Rapier from "@dimforge/rapier3d-deterministic-compat";
import { body, indices, measure, positions, TICK_HZ } from "./walk_scene.js";

await Rapier.init();
const world = new Rapier.World({ x: 0, y: -body.gravity, z: 0 });
const controller = world.createCharacterController(0.01);
controller.enableAutostep(body.step, 0.1, false);
controller.enableSnapToGround(body.step);
controller.setMaxSlopeClimbAngle(body.slope);

// Membership above, filter below: walkers meet only the town.
const TOWN = 0x0001_0002, WALKER = 0x0002_0001;

measure({
  build() {
    world.createCollider(Rapier.ColliderDesc.trimesh(positions, indices).setCollisionGroups(TOWN));
    world.step();
  },
  add([x, y, z]) {
    const capsule = Rapier.ColliderDesc.capsule(body.height / 2 - body.radius, body.radius)
      .setTranslation(x, y + body.height / 2, z).setCollisionGroups(WALKER);
    return { collider: world.createCollider(capsule), falling: 0 };
  },
  step(walker, x, z) {
    walker.falling += body.gravity / TICK_HZ;
    const wanted = { x: x / TICK_HZ, y: -walker.falling / TICK_HZ, z: z / TICK_HZ };
    controller.computeColliderMovement(walker.collider, wanted, undefined, WALKER);
    const move = controller.computedMovement(), at = walker.collider.translation();
    walker.collider.setTranslation({ x: at.x + move.x, y: at.y + move.y, z: at.z + move.z });
    if (controller.computedGrounded())
      walker.falling = 0;
  },
  feet({ collider }) {
    const { x, y, z } = collider.translation();
    return [x, y - body.height / 2, z];
  },
});
