"""Crowds and dice move exactly as they did in the last release, at every SIMD width."""

import json
import math
import random

from released_case import ReleasedCase, main, new, old

WIDTHS = ("scalar", "sse2", "")


def grid_obj(rows):
    """Joins rows of points into a surface."""
    width = len(rows[0])
    lines = [f"v {x:.5f} {y:.5f} {z:.5f}" for row in rows for x, y, z in row]
    for first in (row * width + column + 1 for row in range(len(rows) - 1)
                  for column in range(width - 1)):
        lines.append(f"f {first} {first + 1} {first + width + 1} {first + width}")
    return "\n".join(lines) + "\n"


def rough_ground_obj(draw):
    """Its triangles shrink toward one corner, where they overflow a character's cache."""
    places = [12 * (i / 70) ** 3 for i in range(71)]
    return grid_obj([[(x, draw.uniform(0, 0.01 + 0.03 * min(x, z)), z) for z in places]
                     for x in places])


def fluted_bowl_obj():
    """Its ridges cut the dice, and so many of its triangles are near that they come in parts."""
    def point(ring, segment):
        radius, angle = 0.3 * ring / 40, math.tau * segment / 120
        height = 5 * max(radius - 0.14, 0) ** 2 * (1 + 0.05 * math.sin(12 * angle))
        return radius * math.cos(angle), height, radius * math.sin(angle)
    return grid_obj([[point(ring, segment) for segment in range(121)] for ring in range(41)])


class Simulation(ReleasedCase):
    def assert_as_released(self, *arguments):
        def lines(server, **options):
            output = self.run_program(server, *arguments, **options).stdout
            return [json.loads(line) for line in output.splitlines()]
        released = lines(old("server"))
        for width in WIDTHS:
            with self.subTest(width=width):
                self.assert_extends(lines(new("server"), env={"MOONROOM_SIMD": width}), released)
        return released

    def test_a_heap_and_a_few_stragglers_walk_on_rough_ground(self):
        draw = random.Random(1)
        self.run_program(old("import"), "bake", self.write("ground.obj", rough_ground_obj(draw)),
                         "-o", "ground.mrl")
        spawns = [[6, 0.5, 6]] * 80 + [[x, 0.3, x] for x in (0.4, 1, 2)]
        players = [{"spawn": spawn, "inputs": [
            {"tick": tick, "move": [draw.uniform(-1, 0.5), draw.uniform(-1, 0.5)],
             "jump": draw.random() < 0.2} for tick in range(0, 120, 30)]} for spawn in spawns]
        script = self.write("walk.json", {"level": "ground.mrl", "ticks": 120, "every": 30,
                                          "config": {"max_players": 100}, "players": players})
        last = self.assert_as_released("sim", script)[-1]
        self.assertGreater(len({tuple(player["pos"]) for player in last["players"]}), 80)

    def test_hard_throws_into_the_built_in_bowl(self):
        throws = self.assert_as_released("roll", "--count", 25, "--seed", 3, "--strength", 1)
        self.assertEqual({throw["outcome"] for throw in throws}, {"scored", "out"})

    def test_throws_into_a_fine_bowl_with_ridges(self):
        bowl = self.write("bowl.obj", fluted_bowl_obj())
        self.assertEqual(len(self.assert_as_released("roll", "--count", 2, "--seed", 1,
                                                     "--bowl", bowl)), 2)


if __name__ == "__main__":
    main()
