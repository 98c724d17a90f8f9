"""Level downloads: the real programs through a lossy relay, beside the last release; and, on the
fake network, what a download does to the snapshots on a slow line."""

import json
import random
import shutil
import struct
import subprocess
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import BUILD, Table, native, released_programs

SIDE = 2600  # of a texture of noise, which makes the level 20 MB
LOSSES = (0, 0.05, 0.1)
SLOW_LINES = ((60_000, 1000, 0), (360_000, 1000, 0), (360_000, 25, 0), (2_160_000, 25, 0),
              (360_000, 100, 0.05), (360_000, 25, 0.05))


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def bake_level(scratch: Path, programs: Path) -> Path:
    noise = random.Random(1)
    rows = b"".join(b"\0" + noise.randbytes(3 * SIDE) for _ in range(SIDE))
    header = struct.pack(">IIBBBBB", SIDE, SIDE, 8, 2, 0, 0, 0)
    (scratch / "noise.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header)
        + png_chunk(b"IDAT", zlib.compress(rows, 0)) + png_chunk(b"IEND", b""))
    (scratch / "floor.mtl").write_text("newmtl noise\nmap_Kd noise.png\n")
    (scratch / "floor.obj").write_text("mtllib floor.mtl\nusemtl noise\nvt 0 0\nv -9 0 -9\n"
                                       "v -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1/1 2/1 3/1 4/1\n")
    subprocess.run([programs / "moonroom-import", "bake", "floor.obj", "-o", "floor.mrl"],
                   cwd=scratch, check=True, capture_output=True)
    return scratch / "floor.mrl"


@contextmanager
def running(scratch: Path, *command: object) -> Iterator["subprocess.Popen[str]"]:
    env = {f"XDG_{kind}_HOME": str(scratch / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    with subprocess.Popen([str(word) for word in command], env=env, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def lossy_room(scratch: Path, programs: Path, level: Path, loss: float) -> Iterator[str]:
    """Yields the room's invite by way of the relay, with nothing in the client's cache."""
    shutil.rmtree(scratch / "CACHE", ignore_errors=True)
    with running(scratch, programs / "moonroom-server", "host", "--bind", "127.0.0.1", "--port", 0,
                 "--no-record", "--json", "--level", level) as room:
        assert room.stdout
        listening = json.loads(room.stdout.readline())
        with running(scratch, BUILD / "tests" / "relay", "--to", listening["port"], "--delay", 50,
                     "--loss", loss) as relay:
            assert relay.stdout
            port = json.loads(relay.stdout.readline())["port"]
            yield listening["invite"].replace(f":{listening['port']}#", f":{port}#")


def join(scratch: Path, programs: Path, invite: str, kill_after: float | None = None) -> float:
    """The seconds until a bot is in the room and has left again."""
    began = time.monotonic()
    with running(scratch, programs / "moonroom-ctl", "bots", invite, "--seconds", 0.01) as bot:
        if kill_after:
            time.sleep(kill_after)
        elif bot.wait() != 0:
            raise RuntimeError("the bot did not get in")
    return time.monotonic() - began


def real_downloads(scratch: Path) -> Table:
    versions = {"Today": BUILD / "bin", "7565ad3": released_programs()}
    level = bake_level(scratch, versions["7565ad3"])
    megabytes = level.stat().st_size / 1e6
    table = Table(f"Downloading a {megabytes:.0f} MB level over ENet, at a round trip of 100 ms",
                  ["Loss each way", *(f"{name}, MB/s" for name in versions)])
    for loss in LOSSES:
        row = [f"{loss:.0%}"]
        for programs in versions.values():
            with lossy_room(scratch, programs, level, loss) as invite:
                cold, cached = join(scratch, programs, invite), join(scratch, programs, invite)
            row.append(f"{megabytes / (cold - cached):.2f}")
        table.rows.append(row)
    row = ["0%, killed after 4 s: MB kept"]
    for programs in versions.values():
        with lossy_room(scratch, programs, level, 0) as invite:
            join(scratch, programs, invite, kill_after=4)
        kept = sum(path.stat().st_size for path in (scratch / "CACHE").rglob("*") if path.is_file())
        row.append(f"{kept / 1e6:.1f}")
    table.rows.append(row)
    return table


def slow_lines() -> Table:
    table = Table("Snapshots during a download, on a fake line with a round trip of 40 ms",
                  ["Line, kB/s", "Its queue, ms", "Its loss", "Download, kB/s",
                   "Snapshots later by, ms", "Snapshots lost"])
    for rate, queue_ms, loss in SLOW_LINES:
        got = native("bench_download", 40, loss, rate, queue_ms, 15 * rate)
        table.rows.append([f"{rate // 1000:,}", f"{queue_ms:,}", f"{loss:.0%}",
                           f"{got['mb_s'] * 1000:,.0f}", f"{got['late_ms']:.0f}",
                           f"{got['snapshot_loss']:.1%}"])
    return table


def run(scratch: Path) -> list[Table]:
    return [real_downloads(scratch), slow_lines()]
