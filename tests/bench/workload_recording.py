"""The size of recordings, and what writing, verifying and seeking in them costs."""

from pathlib import Path

from harness import Table, native

# A title; the players, how many of them play dice, their gait; the level; the seconds recorded.
ROOMS = [
    ("empty", 0, 0, "bot", "courtyard", 3600),
    ("10 in a game, mouse", 10, 10, "mouse", "courtyard", 600),
    ("64 bots", 64, 10, "bot", "courtyard", 600),
    ("64, mouse", 64, 10, "mouse", "courtyard", 3600),
    ("1,000 on a wide floor, mouse", 1000, 10, "mouse", "floor", 30),
    # A banquet has tables, and how many sit at each.
    ("30 tables of 10, seated", 30, 10, "still", "banquet", 120),
    ("100 tables of 10, seated", 100, 10, "still", "banquet", 30),
]


def run(scratch: Path) -> list[Table]:
    table = Table("Recording", ["Room", "Recorded, s", "Throws", "MB an hour", "Step, µs",
                                "Recorder, µs a tick", "At worst, µs", "Verify, × real time",
                                "Open, ms", "Worst seek, ms"])
    for title, *arguments, seconds in ROOMS:
        path = scratch / "room.mrec"
        result = native("bench_recording", path, *arguments, seconds)
        hourly_mb = (path.stat().st_size - result["level_bytes"]) * 3600 / seconds / 1e6
        path.unlink()
        table.rows.append([title, str(seconds), str(result["throws"]), f"{hourly_mb:.2f}",
                           *(f"{result[key]:.1f}" for key in (
                               "step_us", "record_us", "record_worst_us", "verify_times",
                               "open_ms", "seek_worst_ms"))])
    return [table]
