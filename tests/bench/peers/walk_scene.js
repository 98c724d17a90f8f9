// The scene and the tally of ../walk_scene.h.
import { readFileSync } from "node:fs";

export const body = { radius: 0.35, height: 1.8, step: 0.45, slope: 50 * Math.PI / 180, speed: 4, gravity: 20 };
export const TICK_HZ = 60;
const SECONDS = 10;
const PLAN_FLOATS = 3 + 2 * SECONDS;

const bytes = new Uint8Array(readFileSync(process.argv[2])).buffer;
const [vertexCount, triangleCount, walkerCount] = new Uint32Array(bytes, 0, 3);
export const positions = new Float32Array(bytes, 12, 3 * vertexCount);
export const indices = new Uint32Array(bytes, 12 + positions.byteLength, 3 * triangleCount);
const plans = new Float32Array(bytes, indices.byteOffset + indices.byteLength);

function cpuSeconds(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

// engine: build(), add(feet) giving a walker, step(walker, x, z) and feet(walker).
export function measure(engine) {
  const buildSeconds = cpuSeconds(engine.build);
  const walkers = Array.from({ length: walkerCount }, (_, i) => {
    const plan = plans.subarray(i * PLAN_FLOATS, (i + 1) * PLAN_FLOATS);
    const last = [...plan.subarray(0, 3)];
    return { plan, last, highest: 0, handle: engine.add(last) };
  });
  let seconds = 0, metres = 0;
  for (let second = 0; second < SECONDS; second++) {
    seconds += cpuSeconds(() => {
      for (let tick = 0; tick < TICK_HZ; tick++)
        for (const { handle, plan } of walkers)
          engine.step(handle, plan[3 + 2 * second] * body.speed, plan[4 + 2 * second] * body.speed);
    });
    for (const walker of walkers) {
      const feet = engine.feet(walker.handle);
      metres += Math.hypot(feet[0] - walker.last[0], feet[2] - walker.last[2]);
      walker.highest = Math.max(walker.highest, feet[1] - walker.plan[1]);
      walker.last = feet;
    }
  }
  console.log(JSON.stringify({
    triangles: triangleCount,
    walkers: walkerCount,
    step_us: seconds * 1e6 / (walkerCount * SECONDS * TICK_HZ),
    metres: metres / walkerCount,
    climbed: walkers.filter(({ highest }) => highest > 1).length,
    fell: walkers.filter(({ last, plan }) => last[1] < plan[1] - 5).length,
    build_ms: buildSeconds * 1e3,
  }));
}
