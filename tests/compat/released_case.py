"""Runs the programs of the last release beside today's."""

import json
import os
import re
import sys
import unittest
from pathlib import Path

from harness import BUILD, Case, Room, json_lines

RELEASED = Path(os.environ.get("MOONROOM_RELEASED", BUILD / "released")) / "bin"
SKIPPED = 77


def old(name):
    return str(RELEASED / f"moonroom-{name}")


def new(name):
    return str(BUILD / "bin" / f"moonroom-{name}")


def terrace_obj():
    """A floor with two steps on it."""
    lines = []
    for i, (half, top) in enumerate(((12, 0), (3, 0.2), (2, 0.4))):
        lines += [f"v {x * half + 6 * bool(i)} {y} {z * half}" for y in (-1, top)
                  for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1))]
        faces = [(5, 6, 7, 8), (1, 2, 6, 5), (2, 3, 7, 6), (3, 4, 8, 7), (4, 1, 5, 8)]
        lines += ["f " + " ".join(str(8 * i + corner) for corner in face) for face in faces]
    return "\n".join(lines) + "\n"


class ReleasedCase(Case):
    def host_with(self, server, *arguments, port=0, env=None):
        return Room(self.start_program(server, "host", "--bind", "127.0.0.1", "--port", port,
                                       "--json", *arguments, env=env))

    def lines(self, program, *arguments, **options):
        return json_lines(self.run_program(program, *arguments, **options).stdout)

    def flags(self, program, *command):
        text = self.run_program(program, *command, "--help").stdout
        return set(re.findall(r"^  (-[-a-z]+)", text, re.MULTILINE))

    def status_with(self, ctl, room):
        return self.lines(ctl, "status", room.invite, "--json")[-1]

    def start_bots_with(self, ctl, room, *arguments):
        bots = self.start_program(ctl, "bots", room.invite, "--json", *arguments)
        self.wait_for(lambda: "in the room" in bots.log.read_text() or bots.poll(), "the bots")
        self.assertIsNone(bots.poll(), bots.log.read_text())
        return bots

    def assert_extends(self, today, released, values=True, path="the answer"):
        """Every field of `released` is in `today`, with the same value or at least its type."""
        if isinstance(released, dict):
            for key, value in released.items():
                self.assertIn(key, today, path)
                self.assert_extends(today[key], value, values, f"{path}.{key}")
        elif isinstance(released, list):
            if values:
                self.assertEqual(len(today), len(released), path)
            for i, (ours, theirs) in enumerate(zip(today, released)):
                self.assert_extends(ours, theirs, values, f"{path}[{i}]")
        elif values:
            self.assertEqual(today, released, path)
        elif None not in (today, released):
            self.assertEqual(isinstance(today, str), isinstance(released, str), path)

    def record_game(self, server, name="game.mrec"):
        """Two players take their turns. Returns the recording, and sim's last line."""
        def inputs(first):
            return [{"tick": 1, "sit": True}, *first,
                    *({"tick": tick, "throw": 0.4} for tick in range(20, 1500, 20))]
        script = self.write("game.json", json.dumps({
            "ticks": 1500, "every": 1500, "seed": 5, "table": True,
            "players": [{"name": "阿明", "inputs": inputs([{"tick": 5, "start": True}])},
                        {"name": "Mei, \"Li\"", "inputs": inputs([])}]}))
        return self.folder / name, self.lines(server, "sim", script, "--record", name)[-1]


def main():
    if not Path(old("server")).exists():
        print(f"The release is not built in {RELEASED}")
        sys.exit(SKIPPED)
    unittest.main()
