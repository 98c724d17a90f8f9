"""A real window under Xvfb, played by key presses."""

import math
import signal
import unittest

from harness import PUBLIC_LEVELS, json_lines
from window_case import HEIGHT, IVORY, WIDTH, WindowCase

COLLISION_WORLD = PUBLIC_LEVELS / "real" / "collision-world" / "collision-world.glb"
DEGREES_PER_COUNT = 0.12


class Play(WindowCase):
    def setUp(self):
        super().setUp()
        self.start_display()

    def assert_replays(self, room):
        stopped = room.stop()
        replayed = json_lines(self.run_program("server", "replay", "a.mrec", "--json").stdout)[-1]
        self.assertEqual((replayed["hash"], replayed["verified"]), (stopped["hash"], True))

    def settled_picture(self):
        pictures = [self.picture()]

        def is_still():
            pictures.append(self.picture())
            return len(pictures) > 3 and pictures[-1].share_unlike(pictures[-4]) < 0.02
        self.wait_for(is_still, "the camera to rest")
        return pictures[-1]

    def throw_until_scored(self, room):
        """The dice of a scored throw stay in the corner of the window."""
        def is_shown():
            return self.picture().count(IVORY, WIDTH * 3 // 4, HEIGHT * 3 // 4) > 30
        self.assertFalse(is_shown())
        while not is_shown():
            self.xdotool("keydown", "f", "sleep", 0.3, "keyup", "f", "sleep", 0.5)
            self.assertLess(self.status(room)["tick"], 60 * 300)

    def test_an_evening_in_the_courtyard(self):
        room = self.host("--record", "a.mrec", "--seed", 1)
        window = self.open_window()
        self.wait_for_red_button()
        self.xdotool("type", f"Mei\t{room.invite}\r")
        self.wait_for_room()

        self.xdotool("keydown", "shift", "keydown", "w")
        self.wait_for(lambda: self.position(room, "Mei")[1] > 3.2, "the gallery")
        self.xdotool("keyup", "w", "keyup", "shift", "key", "F8")
        self.wait_for(lambda: self.position(room, "Mei")[1] < 0.1, "being put back")

        for key in ("v", "3", "4", "2"):
            before = self.settled_picture()
            self.xdotool("key", key)
            self.wait_for(lambda: self.picture().share_unlike(before) > 0.3, f"camera {key}")

        self.xdotool("key", "e")
        self.wait_for(lambda: self.status(room)["game"]["seats"], "a seat")
        self.xdotool("key", "g")
        self.wait_for(lambda: self.status(room)["game"]["turn"] == "Mei", "a turn")
        self.throw_until_scored(room)

        # With no pause after Enter: a slow frame must not lose the first letters.
        self.xdotool("type", "--delay", 1, "\rwasd and a Full moon\rg")
        self.wait_for(lambda: self.status(room)["game"]["phase"] == "paused", "the pause")
        self.close_window(window, signal.SIGINT)
        self.wait_for(lambda: not self.players(room), "the player to leave")
        self.assertEqual(self.status(room)["away"], [])
        self.assert_replays(room)
        chat = self.run_program("recorded_chat", "a.mrec").stdout
        self.assertIn("Mei: wasd and a Full moon\n", chat)
        results = self.run_program("server", "replay", "a.mrec", "--results", "json").stdout
        self.assertIn(("Mei", "scored"),
                      [(t["player"], t["outcome"]) for t in json_lines(results)[0]["throws"]])
        self.assertIn(room.invite, (self.folder / "config/moonroom/client.json").read_text())

    def find_heading(self, room):
        """In degrees from +Z toward +X, by backing off in first person."""
        start = self.position(room, "Mei")
        self.xdotool("keydown", "s")
        end = self.wait_for(lambda: math.dist(at := self.position(room, "Mei"), start) > 0.1 and at,
                            "a step back")
        self.xdotool("keyup", "s")
        return math.degrees(math.atan2(start[0] - end[0], start[2] - end[2]))

    @unittest.skipUnless(COLLISION_WORLD.exists(), "the public levels are not here")
    def test_climbing_the_stairs_of_a_real_level_among_bots(self):
        room = self.host("--level", COLLISION_WORLD, "--record", "a.mrec")
        window = self.open_window(room.invite, "--name", "Mei", "--camera", "first")
        self.wait_for_room()
        heading = self.find_heading(room)
        bots = self.start_bots(room.invite, 4, "--seconds", 600)
        lined_up = False

        def steer():
            """The stairs rise 1.7 m along +X from x = 9.5, and are 1.3 m wide about z = 2.9."""
            nonlocal heading, lined_up
            x, y, z = self.position(room, "Mei")
            missed = x > 9.3 and y < -1.6 and abs(z - 2.9) > 0.5
            lined_up = not missed and (lined_up or math.dist((x, z), (2, 2.9)) < 3)
            wanted = math.degrees(math.atan2((max(x + 3, 10) if lined_up else 2) - x, 2.9 - z))
            counts = round(math.remainder(heading - wanted, 360) / DEGREES_PER_COUNT)
            counts = max(-500, min(counts, 500))
            self.xdotool("mousemove_relative", "--", counts, 0)
            heading -= counts * DEGREES_PER_COUNT
            return x > 13 and y > -0.3

        self.xdotool("keydown", "w")
        self.wait_for(steer, "the top of the stairs", seconds=240)
        self.xdotool("keyup", "w")
        self.assertEqual(self.stop_bots(bots)["connected"], 4)
        self.close_window(window)
        self.assert_replays(room)


if __name__ == "__main__":
    unittest.main()
