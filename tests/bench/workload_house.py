"""A full house: a banquet, a hundred tables that never pause, and as many clients as may join."""

import json
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from harness import Table
from workload_room import (allow_many_sockets, cores_used, last_line, peak_resident_mb, running,
                           stolen_seconds, wait_for_bots)

SETTLING_S = 8  # bots wait up to five for their table to fill


@dataclass
class House:
    name: str
    clients: int
    tables: int
    plays: bool
    pace: bool = True


HOUSES = (House("A banquet", 300, 30, plays=True),
          House("Throwing with no pause", 1000, 100, plays=True, pace=False),
          House("Walking", 2048, 1, plays=False))


def ticks_and_throws(port: int) -> tuple[float, float]:
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics", timeout=30) as page:
        samples = [line.split() for line in page.read().decode().splitlines()]
    ticks, throws = (sum(float(words[1]) for words in samples if words[0].startswith(name))
                     for name in ("moonroom_tick_seconds_count", "moonroom_throws_total"))
    return ticks, throws


def measure_house(scratch: Path, house: House) -> list[str]:
    config = scratch / "house.json"
    config.write_text(json.dumps({"tables": house.tables, "pace": house.pace}))
    with running(scratch, 0, "moonroom-server", "host", "--bind", "127.0.0.1", "--port", 0,
                 "--http-port", 0, "--max-players", house.clients, "--config", config,
                 "--json") as room:
        assert room.stdout
        listening = json.loads(room.stdout.readline())
        with running(scratch, 1, "moonroom-ctl", "bots", listening["invite"], "--count",
                     house.clients, "--json", *["--play"] * house.plays) as bots:
            wait_for_bots(bots, scratch)
            time.sleep(SETTLING_S)
            start, stolen_before = time.monotonic(), stolen_seconds()
            before = ticks_and_throws(listening["http_port"])
            cores, bots_cores = cores_used(room, bots)
            after = ticks_and_throws(listening["http_port"])
            seconds, stolen = time.monotonic() - start, stolen_seconds() - stolen_before
            resident_mb = peak_resident_mb(room.pid)
            traffic = last_line(bots, scratch / "moonroom-ctl.log")
        stopped = last_line(room, scratch / "moonroom-server.log")
    ticks, throws = (end - begin for begin, end in zip(before, after))
    if house.plays and throws < house.tables:
        raise RuntimeError(f"{house.name}: only {throws:.0f} throws at {house.tables} tables")
    return [house.name, f"{house.clients:,}", str(house.tables), f"{cores:.1%}",
            f"{ticks / seconds:.1f}", f"{stopped['tick_p99_ms']:.1f}", f"{throws / seconds:.1f}",
            f"{traffic['snapshots_per_s']:.1f}", f"{traffic['down_kbit_s']:.0f}",
            f"{resident_mb:.0f}", f"{bots_cores:.0%}", f"{stolen / seconds:.0%}"]


def run(scratch: Path) -> list[Table]:
    allow_many_sockets()
    return [Table("A full house, recording, with every client walking",
                  ["Room", "Clients", "Tables", "Share of a core", "Ticks a second",
                   "99th percentile ms", "Throws a second", "Snapshots a second", "Down kbit/s",
                   "Peak resident MB", "Bots' share", "Stolen"],
                  [measure_house(scratch, house) for house in HOUSES])]
