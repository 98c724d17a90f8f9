"""Bakes terrain of one and ten million triangles: what fitting and the collision mesh each add."""

import os
import subprocess
from pathlib import Path

from harness import BUILD, Table, native

CASES = [("glb", 1_000_000), ("obj", 1_000_000), ("glb", 10_000_000)]
BARE = ["--no-floor", "--collision", "exact"]
FITTED = ["--scale", "auto", "--collision", "exact"]
WHOLE = ["--scale", "auto"]


def bake(model: Path, level: Path, triangles: int, options: list[str]) -> tuple[float, float]:
    """Returns the seconds of processor time and the peak megabytes."""
    command = [str(BUILD / "bin" / "moonroom-import"), "bake", str(model), "-o", str(level)]
    with subprocess.Popen(command + options, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        log = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0 or f"{triangles} triangles" not in log or "no floor" in log:
        raise RuntimeError(f"the bake went wrong: {log}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def run(scratch: Path) -> list[Table]:
    table = Table("Baking terrain; a bare bake only reads and writes",
                  ["Model", "Triangles", "Bare s", "Fitting and placing s", "Collision mesh s",
                   "Whole s", "Bare MB", "Fitted MB", "Whole MB", "Level MB"])
    for kind, wanted in CASES:
        model, level = scratch / f"terrain.{kind}", scratch / "terrain.mrl"
        triangles = native("bench_bake_model", wanted, kind, model)["triangles"]
        stages = native("bench_bake_stages", model)
        bare_s, fit_s = stages["read_s"] + stages["write_s"], stages["fit_s"] + stages["place_s"]
        _, bare_mb = bake(model, level, triangles, BARE)
        _, fitted_mb = bake(model, level, triangles, FITTED)
        whole_s, whole_mb = bake(model, level, triangles, WHOLE)
        table.rows.append([kind.upper(), f"{triangles:,}", f"{bare_s:.2f}",
                           f"{fit_s:.2f} ({fit_s / bare_s:.0%})", f"{stages['collision_s']:.2f}",
                           f"{whole_s:.2f}", f"{bare_mb:.0f}", f"{fitted_mb:.0f}",
                           f"{whole_mb:.0f}", f"{level.stat().st_size / 1e6:.1f}"])
    return [table]
