"""How the cost of a character's step grows with triangles and players, and on public levels."""

import subprocess
from pathlib import Path

from harness import BUILD, PUBLIC_LEVELS, Table, native
from workload_walk import ROUNDS, TOWN_M, WALKERS, Result, best, check_walked, write_scene

TOWNS = [(56, 1), (TOWN_M, 1), (TOWN_M, 3), (TOWN_M, 10)]  # width, and cuts along each edge
PLAYERS = [10, 30, 100, 300, 1000]
LEVELS = ["collision-world/collision-world.glb", "recast-dungeon/dungeon.obj",
          "recast-nav-test/nav_test.obj", "truck-town/town_model.gltf"]


def ours(scene: Path, *crowd: str) -> Result:
    return best([native("bench_walk", scene, *crowd) for _ in range(ROUNDS)])


def by_triangles(scratch: Path) -> Table:
    results = [check_walked(ours(write_scene(scratch, WALKERS, "town", *town))) for town in TOWNS]
    return Table(
        "Scaling: triangles", ["Triangles", "µs a step", "Build, ms", "Bytes a triangle"],
        [[f"{result['triangles']:,}", f"{result['step_us']:.2f}", f"{result['build_ms']:.0f}",
          f"{result['bytes']:.1f}"] for result in results],
        [("triangles", "µs a step", "the town",
          [(result["triangles"], result["step_us"]) for result in results])])


def by_players(scratch: Path) -> Table:
    spread = [ours(write_scene(scratch, count, "town", TOWN_M, 1), "spread") for count in PLAYERS]
    packed = [ours(write_scene(scratch, count, "plaza"), "packed") for count in PLAYERS]
    table = Table("Scaling: players who collide",
                  ["Players", "Spread out, µs a step", "µs a tick",
                   "Pressing to the bowl, µs a step", "µs a tick"])
    for count, *results in zip(PLAYERS, spread, packed):
        table.rows.append([str(count)])
        for result in results:
            table.rows[-1] += [f"{result['step_us']:.2f}", f"{result['step_us'] * count:.0f}"]
    for name, results in (("spread out", spread), ("packed round the bowl", packed)):
        points = [(result["walkers"], result["step_us"] * result["walkers"]) for result in results]
        table.curves.append(("players", "µs a tick", name, points))
    return table


def on_levels(scratch: Path) -> Table:
    table = Table("Walk: public levels", ["Level", "Triangles", "µs a step", "Metres each",
                                          "Bullet, µs a step", "Times ours"])
    for path in (PUBLIC_LEVELS / "real" / name for name in LEVELS):
        if path.exists():
            baked = scratch / "level.mrl"
            subprocess.run([BUILD / "bin" / "moonroom-import", "bake", path, "-o", baked],
                           check=True, stdout=subprocess.DEVNULL)
            scene = write_scene(scratch, WALKERS, "level", baked)
            result, bullet = ours(scene), native("bench_walk_bullet", scene)
            table.rows.append([
                path.parent.name, f"{result['triangles']:,}", f"{result['step_us']:.2f}",
                f"{result['metres']:.1f}", f"{bullet['step_us']:.1f}",
                f"{bullet['step_us'] / result['step_us']:.0f}"])
    return table


def run(scratch: Path) -> list[Table]:
    tables = [by_triangles(scratch), by_players(scratch), on_levels(scratch)]
    return [table for table in tables if table.rows]
