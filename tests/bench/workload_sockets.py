"""Bots on WebSockets beside bots on ENet, and what a browser that has stalled costs a room."""

import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import Table
from workload_room import (TURNS, allow_many_sockets, cores_used, hosting, last_line,
                           peak_resident_mb, run_room, running, wait_for_bots)

CLIENTS = 300
NEIGHBOURS = 100
STALL_S = 6  # a room drops a silent client after 8


def compare_transports(scratch: Path) -> Table:
    turns = sorted(((run_room(scratch, CLIENTS, "enet"), run_room(scratch, CLIENTS, "websocket"))
                    for _ in range(TURNS)), key=lambda turn: turn[1].cores / turn[0].cores)
    ratios = [web.cores / enet.cores for enet, web in turns]
    spread = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    rows = [[name, f"{room.cores:.1%}", ratio, f"{room.bots['snapshots_per_s']:.1f}",
             f"{room.bots['down_kbit_s']:.0f}", f"{room.resident_mb:.0f}"]
            for name, ratio, room in zip(("ENet", "WebSocket"), ("1", spread), turns[TURNS // 2])]
    return Table(f"A room of {CLIENTS} walking bots",
                 ["Transport", "Share of a core", "Times ENet", "Snapshots a second",
                  "Down kbit/s", "Peak resident MB"], rows)


@contextmanager
def socket_bots(folder: Path, invite: str, count: int) -> Iterator["subprocess.Popen[str]"]:
    folder.mkdir(exist_ok=True)
    with running(folder, 1, "moonroom-ctl", "bots", invite, "--count", count, "--json", "--name",
                 folder.name, "--transport", "websocket") as bots:
        wait_for_bots(bots, folder)
        yield bots


def beside_a_browser(scratch: Path, stalls: bool) -> list[str]:
    """A stopped process reads nothing and says nothing, as in a locked phone."""
    with hosting(scratch, NEIGHBOURS + 1) as (room, invite), socket_bots(
            scratch / "phone", invite, 1) as phone, socket_bots(
            scratch / "others", invite, NEIGHBOURS) as others:
        time.sleep(2)
        before_mb = peak_resident_mb(room.pid)
        if stalls:
            phone.send_signal(signal.SIGSTOP)
        cores, = cores_used(room, seconds=STALL_S)
        grown_mb = peak_resident_mb(room.pid) - before_mb
        traffic = last_line(others, scratch / "others/moonroom-ctl.log")
        stopped = last_line(room, scratch / "moonroom-server.log")
    return ["Stalled" if stalls else "Reading", f"{cores:.1%}", f"{stopped['tick_p99_ms']:.2f}",
            f"{traffic['snapshots_per_s']:.1f}", f"{grown_mb:.2f}"]


def run(scratch: Path) -> list[Table]:
    allow_many_sockets()
    stall = Table(f"One browser beside {NEIGHBOURS} others, for {STALL_S} s",
                  ["It is", "Share of a core", "99th percentile tick ms",
                   "Others' snapshots a second", "Growth MB"],
                  [beside_a_browser(scratch, stalls) for stalls in (False, True)])
    return [compare_transports(scratch), stall]
