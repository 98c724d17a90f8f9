// The walk workload with three.js's Octree and Capsule, in five substeps.
import { BufferAttribute, BufferGeometry, Mesh, Vector3 } from "three";
import { Capsule } from "three/addons/math/Capsule.js";
import { Octree } from "three/addons/math/Octree.js";
import { body, indices, measure, positions, TICK_HZ } from "./walk_scene.js";

const SUBSTEPS = 5;
const SUBSTEP_S = 1 / TICK_HZ / SUBSTEPS;
const octree = new Octree();
const move = new Vector3();

measure({
  build() {
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new BufferAttribute(positions, 3));
    geometry.setIndex(new BufferAttribute(indices, 1));
    octree.fromGraphNode(new Mesh(geometry));
  },
  add: ([x, y, z]) => ({
    capsule: new Capsule(new Vector3(x, y + body.radius, z),
                         new Vector3(x, y + body.height - body.radius, z), body.radius),
    falling: 0,
  }),
  step(walker, x, z) {
    for (let i = 0; i < SUBSTEPS; i++) {
      walker.falling += body.gravity * SUBSTEP_S;
      walker.capsule.translate(move.set(x, -walker.falling, z).multiplyScalar(SUBSTEP_S));
      const hit = octree.capsuleIntersect(walker.capsule);
      if (!hit)
        continue;
      if (hit.normal.y > 0)
        walker.falling = 0;
      walker.capsule.translate(hit.normal.multiplyScalar(hit.depth));
    }
  },
  feet: ({ capsule: { start } }) => [start.x, start.y - body.radius, start.z],
});
