"""Walks on meshes that are slow for every engine, beside our own step in the town."""

import subprocess
from pathlib import Path
from typing import Callable

from harness import Table, native, node
from workload_walk import TOWN_M, WALKERS, Result, best, write_scene

LEVELS = ["lawn", "scan", "fan", "slivers", "copies",
          "rough scan", "mosaic", "near copies", "cone", "round wall", "gravel"]
SLOW_WALKERS = 1  # a peer's step can take a tenth of a second here
SLOW_SECONDS = 10


def step_of(engine: Callable[[], Result]) -> str:
    try:
        result = engine()
    except subprocess.TimeoutExpired:
        return f"over {SLOW_SECONDS} s in all"
    except subprocess.CalledProcessError:
        return "failed"
    return f"{result['step_us']:,.0f}" + (", fell" if result["fell"] else "")


def ours_on(scene: Path) -> Result:
    result = best([native("bench_walk", scene) for _ in range(2)])
    if result["fell"] or result["metres"] < 20:
        raise SystemExit(f"the walkers did not walk: {result}")
    return result


def run(scratch: Path) -> list[Table]:
    town = ours_on(write_scene(scratch, WALKERS, "town", TOWN_M, 1))["step_us"]
    table = Table(f"Hard levels: µs a step, where one in the town takes {town:.2f}",
                  ["Level", "Triangles", "Bake, s", "Moonroom", "Times the town",
                   "With the exact mesh", "Bullet", "`jolt-physics` (WebAssembly)"])
    for name in LEVELS:
        ours = ours_on(write_scene(scratch, WALKERS, "hard", name))
        scene = write_scene(scratch, SLOW_WALKERS, "hard", name)
        table.rows.append([
            name, f"{ours['triangles']:,}", f"{ours['bake_s']:.1f}", f"{ours['step_us']:.2f}",
            f"{ours['step_us'] / town:.1f}",
            step_of(lambda: native("bench_walk", scene, "exact", seconds=SLOW_SECONDS)),
            step_of(lambda: native("bench_walk_bullet", scene, seconds=SLOW_SECONDS)),
            step_of(lambda: node("walk_jolt.js", scene, seconds=SLOW_SECONDS))])
    unlisted = native("bench_walk", write_scene(scratch, WALKERS, "cobbles"), "exact")["step_us"]
    return [table, Table("Cobbles kept exact, just light enough not to be a hot spot",
                         ["µs a step", "Times the town"],
                         [[f"{unlisted:.1f}", f"{unlisted / town:.0f}"]])]
