// The throw workload in Rapier, with its defaults and one step a tick.
import RAPIER from "@dimforge/rapier3d-deterministic-compat";
import { measure, scene } from "./throw_scene.js";

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -scene.gravity, z: 0 });
// Rapier averages the two colliders' coefficients.
const surfaced = (shape) => shape.setFriction(scene.friction).setRestitution(scene.restitution);
world.createCollider(surfaced(RAPIER.ColliderDesc.trimesh(scene.positions, scene.indices)));
const half = scene.edge / 2;

measure({
  add({ position, rotation: [x, y, z, w], spin }) {
    const die = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...position)
      .setRotation({ x, y, z, w })
      .setAngvel(new RAPIER.Vector3(...spin)));
    const cube = RAPIER.ColliderDesc.cuboid(half, half, half).setMass(scene.mass);
    world.createCollider(surfaced(cube), die);
    return die;
  },
  step: () => world.step(),
  awake: (die) => !die.isSleeping(),
  rotation(die) {
    const { x, y, z, w } = die.rotation();
    return [x, y, z, w];
  },
  remove: (die) => world.removeRigidBody(die),
});
