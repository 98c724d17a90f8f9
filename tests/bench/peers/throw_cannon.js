// The throw workload in cannon-es. It has no box against a mesh, so the bowl is a height field.
import * as CANNON from "cannon-es";
import { measure, scene } from "./throw_scene.js";

const CELLS = 22; // a side, which gives about as many triangles as the mesh has

// The bowl is round, so the heights of its vertices by radius describe it.
function bowlBody() {
  const profile = [];
  for (let i = 0; i < scene.positions.length; i += 3) {
    const [x, height, z] = scene.positions.subarray(i, i + 3);
    profile.push({ radius: Math.hypot(x, z), height });
  }
  const rim = profile.at(-1);
  const heightAt = (radius) => {
    const next = profile.findIndex((point) => point.radius > radius);
    if (next < 0) return rim.height;
    const [a, b] = [profile[next - 1], profile[next]];
    return a.height + ((b.height - a.height) * (radius - a.radius)) / (b.radius - a.radius);
  };
  const elementSize = (2 * rim.radius) / CELLS;
  const offsets = Array.from({ length: CELLS + 1 }, (_, i) => i * elementSize - rim.radius);
  const heights = offsets.map((x) => offsets.map((z) => heightAt(Math.hypot(x, z))));

  const body = new CANNON.Body({ shape: new CANNON.Heightfield(heights, { elementSize }) });
  body.quaternion.setFromEuler(-Math.PI / 2, 0, 0);
  body.position.set(-rim.radius, 0, rim.radius);
  return body;
}

const world = new CANNON.World({ gravity: new CANNON.Vec3(0, -scene.gravity, 0), allowSleep: true });
world.defaultContactMaterial.friction = scene.friction;
world.defaultContactMaterial.restitution = scene.restitution;
world.addBody(bowlBody());
const half = scene.edge / 2;
const cube = new CANNON.Box(new CANNON.Vec3(half, half, half));

measure({
  add({ position, rotation, spin }) {
    const die = new CANNON.Body({
      mass: scene.mass,
      shape: cube,
      position: new CANNON.Vec3(...position),
      quaternion: new CANNON.Quaternion(...rotation),
      angularVelocity: new CANNON.Vec3(...spin),
    });
    world.addBody(die);
    return die;
  },
  step: () => world.step(1 / 60),
  awake: (die) => die.sleepState !== CANNON.Body.SLEEPING,
  rotation: (die) => die.quaternion.toArray(),
  remove: (die) => world.removeBody(die),
});
