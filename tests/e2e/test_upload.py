"""Uploading levels to a live room."""

import hashlib
import json
import signal
import unittest

from ctl_case import CtlCase, floor_obj


class Upload(CtlCase):
    def triangles(self, room):
        return self.status(room)["level"]["triangles"]

    def test_players_stay_and_the_level_survives_a_restart(self):
        room = self.host()
        bots = self.start_bots(room.invite, 3)
        self.write("floor.obj", floor_obj(15, 2000))
        self.run_program("import", "bake", "floor.obj", "-o", "floor.mrl")
        baked = (self.folder / "floor.mrl").read_bytes()
        digest = hashlib.blake2b(baked, digest_size=32).hexdigest()

        _, invite = self.relay(room, "--delay", 20, "--jitter", 10, "--loss", 0.05)
        uploaded = json.loads(self.ctl("upload", invite, "floor.obj", "--json").stdout)
        self.assertEqual(uploaded["hash"], digest)
        self.assertEqual(self.status(room)["level"]["hash"], digest)
        self.wait_for(lambda: [p["standing"] for p in self.status(room)["players"]]
                      == ["playing"] * 3, "the bots to load it")
        self.assertEqual((self.folder / f"cache/moonroom/levels/{digest}.mrl").read_bytes(), baked)
        self.assertEqual(self.stop_bots(bots)["connected"], 3)
        room.stop()
        self.assertEqual(self.status(self.host())["level"]["hash"], digest)

    def test_a_kept_level_that_is_damaged_says_what_to_do(self):
        self.write("data/level.mrl", "torn")
        result = self.run_program("server", "host", "--bind", "127.0.0.1", "--port", 0,
                                  "--data-dir", "data", status=1)
        self.assertRegex(result.stderr, "delete it.*level.mrl.*damaged")

    def test_refusals_change_nothing(self):
        room = self.host("--data-dir", "data", "--no-record")
        before = self.status(room)["level"], sorted((self.folder / "data").rglob("*"))
        self.write("floor.obj", floor_obj(15))
        self.write("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n")
        self.write("torn.mrl", b"\x89MRL")
        self.refused("token", "upload", room.invite, "floor.obj", env={"MOONROOM_ADMIN_TOKEN": "x"})
        self.refused("absent.glb", "upload", room.invite, "absent.glb")
        self.refused("torn.mrl", "upload", room.invite, "torn.mrl")
        self.assertRegex(self.ctl("upload", room.invite, "wall.obj", status=1).stderr,
                         "wall.obj.*no floor that a player can stand on")
        self.assertEqual((self.status(room)["level"], sorted((self.folder / "data").rglob("*"))),
                         before)

    def test_watch_uploads_each_save_and_outlives_a_bad_one(self):
        room = self.host("--no-record")
        watch = self.start_program("ctl", "upload", room.invite,
                                   self.write("floor.obj", floor_obj(15, 1)), "--watch")
        self.wait_for(lambda: self.triangles(room) == 2, "the first upload")
        self.write("floor.obj", "v 0 0 0\nf 1 2 3\n")
        self.wait_for(lambda: "error" in watch.log.read_text(), "the complaint")
        self.write("saving.tmp", floor_obj(15, 3)).rename(self.folder / "floor.obj")
        self.wait_for(lambda: self.triangles(room) == 6, "the second upload")
        watch.send_signal(signal.SIGINT)
        self.assertEqual(watch.wait(60), 0)

    def test_watch_uploads_a_save_that_the_room_was_down_for(self):
        room = self.host("--no-record")
        watch = self.start_program("ctl", "upload", room.invite,
                                   self.write("floor.obj", floor_obj(15, 1)), "--watch")
        self.wait_for(lambda: "watching" in watch.log.read_text(), "the first upload")
        room.stop()
        self.write("floor.obj", floor_obj(15, 3))
        self.wait_for(lambda: "error" in watch.log.read_text(), "the complaint")
        room = self.host("--no-record", port=room.port)
        self.wait_for(lambda: self.triangles(room) == 6, "the second upload", seconds=30)
        self.assertEqual(watch.log.read_text().count("error"), 1)


if __name__ == "__main__":
    unittest.main()
