"""soak.py MINUTES: 200 bots at six tables, some on WebSockets, some through a lossy relay and some
coming and going, with level uploads throughout, and kill -9 and --auto-resume half way."""

import itertools
import json
import os
import random
import statistics
import sys
import time
import unittest
from pathlib import Path

from ctl_case import CtlCase, floor_obj
from harness import json_lines

MINUTES = float(sys.argv.pop(1)) if len(sys.argv) > 1 else 30
SAMPLES = 60  # in each half
TABLES = 6
ON_SOCKETS = ("--transport", "websocket")


def footprint(process):
    """Resident megabytes and open descriptors."""
    pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6, len(os.listdir(f"/proc/{process.pid}/fd"))


class Soak(CtlCase):
    def replace_visitors(self, room):
        for group, bots in enumerate(self.visitors):
            if bots and bots.poll() is None:
                continue
            if bots:
                self.assertEqual(bots.returncode, 0, bots.log.read_text())
                self.visits += 20
            self.visitors[group] = self.start_program(
                "ctl", "bots", room.invite, "--count", 20, "--name", f"guest{group}-",
                "--seconds", self.random.randint(10, 40), *[["--play"], [], ON_SOCKETS][group])

    def run_half(self, room):
        samples = []
        start = time.monotonic()
        for number in range(1, SAMPLES + 1):
            while time.monotonic() < start + MINUTES * 30 * number / SAMPLES:
                self.replace_visitors(room)
                time.sleep(0.5)
            samples.append(footprint(room.process))
            if number % 5 == 2:
                self.ctl("upload", room.invite, next(self.levels))
                self.uploads += 1
        return samples

    def check_flat(self, half, samples):
        """The first third is for warming up."""
        third = SAMPLES // 3
        (memory, descriptors), (later_memory, later_descriptors) = (
            map(statistics.median, zip(*samples[start:start + third]))
            for start in (third, 2 * third))
        print(f"{half}: {memory:.1f} MB, then {later_memory:.1f} MB; "
              f"{descriptors:.0f} descriptors, then {later_descriptors:.0f}", flush=True)
        self.assertLess(later_memory, memory * 1.1)
        self.assertLessEqual(later_descriptors, descriptors)

    def verify(self, recording):
        output = self.run_program("server", "replay", recording, "--json", timeout=1800).stdout
        verdict = json_lines(output)[-1]
        results = self.run_program("server", "replay", recording, "--results", "json", timeout=1800)
        print(f"{Path(recording).name}: {(self.folder / recording).stat().st_size / 1e6:.1f} MB, "
              f"{results.stdout.count('outcome')} throws, {json.dumps(verdict)}", flush=True)
        self.assertTrue(verdict["verified"])
        throws = json.loads(results.stdout)["throws"]
        self.assertEqual(len({throw["table"] for throw in throws}), TABLES)
        self.assertTrue(any(throw["witnesses"] for throw in throws))
        return verdict, throws

    def test_soak(self):
        self.random, self.visitors = random.Random(1), [None] * 3
        self.visits = self.uploads = 0
        self.levels = itertools.cycle([self.write(f"{n}.obj", floor_obj(40 + n, 100 * 4 ** n))
                                       for n in range(3)])
        config = self.write("room.json", {"max_players": 300, "tables": TABLES,
                                          "game": {"turn_seconds": 5}})
        flags = ("--config", config, "--auto-resume")
        first = room = self.host(*flags)
        _, lossy = self.relay(room, "--delay", 60, "--jitter", 30, "--loss", 0.05)
        residents = [self.start_bots(room.invite, 40, "--name", "walker"),
                     self.start_bots(room.invite, 12, "--name", "near", "--play"),
                     self.start_bots(room.invite, 24, "--name", "browser", *ON_SOCKETS),
                     self.start_bots(room.invite, 24, "--name", "phone", "--play", *ON_SOCKETS),
                     self.start_bots(lossy, 28, "--name", "stroller"),
                     self.start_bots(lossy, 12, "--name", "far", "--play")]

        before = self.run_half(room)
        room.process.kill()
        room.process.wait()
        room = self.host(*flags, port=room.port)
        # A visitor's time may run out while the room is down.
        for bots in filter(None, self.visitors):
            bots.wait(timeout=120)
        self.visitors = [None] * 3
        after = self.run_half(room)

        for bots in residents:
            print(json.dumps(self.stop_bots(bots)), flush=True)
        stopped = room.stop()
        print(f"{self.visits} visits, {self.uploads} uploads, {json.dumps(stopped)}", flush=True)
        self.check_flat("before the crash", before)
        self.check_flat("after it", after)
        cut, early_throws = self.verify(first.listening["recording"])
        whole, throws = self.verify(room.listening["recording"])
        self.assertFalse(cut["complete"])
        self.assertEqual((whole["hash"], whole["digest"]), (stopped["hash"], stopped["digest"]))
        self.assertEqual(*([(throw["player"], throw["faces"]) for throw in some[:len(early_throws)]]
                           for some in (early_throws, throws)))


if __name__ == "__main__":
    unittest.main()
