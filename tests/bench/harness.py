"""What the workloads share. Each workload_*.py has `def run(scratch: Path) -> list[Table]`."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
BUILD = Path(os.environ.get("MOONROOM_BUILD", SOURCE / "build")).resolve()
PUBLIC_LEVELS = SOURCE.parent / "shared" / "levels"


@dataclass
class Table:
    """Printed as Markdown. `curves` go on the scaling plot: (x title, y title, name, points)."""

    title: str
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)
    curves: list[tuple[str, str, str, list[tuple[float, float]]]] = field(default_factory=list)


def measure(*command: object, seconds: float | None = None) -> dict[str, Any]:
    """Runs a program whose last line is a JSON object. It fails if its own checks do."""
    output = subprocess.run([str(word) for word in command], check=True, text=True,
                            stdout=subprocess.PIPE, timeout=seconds).stdout
    result: dict[str, Any] = json.loads(output.splitlines()[-1])
    return result


def native(name: str, *arguments: object, seconds: float | None = None) -> dict[str, Any]:
    """Runs one of the bench_*.c or bench_*.cpp programs."""
    return measure(BUILD / "tests" / name, *arguments, seconds=seconds)


def node(script: str, *arguments: object, seconds: float | None = None) -> dict[str, Any]:
    """Runs a script of peers/ beside the npm peers, which are installed in the build folder."""
    peers = BUILD / "peers"
    shutil.copytree(HERE / "peers", peers, dirs_exist_ok=True)
    if not (peers / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=peers,
                       check=True)
    return measure("node", peers / script, *arguments, seconds=seconds)


def released_programs() -> Path:
    """The folder of the last release's programs, which are built once, optimised."""
    folder = BUILD / "released-optimised"
    if not (folder / "bin" / "moonroom-ctl").exists():
        subprocess.run([SOURCE / "tests" / "compat" / "build_released.sh", folder, "all",
                        "-DMOONROOM_TESTS=OFF", "-DMOONROOM_CLIENT=OFF"], check=True)
    return folder / "bin"
