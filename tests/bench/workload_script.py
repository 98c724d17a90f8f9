"""What `sim` takes to read a 16 MB script: processor time and peak memory."""

import os
import subprocess
from pathlib import Path

from harness import BUILD, Table

SCRIPT_BYTES = 16_000_000
ENTRIES = ["{}", '{"run":true}', '{"tick":1000,"move":[0.5,-0.25],"jump":true}']


def run(scratch: Path) -> list[Table]:
    table = Table("Reading a 16 MB script", ["Each input", "Inputs", "CPU s", "Peak MB"])
    script = scratch / "script.json"
    for entry in ENTRIES:
        count = SCRIPT_BYTES // (len(entry) + 1)
        script.write_text('{"ticks":1,"players":[{"inputs":[' + (entry + ",") * count + "]}]}")
        command = [str(BUILD / "bin" / "moonroom-server"), "sim", str(script)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise RuntimeError("sim refused the script")
        table.rows.append([f"`{entry}`", f"{count:,}", f"{usage.ru_utime + usage.ru_stime:.2f}",
                           f"{usage.ru_maxrss * 1024 / 1e6:.0f}"])
    return [table]
