"""Where players start in a level that does not say, however it is turned, wound and placed."""

import math
import random
import unittest

from models import ImportCase, box, floor, obj

POSES = [(0, 0, "kept"), (0.65, 900, "reversed"), (2.2, -40, "mixed")]


def crates(y=0, x=0, spread=7):
    return [face for dx, dz in ((-1, -1), (1, -0.8), (-0.7, 1), (0.9, 0.9)) for face in
            box((x + dx * spread, y, dz * spread), (x + dx * spread + 1, y + 1, dz * spread + 1))]


def slab_room(half, height, y=0):
    """Walls and a roof that have thickness."""
    top, outer = y + height, half + 0.3
    return (box((-outer, top, -outer), (outer, top + 0.3, outer)) +
            box((-outer, y, -outer), (-half, top, outer)) +
            box((half, y, -outer), (outer, top, outer)) +
            box((-half, y, -outer), (half, top, -half)) + box((-half, y, half), (half, top, outer)))


def tiles(half, count):
    size = half / count
    return [face for i in range(count) for j in range(count)
            for face in floor(size, 0, (2 * i + 1) * size - half, (2 * j + 1) * size - half)]


class Spawns(ImportCase):
    def check(self, faces, height, allowed=lambda x, z: True, least=3, wound_well=False):
        for angle, offset, winding in POSES:
            winding = "kept" if wound_well else winding
            sin, cos, draw = math.sin(angle), math.cos(angle), random.Random(1)
            moved = [[(cos * x + sin * z + offset, y, cos * z - sin * x) for x, y, z in face]
                     for face in faces]
            wound = [face[::-1] if winding == "reversed" or (winding == "mixed" and
                                                             draw.random() < 0.5) else face
                     for face in moved]
            spawns = self.inspect("a.obj", obj(wound))["spawns"]
            with self.subTest(winding, spawns=spawns):
                self.assertGreaterEqual(len(spawns), least)
                for x, y, z in spawns:
                    self.assertAlmostEqual(y, height, delta=0.01)
                    self.assertLess(math.dist((x, y, z), spawns[0]), 2)
                    x -= offset
                    self.assertTrue(allowed(cos * x - sin * z, sin * x + cos * z))

    def test_a_bare_plain_starts_in_the_middle(self):
        self.check(floor(1000), 0, lambda x, z: math.hypot(x, z) < 10)

    def test_a_hamlet_far_out_on_a_plain(self):
        for ground in (floor(1000), tiles(1000, 30)):
            self.check(ground + crates(x=600), 0, lambda x, z: math.hypot(x - 600, z) < 20)

    def test_inside_a_closed_room_and_not_on_its_roof(self):
        def inside(x, z):
            return max(abs(x), abs(z)) < 9
        self.check(box((-10, 0, -10), (10, 4, 10)), 0, inside)
        self.check(box((-10, 0, -10), (10, 4, 10)) + crates(), 0, inside)
        self.check(floor(10) + slab_room(10, 3), 0, inside)

    def test_a_roof_with_things_on_it_is_still_a_roof(self):
        self.check(floor(10) + slab_room(10, 3) + crates() + crates(y=3.3), 0)

    def test_beside_a_solid_block_and_not_in_it_or_on_it(self):
        self.check(floor(25) + box((-15, 0, -15), (15, 6, 15)), 0,
                   lambda x, z: max(abs(x), abs(z)) > 15.3)

    def test_on_thick_ground_and_not_in_it(self):
        self.check(box((-20, -5, -20), (20, 0, 20)) + crates(), 0)
        self.check(box((-20, -1, -20), (20, 0, 20)), 0)

    def test_on_a_slab_but_in_a_hall_of_the_same_shape(self):
        slab = box((-20, -3, -20), (20, 0, 20))
        for ground in (slab, box((-500, -10, -500), (500, 0, 500)), box((-5, -2, -5), (5, 0, 5)),
                       slab + box((15, 0, 15), (15.3, 0.3, 15.3)), slab + crates(y=-0.5)):
            self.check(ground, 0, wound_well=True)
        for hall in (slab + crates(y=-3), slab + box((9, -3, 4), (9.5, -2.5, 4.5)),
                     [face[::-1] for face in slab]):
            self.check(hall, -3, wound_well=True)

    def test_on_a_small_cube_and_not_in_it(self):
        self.check(box((-1, -1, -1), (1, 1, 1)), 1, least=1)

    def test_on_an_island_in_a_skybox(self):
        self.check(box((-300, -300, -300), (300, 300, 300)) + floor(12) + crates(), 0)

    def test_on_the_land_and_not_the_sea_bed_under_it(self):
        self.check(floor(500, y=-3) + floor(15) + crates(), 0)

    def test_not_under_a_low_ceiling(self):
        self.check(floor(20) + [[(-20, 1.5, -20), (8, 1.5, -20), (8, 1.5, 20), (-20, 1.5, 20)]] +
                   box((15, 0, 15), (16, 1, 16)), 0, lambda x, z: x > 8.3)

    def test_a_gap_in_a_low_deck_is_not_a_broad_floor(self):
        deck = [face for face in tiles(9, 9) if face[0] != (-1, 0, -1)]
        raised = [[(x, 1.2, z) for x, _, z in face] for face in deck]
        spawns = self.inspect("a.obj", obj(floor(9) + raised + crates(spread=2)))["spawns"]
        self.assertAlmostEqual(spawns[0][1], 1.2, delta=0.01)

    def test_in_the_yard_and_not_along_the_top_of_a_maze(self):
        walls = [face for i in range(8) for face in box((3 * i + 8, 0, -12), (3 * i + 10, 3, 12))]
        self.check(floor(32) + walls, 0, lambda x, z: x < 7 or abs(z) > 13)

    def test_a_steep_slope_is_no_floor(self):
        report = self.inspect("a.obj", obj([[(0, 0, 0), (0, 0, 9), (5, 9, 9), (5, 9, 0)]]))
        self.assertEqual(report["spawns"], [])
        self.assert_warned(report, "no floor")


if __name__ == "__main__":
    unittest.main()
