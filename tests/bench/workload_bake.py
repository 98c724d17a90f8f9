"""Bakes terrain of one and ten million triangles: processor time, peak memory and size."""

import os
import subprocess
from pathlib import Path

from harness import BUILD, Table, native

CASES = [("glb", 1_000_000), ("obj", 1_000_000), ("glb", 10_000_000)]


def bake(model: Path, level: Path, triangles: int) -> tuple[float, float]:
    """Returns the seconds of processor time and the peak megabytes."""
    command = [str(BUILD / "bin" / "moonroom-import"), "bake", str(model), "-o", str(level)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        log = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0 or f"{triangles} triangles" not in log or "no floor" in log:
        raise RuntimeError(f"the bake went wrong: {log}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def run(scratch: Path) -> list[Table]:
    table = Table("Baking terrain, with the search for spawns",
                  ["Model", "Triangles", "Model MB", "CPU s", "Peak MB", "Level MB"])
    for kind, wanted in CASES:
        model, level = scratch / f"terrain.{kind}", scratch / "terrain.mrl"
        triangles = native("bench_bake_model", wanted, kind, model)["triangles"]
        seconds, megabytes = bake(model, level, triangles)
        table.rows.append([kind.upper(), f"{triangles:,}", f"{model.stat().st_size / 1e6:.0f}",
                           f"{seconds:.2f}", f"{megabytes:.0f}",
                           f"{level.stat().st_size / 1e6:.1f}"])
    return [table]
