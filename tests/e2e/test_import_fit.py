"""A model's scale, axis and origin, its sky, what can be reached in it, and where tables stand."""

import math
import random
import struct
import unittest

from harness import json_lines
from models import ImportCase, box, floor, obj
from varied_levels import (correction_needed, dome, flat, house, moved, scaled, stairs, table,
                           varied_level, wall, walls, z_up)

HOUSE = house(random.Random(3))[0]
YARD = box((-10, -0.5, -10), (10, 0, 10)) + box((4, 0, 3), (6, 2.5, 6)) + table(-5, -5)
AUTO = ("--scale", "auto")


def room(width, depth, height=2.5):
    return (walls(width, depth, height) + box((0, -0.2, 0), (width, 0, depth)) +
            box((0, height, 0), (width, height + 0.2, depth)))


class FitCase(ImportCase):
    def sim(self, level, players, ticks, **more):
        self.write("a.json", {"level": level, "ticks": ticks, "every": ticks, "players": players,
                              **more})
        result = self.run_program("server", "sim", "a.json")
        return json_lines(result.stdout)[-1]["players"], result.stderr


class Scale(FitCase):
    def test_varied_levels_need_no_correction(self):
        for level in map(varied_level, range(16)):
            with self.subTest(level.name):
                report = self.inspect("a.obj", level.text, *AUTO)
                self.assertIsNone(correction_needed(level, report))

    def test_every_unit_and_axis_with_the_reason(self):
        upside_down = [[(x, -y, -z) for x, y, z in face] for face in HOUSE]
        for faces, unit, up in ((HOUSE, 0.001, "y"), (HOUSE, 0.0254, "y"), (HOUSE, 100, "y"),
                                (z_up(HOUSE), 0.3048, "z"), (upside_down, 0.01, "-y")):
            report = self.inspect("a.obj", obj(scaled(faces, 1 / unit)))
            self.assertEqual((report["suggested_scale"], report["suggested_up"],
                              report["confident"]), (unit, up, True))
            self.assertRegex(report["reason"], r"doors of 2(\.[123])? m")
            self.assert_warned(report, f"try --scale {unit} --up {up}")

    def test_a_scale_that_is_no_unit(self):
        report = self.inspect("a.obj", obj(scaled(HOUSE, 1 / 0.53)))
        self.assertAlmostEqual(report["suggested_scale"], 0.53, delta=0.08)

    def test_what_the_file_states_decides_what_its_shape_cannot(self):
        for comment, unit in (("File units = feet", 0.3048), ("Units: Centimeters", 0.01),
                              ("obj file of Cube 2 level", 0.125), ("3 feet, 2 hands", 1)):
            report = self.inspect("a.obj", f"# {comment}\n" + obj(floor(20 / unit)))
            self.assertEqual(report["suggested_scale"], unit)

    def test_a_games_map_is_known_by_its_grid_or_its_brushes(self):
        blocks = [face for i in range(30) for face in
                  box((64 * i - 960, 0, 136 + 8 * i), (64 * i - 912, 96, 264 + 8 * i))]
        for text in (obj(floor(1024) + blocks),
                     obj(floor(1000)) + "usemtl common/clip\n" + obj(box((0, 0, 0), (9, 9, 9)))):
            self.assertEqual(self.inspect("a.obj", text)["suggested_scale"], 1 / 32)

    def test_a_guess_says_so_and_offers_the_others(self):
        self.write("a.obj", obj(floor(6000)))
        result = self.run_program("import", "bake", "a.obj", "-o", "a.mrl", *AUTO)
        self.assertRegex(result.stderr, r"fitted with --scale=.*\n.*a guess.*try --scale")
        report = self.inspect("a.obj")
        self.assertFalse(report["confident"])
        self.assertLessEqual({0.01, 0.001}, {each["scale"] for each in report["candidates"]})

    def test_a_model_that_could_be_hosted_keeps_its_size(self):
        self.bake("a.obj", obj(scaled(HOUSE, 100)))
        self.assert_near(self.inspect("baked.mrl")["max"], self.inspect("a.obj")["max"], 1e-3)

    def test_a_model_that_could_not_is_fitted_but_inspects_as_it_is(self):
        right = self.inspect("a.obj", obj(HOUSE))
        for factor in (1000, 0.01):
            self.bake("a.obj", obj(scaled(HOUSE, factor)))
            self.assert_near(self.inspect("baked.mrl")["max"], right["max"], 1e-4)
            self.assertAlmostEqual(self.inspect("a.obj")["max"][0], right["max"][0] * factor)

    def test_map_coordinates_lose_no_precision_and_the_flags_repeat_the_fit(self):
        site = floor(1500, -0.5) + HOUSE
        self.write("a.obj", obj(z_up(moved(site, 612345.678, 38.5, -2707654.321))))
        said = self.run_program("import", "bake", "a.obj", "-o", "a.mrl").stderr
        fitted, right = self.inspect("a.mrl"), self.inspect("b.obj", obj(site))
        self.assertAlmostEqual(fitted["area"] - math.prod(fitted["max"][i] - fitted["min"][i]
                                                          for i in (0, 2)),
                               right["area"] - 3000 ** 2, delta=0.1)
        self.assertLess(math.hypot(*fitted["spawns"][0]), 40)
        flags = said.split("fitted with ")[1].split(": ")[0].split()
        self.assertEqual(self.bake("a.obj", None, *flags), (self.folder / "a.mrl").read_bytes())

    def test_a_ground_plane_past_the_limit_is_cut_back(self):
        self.bake("a.obj", obj(moved(floor(20000), dy=-0.3) + HOUSE))
        report = self.inspect("baked.mrl")
        self.assertEqual(report["max"][0], 8000)
        self.assertLess(math.hypot(*report["spawns"][0]), 30)

    def test_host_fits_and_says_why(self):
        self.write("a.obj", obj(z_up(scaled(HOUSE, 100))))
        self.assertRegex(self.host("--level", "a.obj", *AUTO).log(),
                         "fitted with --scale=0.01 --up=z: .*doors")


