"""The room's own throws beside the last release's, and six large dice dropped into a plain bowl
until they sleep, with the same releases in every engine."""

import json
import math
import random
import resource
import struct
import subprocess
from pathlib import Path
from typing import Any

from harness import BUILD, Table, native, node, released_programs

EDGE, MASS, FRICTION, RESTITUTION, GRAVITY = 0.2, 0.1, 0.4, 0.3, 9.82
RADIUS, FLAT, DEPTH = 1.2, 0.6, 0.7
RINGS, SEGMENTS = 16, 32
THROWS, TICKS_MAX, ROUNDS = 200, 600, 3
ROOM_THROWS = 2000
CANNON_THROWS = 5  # it takes seconds a throw


def bowl() -> tuple[list[float], list[int]]:
    """992 triangles, wound to face the dice. The flat is one fan, which suits the peers best."""
    positions = [0.0, 0.0, 0.0]
    indices: list[int] = []
    for ring in range(RINGS):
        radius = FLAT + (RADIUS - FLAT) * ring / (RINGS - 1)
        height = DEPTH * (ring / (RINGS - 1)) ** 2
        for segment in range(SEGMENTS):
            angle = math.tau * segment / SEGMENTS
            positions += [radius * math.cos(angle), height, radius * math.sin(angle)]
            here = 1 + ring * SEGMENTS + segment
            ahead = 1 + ring * SEGMENTS + (segment + 1) % SEGMENTS
            if ring == 0:
                indices += [0, ahead, here]
            else:
                indices += [here - SEGMENTS, ahead, here, here - SEGMENTS, ahead - SEGMENTS, ahead]
    return positions, indices


def releases() -> list[float]:
    """For each die of each throw: its position, rotation and spin."""
    draw = random.Random(1)
    values: list[float] = []
    for _ in range(THROWS):
        start = draw.uniform(0, math.tau)
        for die in range(6):
            angle = start + math.tau * die / 6
            rotation = [draw.gauss(0, 1) for _ in range(4)]
            values += [0.4 * math.cos(angle), 1.0, 0.4 * math.sin(angle)]
            values += [part / math.hypot(*rotation) for part in rotation]
            values += [draw.uniform(-10, 10) for _ in range(3)]
    return values


def write_scene(path: Path) -> None:
    """In the layout of throw_scene.h."""
    positions, indices = bowl()
    dice = releases()
    path.write_bytes(struct.pack(
        f"=4I5f{len(positions)}f{len(indices)}I{len(dice)}f",
        len(positions) // 3, len(indices) // 3, THROWS, TICKS_MAX,
        EDGE, MASS, FRICTION, RESTITUTION, GRAVITY, *positions, *indices, *dice))


def per_tick(result: dict[str, Any]) -> float:
    return float(result["seconds"] / result["ticks"])


def per_throw(result: dict[str, Any]) -> float:
    return float(result["seconds"] / result["throws"])


def roll(programs: Path, *options: str) -> tuple[float, str]:
    """The processor time of the room's own throws, and what they printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    output = subprocess.run(
        [programs / "moonroom-server", "roll", "--count", str(ROOM_THROWS), "--seed", "1",
         *options], check=True, text=True, stdout=subprocess.PIPE).stdout
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, output


def room_dice() -> Table:
    builds = {"Moonroom": BUILD / "bin", "The last release": released_programs()}
    ours, released = (roll(programs)[1] for programs in builds.values())
    if ours != released:
        raise SystemExit("the same seeds no longer give the same throws")
    ticks = sum(json.loads(line)["ticks"] for line in ours.splitlines())
    rounds = [{name: roll(programs, "--summary")[0] for name, programs in builds.items()}
              for _ in range(ROUNDS)]
    table = Table("Throw: the room's own dice in its own bowl",
                  ["Build", "µs a tick", "ms a throw"])
    for name in builds:
        seconds = min(times[name] for times in rounds)
        table.rows.append([name, f"{seconds / ticks * 1e6:.1f}",
                           f"{seconds / ROOM_THROWS * 1e3:.2f}"])
    return table


def run(scratch: Path) -> list[Table]:
    scene = scratch / "throw.scene"
    write_scene(scene)
    # The engines take turns, so that a slow spell of the machine falls on all of them.
    rounds = [{
        "Moonroom": native("bench_throw", scene),
        "`jolt-physics`": node("throw_jolt.js", scene),
        "Bullet": native("bench_throw_bullet", scene),
        "Rapier": node("throw_rapier.js", scene),
    } for _ in range(ROUNDS)]
    best = {name: min((results[name] for results in rounds), key=per_tick) for name in rounds[0]}
    best["cannon-es, on a height field"] = node("throw_cannon.js", scene, CANNON_THROWS)

    ours = best["Moonroom"]
    table = Table("Throw: six dice in a 992-triangle bowl",
                  ["Engine", "µs a tick", "Times ours", "ms a throw", "Times ours", "Came to rest",
                   "A die leans"])
    for name, result in best.items():
        table.rows.append([
            name, f"{per_tick(result) * 1e6:.1f}", f"{per_tick(result) / per_tick(ours):.1f}",
            f"{per_throw(result) * 1e3:.2f}", f"{per_throw(result) / per_throw(ours):.1f}",
            f"{result['rested'] / result['throws']:.0%}",
            f"{result['leaning'] / result['throws']:.0%}"])
    return [room_dice(), table]
