"""A room with walking bots over real ENet, beside a bare ENet host moving the same packets."""

import json
import os
import resource
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import BUILD, Table, native

SECONDS = int(os.environ.get("MOONROOM_BENCH_SECONDS", 10))
CLIENTS = (10, 64, 256, 1000)
TURNS = 3
HEADER_BYTES = 28 + 10  # IP and UDP, and ENet's own, which the bare host adds again


@dataclass
class Run:
    cores: float
    resident_mb: float
    ticks_per_s: float
    stopped: dict[str, Any]
    bots: dict[str, Any]
    bots_cores: float
    stolen: float


def cpu_seconds(pid: int) -> float:
    """Of the threads that are alive, which at a steady state is all of them."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def stolen_seconds() -> float:
    """How long a hypervisor has kept the room's core from running. It lengthens ticks."""
    core = f"cpu{min(os.sched_getaffinity(0))} "
    lines = Path("/proc/stat").read_text().splitlines()
    fields = next(line for line in lines if line.startswith(core)).split()
    return int(fields[8]) / os.sysconf("SC_CLK_TCK")


def peak_resident_mb(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextmanager
def running(scratch: Path, core: int, program: str,
            *arguments: object) -> Iterator["subprocess.Popen[str]"]:
    """Starts a program with all its threads on one core. Its log goes to `program`.log."""
    cores = sorted(os.sched_getaffinity(0))
    env = {name: value for name, value in os.environ.items() if not name.startswith("MOONROOM_")}
    env |= {f"XDG_{kind}_HOME": str(scratch / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    with (scratch / f"{program}.log").open("w") as log, subprocess.Popen(
            [BUILD / "bin" / program, *map(str, arguments)], env=env, text=True, stderr=log,
            stdout=subprocess.PIPE,
            preexec_fn=lambda: os.sched_setaffinity(0, {cores[core % len(cores)]})) as process:
        try:
            yield process
        finally:
            process.kill()


def last_line(process: "subprocess.Popen[str]", log: Path) -> dict[str, Any]:
    process.send_signal(signal.SIGINT)
    output, _ = process.communicate(timeout=60)
    if process.returncode != 0:
        raise RuntimeError(log.read_text())
    line: dict[str, Any] = json.loads(output.splitlines()[-1])
    return line


@contextmanager
def hosting(scratch: Path, players: int) -> Iterator[tuple["subprocess.Popen[str]", str]]:
    with running(scratch, 0, "moonroom-server", "host", "--bind", "127.0.0.1", "--port", 0,
                 "--max-players", players, "--json") as room:
        assert room.stdout
        yield room, json.loads(room.stdout.readline())["invite"]


def cores_used(*processes: "subprocess.Popen[str]", seconds: int = SECONDS) -> list[float]:
    start, before = time.monotonic(), [cpu_seconds(process.pid) for process in processes]
    time.sleep(seconds)
    return [(cpu_seconds(process.pid) - used) / (time.monotonic() - start)
            for process, used in zip(processes, before)]


def wait_for_bots(bots: "subprocess.Popen[str]", scratch: Path) -> None:
    while "in the room" not in (scratch / "moonroom-ctl.log").read_text() and bots.poll() is None:
        time.sleep(0.1)


def allow_many_sockets() -> None:
    _, descriptors = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors))


def run_room(scratch: Path, clients: int, transport: str = "enet") -> Run:
    bots_log = scratch / "moonroom-ctl.log"
    with hosting(scratch, clients) as (room, invite), running(
            scratch, 1, "moonroom-ctl", "bots", invite, "--count", clients, "--json",
            "--transport", transport) as bots:
        start, stolen_before = time.monotonic(), stolen_seconds()
        wait_for_bots(bots, scratch)
        cores, bots_cores = cores_used(room, bots)
        resident_mb = peak_resident_mb(room.pid)
        traffic = last_line(bots, bots_log)
        seconds = time.monotonic() - start
        stolen = (stolen_seconds() - stolen_before) / seconds
        stopped = last_line(room, scratch / "moonroom-server.log")
    return Run(cores, resident_mb, stopped["ticks"] / seconds, stopped, traffic, bots_cores, stolen)


def run_bare(clients: int, traffic: dict[str, Any]) -> tuple[float, bool]:
    """Inputs go as often as snapshots come, and each packet has the room's mean size.

    Returns its share of a core, and whether it and the room both moved all their packets."""
    rate = 30 if traffic["snapshots_per_s"] > 25 else 20
    sizes = [round(traffic[way] * 1000 / 8 / traffic["snapshots_per_s"]) - HEADER_BYTES
             for way in ("down_kbit_s", "up_kbit_s")]
    bare = native("bench_enet", clients, SECONDS, rate, *sizes)
    return bare["cores"], min(bare["inputs_arrived"], traffic["snapshots_per_s"] / rate) > 0.95


def take_turns(scratch: Path, clients: int) -> tuple[Run, float, str]:
    """A shared machine's speed drifts, so the two alternate. Returns the turn with the median
    ratio: the room, the bare host's share of a core, and the ratio with its range."""
    turns = []
    for _ in range(TURNS):
        room = run_room(scratch, clients)
        turns.append((room, *run_bare(clients, room.bots)))
    turns.sort(key=lambda turn: turn[0].cores / turn[1])
    ratios = [room.cores / bare for room, bare, _ in turns]
    room, bare, _ = turns[TURNS // 2]
    if not all(kept_up for _, _, kept_up in turns):
        return room, bare, "void: fell behind"
    return room, bare, f"{room.cores / bare:.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def empty_room(scratch: Path) -> Table:
    with hosting(scratch, 64) as (room, _):
        time.sleep(1)
        cores, = cores_used(room)
        row = [f"{cores:.2%}", f"{peak_resident_mb(room.pid):.1f}"]
    return Table("An empty room, recording", ["Share of a core", "Peak resident MB"], [row])


def run(scratch: Path) -> list[Table]:
    allow_many_sockets()
    cost = Table("A whole room, recording, with every client walking in the default level",
                 ["Clients", "Share of a core", "Bare ENet", "Times bare ENet", "Ticks a second",
                  "Median tick ms", "99th percentile ms", "Peak resident MB", "Bots' share",
                  "Stolen"])
    traffic = Table("Traffic of each client, IP and UDP headers included",
                    ["Clients", "Snapshots a second", "Down kbit/s", "Up kbit/s"])
    room_curve, bare_curve = [], []
    for clients in CLIENTS:
        room, bare, ratio = take_turns(scratch, clients)
        cost.rows.append([f"{clients:,}", f"{room.cores:.1%}", f"{bare:.1%}",
                          ratio, f"{room.ticks_per_s:.1f}",
                          *(f"{room.stopped[key]:.2f}" for key in ("tick_p50_ms", "tick_p99_ms")),
                          f"{room.resident_mb:.0f}", f"{room.bots_cores:.0%}",
                          f"{room.stolen:.0%}"])
        traffic.rows.append([f"{clients:,}", *(f"{room.bots[key]:.1f}" for key in
                                               ("snapshots_per_s", "down_kbit_s", "up_kbit_s"))])
        room_curve.append((float(clients), 100 * room.cores))
        bare_curve.append((float(clients), 100 * bare))
    cost.curves = [("clients", "percent of a core", "the whole room", room_curve),
                   ("clients", "percent of a core", "bare ENet", bare_curve)]
    return [cost, traffic, empty_room(scratch)]
