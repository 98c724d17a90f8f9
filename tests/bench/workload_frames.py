"""The window's frame rate in the courtyard, with software rendering under Xvfb."""

import os
import re
import subprocess
from pathlib import Path

from harness import BUILD, Table
from workload_room import hosting, running

CAMERAS = ("first", "third", "combat", "top")


def frame_rate(scratch: Path, invite: str, camera: str) -> str:
    env = os.environ | {f"XDG_{kind}_HOME": str(scratch / kind) for kind in ("CONFIG", "CACHE")}
    client = subprocess.run(
        ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24",
         str(BUILD / "bin" / "moonroom-client"), invite, "--size", "1280x720", "--camera", camera,
         "--screenshot", str(scratch / "frame.png"), "--after", "8"],
        env=env | {"LIBGL_ALWAYS_SOFTWARE": "1", "SDL_VIDEODRIVER": "x11"}, check=True, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    rates: list[str] = re.findall(r"drew (\S+) frames", client.stdout)
    return rates[0]


def run(scratch: Path) -> list[Table]:
    with hosting(scratch, 64) as (_, invite), running(scratch, 1, "moonroom-ctl", "bots", invite,
                                                      "--count", 8):
        rows = [[camera, frame_rate(scratch, invite, camera)] for camera in CAMERAS]
    return [Table("The window at 1280x720, drawn in software, among eight bots",
                  ["Camera", "Frames a second"], rows)]
