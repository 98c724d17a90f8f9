"""What `sim` takes to read a 16 MB script, beside the last release: time and peak memory."""

import os
import subprocess
from pathlib import Path

from harness import BUILD, Table, released_programs

SCRIPT_BYTES = 16_000_000
ENTRIES = ["{}", '{"run":true}', '{"tick":1000,"move":[0.5,-0.25],"jump":true}']


def measure(programs: Path, script: Path) -> list[str]:
    command = [str(programs / "moonroom-server"), "sim", str(script)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError("sim refused the script")
    return [f"{usage.ru_utime + usage.ru_stime:.2f}", f"{usage.ru_maxrss * 1024 / 1e6:.0f}"]


def run(scratch: Path) -> list[Table]:
    table = Table("Reading a 16 MB script", ["Each input", "Inputs", "CPU s", "Peak MB",
                                             "Last release, CPU s", "Last release, peak MB"])
    script = scratch / "script.json"
    for entry in ENTRIES:
        count = SCRIPT_BYTES // (len(entry) + 1)
        script.write_text('{"ticks":1,"players":[{"inputs":[' + (entry + ",") * count + "]}]}")
        table.rows.append([f"`{entry}`", f"{count:,}", *measure(BUILD / "bin", script),
                           *measure(released_programs(), script)])
    return [table]
