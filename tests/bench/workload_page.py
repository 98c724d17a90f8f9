"""A first visit in Chromium, on a 10 Mbit/s link with the processor slowed four times."""

from pathlib import Path
from statistics import median

from harness import SOURCE, Table, measure

VISITS = 5


def row(name: str, graphics: str) -> list[str]:
    visits = [measure("node", SOURCE / "tests" / "web" / "bench_page.js", graphics)
              for _ in range(VISITS)]
    files, socket, form_s, seat_s = (median(visit[key] for visit in visits)
                                     for key in ("file_bytes", "socket_bytes", "form_s", "seat_s"))
    return [name, f"{files / 1000:.0f}", f"{socket / 1000:.0f}", f"{form_s:.2f}", f"{seat_s:.2f}"]


def run(scratch: Path) -> list[Table]:
    return [Table(f"From the link to a seat: medians of {VISITS} first visits",
                  ["View", "Files, kB", "Socket with the level, kB", "To the form, s",
                   "To the seat, s"],
                  [row("3D, drawn in software", "auto"), row("Flat", "flat")])]
