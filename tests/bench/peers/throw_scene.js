// Reads the scene that workload_throw.py wrote, and times an engine on it.
import { readFileSync } from "node:fs";

const DICE = 6;
const RELEASE_FLOATS = 10;
const WARM_UP_THROWS = 20;

function readScene(path) {
  const bytes = new Uint8Array(readFileSync(path)).buffer;
  let offset = 0;
  const take = (Type, count) => {
    offset += 4 * count;
    return new Type(bytes, offset - 4 * count, count);
  };
  const [vertexCount, triangleCount, throwCount, ticksMax] = take(Uint32Array, 4);
  const [edge, mass, friction, restitution, gravity] = take(Float32Array, 5);
  const positions = take(Float32Array, 3 * vertexCount);
  const indices = take(Uint32Array, 3 * triangleCount);
  const release = () => {
    const values = [...take(Float32Array, RELEASE_FLOATS)];
    return { position: values.slice(0, 3), rotation: values.slice(3, 7), spin: values.slice(7) };
  };
  const throws = Array.from({ length: throwCount }, () => Array.from({ length: DICE }, release));
  return { ticksMax, edge, mass, friction, restitution, gravity, positions, indices, throws };
}

export const scene = readScene(process.argv[2]);

function leans([x, y, z, w]) {
  const heights = [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)];
  return Math.max(...heights.map(Math.abs)) < Math.cos(Math.PI / 12);
}

function throwAll(engine, throws) {
  const tally = { throws: throws.length, ticks: 0, rested: 0, leaning: 0, seconds: 0 };
  for (const releases of throws) {
    const dice = releases.map(engine.add);
    let moving = true;
    const start = process.cpuUsage();
    for (let tick = 0; moving && tick < scene.ticksMax; tick++, tally.ticks++) {
      engine.step();
      moving = dice.some(engine.awake);
    }
    const used = process.cpuUsage(start);
    tally.seconds += (used.user + used.system) / 1e6;
    tally.rested += !moving;
    tally.leaning += dice.map(engine.rotation).some(leans);
    dice.forEach(engine.remove);
  }
  return tally;
}

// An engine has add(release), step(), awake(die), rotation(die) and remove(die).
export function measure(engine) {
  const throws = scene.throws.slice(0, Number(process.argv[3] ?? Infinity));
  // Untimed, so that the compiler has optimised the engine first.
  throwAll(engine, throws.slice(0, Math.min(WARM_UP_THROWS, Math.ceil(throws.length / 10))));
  console.log(JSON.stringify(throwAll(engine, throws)));
}
