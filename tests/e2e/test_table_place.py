"""Levels as designers bring them get a bowl that can be walked to, and in which throws score."""

import json
import math
import unittest

from harness import PUBLIC_LEVELS, Case, json_lines
from models import bowl, box, floor, obj


def mark(name, x, z):
    cube = box((x - 0.1, 0, z - 0.1), (x + 0.1, 0.2, z + 0.1))
    return f"o A_{name}_noimport\n" + obj(cube)


def room(half_x, half_z):
    return obj(box((-half_x, 0, -half_z), (half_x, 3, half_z)))


THROW = {"inputs": [{"tick": 5, "throw": 0.5}]}
SCORED = r"Player \d+ threw \d{6}"


class Table(Case):
    def sim(self, level, players, ticks=400, **more):
        path = self.write("level.obj", level) if isinstance(level, str) else level
        self.write("a.json", {"level": str(path), "table": True, "ticks": ticks, "every": ticks,
                              "players": players, **more})
        result = self.run_program("server", "sim", "a.json")
        return [player["pos"] for player in json_lines(result.stdout)[-1]["players"]], result.stderr

    def test_a_small_room_has_it_by_a_wall_and_keeps_everyone_in(self):
        for half in (2, 2.5, 3):
            places, log = self.sim(room(half, half) + obj(floor(30)) + mark("spawn", 0, 0),
                                   [THROW] + [{}] * 5)
            self.assertRegex(log, SCORED)
            self.assertLess(max(max(abs(x), abs(z)) for x, _, z in places), half)

    def test_a_small_room_that_stands_alone_has_it_too(self):
        for half_x, half_z in ((2, 2), (1.5, 2)):
            self.assertRegex(self.sim(room(half_x, half_z), [THROW])[1], SCORED)

    def test_a_hillside_has_it_too(self):
        hill = [[(x, x / 4, z) for x, _, z in floor(30)[0]]]
        self.assertRegex(self.sim(obj(hill), [THROW])[1], SCORED)

    def test_it_does_not_block_a_corridor(self):
        walkers = [{"inputs": [{"move": [way, 0]}]} for way in (1, -1)]
        places, _ = self.sim(room(40, 1.2) + mark("spawn", 0, 0), walkers)
        self.assertGreater(min(abs(x) for x, _, _ in places), 20)

    def test_it_disturbs_nobody_on_a_low_storey(self):
        for side in (1, -1):
            deck = floor(10, y=2.5, x=9 * side)
            probes = [{"spawn": [side * x, 2.5, z]} for x in range(5) for z in range(-4, 5)]
            places, log = self.sim(obj(floor(30) + deck) + mark("spawn", 0, 0), [THROW] + probes)
            self.assertRegex(log, SCORED)
            for probe, place in zip(probes, places[1:]):
                self.assertLess(math.dist(probe["spawn"], place), 0.02)

    def test_nobody_starts_shut_inside_it(self):
        level = obj(floor(30)) + mark("dicetable", 0, 0)
        places, log = self.sim(level, [THROW] + [{}] * 6)
        self.assertRegex(log, SCORED)
        self.assertGreater(min(math.hypot(x, z) for x, _, z in places), 1.3)

    def test_a_marked_bowl_takes_its_place(self):
        level = obj(floor(30)) + "o A_dicebowl\n" + obj(bowl(9, 0.7, 0, 0.4)) + mark("spawn", 7, 0)
        self.assertRegex(self.sim(level, [THROW], table=False)[1], SCORED)

    @unittest.skipUnless(PUBLIC_LEVELS.exists(), "the public models are not beside the project")
    def test_every_real_level_has_it_within_reach_of_the_spawn(self):
        for name, expected in json.loads((PUBLIC_LEVELS / "expected.json").read_text()).items():
            if "spawn" in expected:
                with self.subTest(name):
                    _, log = self.sim(PUBLIC_LEVELS / name, [THROW], scale=expected.get("scale", 1))
                    self.assertRegex(log, SCORED)


if __name__ == "__main__":
    unittest.main()
