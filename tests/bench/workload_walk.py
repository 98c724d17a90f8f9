"""256 capsules wander a town: the same triangles and inputs for every engine."""

from pathlib import Path
from typing import Any, Callable

from harness import Table, native, node

WALKERS, TOWN_M, ROUNDS = 256, 200, 3
UNHINDERED_M = 40  # ten seconds at 4 m/s

Result = dict[str, Any]
Engines = dict[str, tuple[int, Callable[[], Result]]]


def write_scene(scratch: Path, walkers: int, *kind: object) -> Path:
    scene = scratch / "walk.scene"
    native("bench_walk_scene", scene, walkers, *kind)
    return scene


def best(results: list[Result]) -> Result:
    return {**min(results, key=lambda result: float(result["step_us"])),
            "build_ms": min(result["build_ms"] for result in results)}


def check_walked(result: Result) -> Result:
    """Speed counts only if the walkers really crossed the town and climbed its stairs."""
    if result["metres"] < 0.8 * UNHINDERED_M or result["climbed"] < result["walkers"] // 20 \
            or result["fell"]:
        raise SystemExit(f"the walkers did not walk: {result}")
    return result


def compare(scene: Path, peers: Engines) -> Table:
    """Each peer runs its given number of rounds. The engines take turns, so that a slow spell of
    the machine falls on all of them."""
    engines: Engines = {
        "Moonroom": (ROUNDS, lambda: check_walked(native("bench_walk", scene))), **peers}
    runs: dict[str, list[Result]] = {name: [] for name in engines}
    for done in range(ROUNDS):
        for name, (rounds, engine) in engines.items():
            if done < rounds:
                runs[name].append(engine())

    ours = best(runs["Moonroom"])
    table = Table(f"Walk: {WALKERS} characters on {ours['triangles']:,} triangles",
                  ["Engine", "µs a step", "Times ours", "Build, ms", "Times ours",
                   "Bytes a triangle", "Metres each", "Climbed 1 m", "Fell through"])
    for name, results in runs.items():
        result = best(results)
        table.rows.append([
            name, f"{result['step_us']:.2f}", f"{result['step_us'] / ours['step_us']:.1f}",
            f"{result['build_ms']:.0f}", f"{result['build_ms'] / ours['build_ms']:.1f}",
            f"{result['bytes']:.1f}" if "bytes" in result else "",
            f"{result['metres']:.1f}", str(result["climbed"]), str(result["fell"])])
    table.title += f", which we bake in {ours['bake_s']:.1f} s"
    return table


def run(scratch: Path) -> list[Table]:
    scene = write_scene(scratch, WALKERS, "town", TOWN_M, 1)
    town = compare(scene, {
        "`jolt-physics`": (ROUNDS, lambda: node("walk_jolt.js", scene)),
        "Bullet": (ROUNDS, lambda: native("bench_walk_bullet", scene)),
        "three.js": (1, lambda: node("walk_three.js", scene)),
        "Rapier": (1, lambda: node("walk_rapier.js", scene)),
    })
    write_scene(scratch, WALKERS, "town", TOWN_M, 3)
    return [town, compare(scene, {"Bullet": (2, lambda: native("bench_walk_bullet", scene))})]