class Sky(FitCase):
    def test_it_counts_for_neither_size_nor_floor(self):
        for sky, ground in ((dome(100), []), (dome(10000), []), (dome(25), []),
                            (dome(300, lowest=0), floor(300, -0.5)),
                            (dome(200) + dome(900), []), (box((-90, -90, -90), (90, 90, 90)), [])):
            report = self.inspect("a.obj", obj(YARD + ground + sky))
            self.assertEqual((report["suggested_scale"], report["solid_triangles"],
                              report["warnings"]), (1, 2 * len(YARD + ground), []))
            self.assertEqual(report["spawns"][0][1], 0)

    def test_a_player_who_falls_into_it_respawns(self):
        self.write("a.obj", obj(YARD + dome(100)))
        for player in ({}, {"spawn": [0, 0, 0]}):
            players, _ = self.sim("a.obj", [{**player, "inputs": [{"move": [-1, 0]}]}], 600)
            self.assertGreater(players[0]["respawns"], 0)

    def test_a_building_a_cave_or_rough_ground_is_no_sky(self):
        def rough(faces):
            return [[(x, y + 40 * math.sin(x * z), z) for x, y, z in face] for face in faces]
        ground = [face for x in range(-1500, 1500, 100) for z in range(-1500, 1500, 100)
                  for face in floor(50, 0, x, z)]
        crate = box((0, 0, 0), (100, 100, 100))
        rotunda = dome(9, lowest=0) + floor(9) + table(0, 0)
        for faces in (scaled(HOUSE, 1000), scaled(room(9, 9) + table(4, 4), 100), rotunda,
                      rough(ground) + moved(crate, dy=100), rough(dome(500)) + crate,
                      scaled(box((-5, 0, -5), (5, 4, 5)) + table(0, 0), 100)):
            report = self.inspect("a.obj", obj(faces))
            self.assertEqual(report["solid_triangles"], report["drawn_triangles"])


