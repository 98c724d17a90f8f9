"""A first visit in Chromium, on a 10 Mbit/s link with the processor slowed four times."""

from pathlib import Path
from statistics import median

from harness import SOURCE, Table, measure

VISITS = 5


def row(name: str, graphics: str) -> list[str]:
    visits = [measure("node", SOURCE / "tests" / "web" / "bench_page.js", graphics)
              for _ in range(VISITS)]
    middle = {key: median(visit[key] for visit in visits) for key in visits[0]}
    return [name, *(f"{middle[key] / 1000:.0f}" for key in ("file_bytes", "socket_bytes")),
            *(f"{middle[key]:.2f}" for key in ("form_s", "seat_s", "level_s"))]


def run(scratch: Path) -> list[Table]:
    return [Table(f"From the link to a seat: medians of {VISITS} first visits",
                  ["View", "Files, kB", "Socket with the level, kB", "To the form, s",
                   "To the seat, s", "To the level, s"],
                  [row("3D, drawn in software", "auto"), row("Flat", "flat")])]