class Reach(FitCase):
    def assert_area(self, faces, square_metres, start="1,0,1"):
        for angle in (0, 0.5):
            (x, y, z), = moved([[tuple(map(float, start.split(",")))]], angle=angle)[0]
            report = self.inspect("a.obj", obj(moved(faces, angle=angle)), f"--start={x},{y},{z}")
            self.assertAlmostEqual(report["reachable_area"] / square_metres, 1, delta=0.06)

    def test_a_door_counts_if_a_player_fits_through(self):
        for door, depth in (((0.85, 2), 12), ((0.45, 2), 5), ((1, 1.6), 5)):
            self.assert_area(room(6, 12) + moved(wall(6, 2.5, door), dz=5), 6 * depth)

    def test_a_ledge_counts_if_a_player_can_jump_it_or_drop_from_it(self):
        for height, start, area in ((1, "1,0,1", 200), (1.25, "1,0,1", 100), (3, "11,3,1", 200)):
            self.assert_area(floor(5) + box((5, 0, -5), (15, height, 5)), area, start)

    def test_a_slope_counts_if_a_player_can_climb_it(self):
        for degrees, area in ((45, 300), (58, 100)):
            top = 10 * math.tan(math.radians(degrees))
            ramp = [[(5, 0, -5), (5, 0, 5), (15, top, 5), (15, top, -5)]]
            self.assert_area(floor(5) + ramp + floor(5, top, 20), area)

    def test_storeys_add_up_if_stairs_join_them(self):
        flight, length = stairs(3)
        upstairs = floor(10) + box((0, 2.8, -10), (10, 3, 10))
        self.assert_area(upstairs, 400)
        self.assert_area(upstairs + moved(flight, -length), 600)

    def test_a_wide_level_is_counted_to_its_edges(self):
        self.assert_area(floor(500) + box((200, 0, -500), (210, 20, 500)), 700 * 1000)

    def test_the_plan(self):
        self.run_program("import", "inspect", self.write("a.obj", obj(HOUSE)), "--plan", "a.png")
        width, height = struct.unpack_from(">2I", (self.folder / "a.png").read_bytes(), 16)
        self.assertGreater(min(width, height), 300)
        self.run_program("import", "inspect", "a.obj", "--plan", "a.obj", status=2)


class Tables(FitCase):
    def first_spot(self, faces, *options):
        report = self.inspect("a.obj", obj(faces), *options)
        self.bake("a.obj", None, *options)
        _, log = self.sim("baked.mrl", [{"inputs": [{"tick": 5, "throw": 0.3}]}], 400, table=True)
        self.assertRegex(log, r"Player \d+ threw \d{6}")
        return report["table_spots"][0]

    def test_the_largest_table_that_leaves_a_way_round(self):
        self.assertEqual(self.first_spot(room(7, 7))["kind"], "table")
        self.assertEqual(self.first_spot(room(3.2, 3.2))["kind"], "small_table")
        self.assertEqual(self.first_spot(room(2.2, 3))["kind"], "small_table")

    def test_a_bowl_on_the_dining_table_and_not_on_the_bed(self):
        spot = self.first_spot(room(4, 4.5) + table(2.2, 2.5) + box((0, 0, 0), (1.5, 0.5, 2)))
        self.assertEqual(spot["kind"], "bowl")
        self.assert_near(spot["pos"], (2.9, 0.75, 2.95), 0.4)
        self.assertAlmostEqual(spot["pos"][1], 0.75, delta=1e-5)

    def test_the_host_chooses_the_start_and_the_table(self):
        spot = self.first_spot(room(9, 9) + table(2, 2), "--table=2.7,0.75,2.45", "--start=4,1,4")
        self.assertEqual((spot["kind"], spot["marked"]), ("bowl", True))
        report = self.inspect("a.obj", None, "--table=6,0,6", "--start=7,0,2,90")
        self.assertEqual((report["table"], report["spawns"][0]), ([6, 0, 6], [7, 0, 2]))
        self.assertEqual(len(report["spawns"]), 7)
        self.assert_warned(self.inspect("a.obj", None, "--start=70,0,2"), "--start is ignored")

    def test_spots_are_only_where_players_can_walk(self):
        faces = floor(20) + moved(room(12, 12), 5, 0, 5)
        report = self.inspect("a.obj", obj(faces), "--start=0,0,0")
        self.assertGreater(len(report["table_spots"]), 30)
        for x, y, z in (spot["pos"] for spot in report["table_spots"]):
            self.assertEqual(y, 0)
            self.assertGreater(math.hypot(max(abs(x - 11) - 6, 0), max(abs(z - 11) - 6, 0)), 1.8)

    def test_nobody_starts_in_a_pit(self):
        court = [face for i in range(4) for face in
                 moved(box((-20, -0.3, 5), (5, 0, 20)), angle=i * math.pi / 2)]
        pit = floor(5, -20) + moved(walls(10, 10, 19.7), -5, -20, -5)
        report = self.inspect("a.obj", obj(court + pit + moved(walls(40, 40, 4), -20, 0, -20)))
        self.assertEqual(report["spawns"][0][1], 0)

    def test_nobody_starts_on_a_roof_or_sealed_in_a_plinth(self):
        plinth = box((-5, 0, -5), (5, 3, 5)) + moved(walls(4, 4, 3, (1, 2.1)), -2, 3, -2)
        for faces, height in ((flat(random.Random(1))[0], 0), (plinth, 3)):
            self.assertEqual({y for _, y, _ in self.inspect("a.obj", obj(faces))["spawns"]},
                             {height})


if __name__ == "__main__":
    unittest.main()
