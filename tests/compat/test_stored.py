"""What the last release wrote, or was given, opens whole today."""

import csv
import json
import re

from harness import ADMIN_TOKEN
from released_case import ReleasedCase, main, new, old, terrace_obj


class Stored(ReleasedCase):
    def both(self, name, *arguments, **options):
        return [self.run_program(release(name), *arguments, **options).stdout
                for release in (new, old)]

    def assert_same_lines(self, name, *arguments, **options):
        today, released = ([json.loads(line) for line in text.splitlines()]
                           for text in self.both(name, *arguments, **options))
        self.assertTrue(released)
        self.assert_extends(today, released)
        return released

    def test_every_command_and_flag_is_still_there(self):
        for name in ("server", "import", "ctl"):
            listed = self.run_program(old(name), "--help").stdout
            commands = re.findall(r"^  ([a-z]+)  ", listed.split("Options:")[0], re.MULTILINE)
            self.assertGreater(len(commands), 1)
            for command in commands:
                self.assertLessEqual(self.flags(old(name), command), self.flags(new(name), command))

    def test_a_recording_verifies_with_the_same_results(self):
        recording, last = self.record_game(old("server"))
        self.assertEqual(self.record_game(new("server"), "today.mrec")[1]["hash"], last["hash"])
        summary = self.assert_same_lines("server", "replay", recording, "--json")[-1]
        self.assertEqual((summary["verified"], summary["hash"]), (True, last["hash"]))
        self.assert_same_lines("server", "replay", recording, "--trace")

        today, released = map(json.loads, self.both("server", "replay", recording, "--results",
                                                    "json"))
        self.assertGreater(json.dumps(released).count('"faces"'), 3)
        self.assert_extends(today, released)
        today, released = (list(csv.reader(text.splitlines())) for text in
                           self.both("server", "replay", recording, "--results", "csv"))
        self.assertEqual(len(today), len(released))
        self.assertEqual([ours[:len(theirs)] for ours, theirs in zip(today, released)], released)

    def test_a_room_resumes_from_a_recording_that_was_cut_short(self):
        recording, _ = self.record_game(old("server"))
        cut = self.write("cut.mrec", recording.read_bytes()[:-40])
        self.assertFalse(self.assert_same_lines("server", "replay", cut, "--json")[-1]["complete"])
        room = self.host_with(new("server"), "--resume", cut, "--record", "resumed.mrec")
        names = {player["name"] for player in self.status_with(old("ctl"), room)["away"]}
        self.assertEqual(names, {"阿明", 'Mei, "Li"'})
        room.stop()
        summary = self.lines(new("server"), "replay", "resumed.mrec", "--json")[-1]
        self.assertTrue(summary["verified"])

    def test_a_baked_level_and_a_config_give_the_same_world(self):
        model = self.write("terrace.obj", terrace_obj())
        self.run_program(old("import"), "bake", model, "-o", "terrace.mrl")
        config = self.write("room.json", """{
            // As people write it.
            "name": "外婆的院子", "level": "terrace.mrl", "scale": 1, "table": true, "seed": "7",
            "max_players": 20, "max_spectators": 3, "max_connections_per_address": 9,
            "bind": "127.0.0.1", "port": 0, "public_address": "moon.example:9000",
            "password": "osmanthus", "admin_token": "a-long-token-for-this-room",
            "away_seconds": 30, "upload_limit_mb": 8, "data_dir": "kept", "record": true,
            "recordings_limit_mb": 100, "http_bind": "127.0.0.1", "log_level": "warning",
            "log_format": "json", "character": {"preset": "arcade", "step_height": 0.3},
            "dice": {"size": 0.04, "friction": 0.3}, "game": {"prize_set": "short"},
        }""".encode("utf-16"))
        script = self.write("walk.json", {"level": "terrace.mrl", "ticks": 90, "players": [
            {"spawn": [0, 0, 0], "inputs": [{"tick": 0, "move": [1, 0]}]}]})
        trace = self.assert_same_lines("server", "sim", script, "--config", config)
        self.assertGreater(max(line["players"][0]["pos"][1] for line in trace), 0.39)
        self.assert_same_lines("server", "roll", "--count", 3, "--config", config)
        self.assert_same_lines("server", "score", stdin="444411\n1 2 3 4 5 6\n")

        today, released = (text.splitlines() for text in
                           self.both("server", "host", "--config", config, "--ticks", 5, "--json"))
        self.assertEqual(json.loads(today[0])["invite"], json.loads(released[0])["invite"])
        self.assertEqual(json.loads(today[-1])["ticks"], 5)

    def test_a_data_folder_keeps_its_key_token_level_and_bans(self):
        del self.env["MOONROOM_ADMIN_TOKEN"]
        room = self.host_with(old("server"))
        folder = self.folder / "data" / "moonroom"
        token = {"MOONROOM_ADMIN_TOKEN": (folder / "admin.token").read_text().strip()}
        self.assertNotEqual(token["MOONROOM_ADMIN_TOKEN"], ADMIN_TOKEN)
        self.run_program(old("ctl"), "upload", room.invite,
                         self.write("terrace.obj", terrace_obj()), env=token)
        self.start_bots_with(old("ctl"), room, "--name", "rude")
        status = self.status_with(old("ctl"), room)
        self.run_program(old("ctl"), "ban", room.invite, status["players"][0]["name"], env=token)
        room.stop()
        recordings = {path: path.read_bytes() for path in folder.glob("recordings/*.mrec")}

        today = self.host_with(new("server"), port=room.port)
        self.assertEqual(today.invite, room.invite)
        # With no key in the address, ctl trusts the one that the release remembered.
        address = f"127.0.0.1:{room.port}"
        level = self.lines(new("ctl"), "status", address, "--json", env=token)[-1]["level"]
        self.assertEqual(level["hash"], status["level"]["hash"])
        self.run_program(new("ctl"), "unban", address, status["players"][0]["name"], env=token)
        today.stop()
        self.assertEqual(len(recordings), 1)
        self.assertEqual({path: path.read_bytes() for path in recordings}, recordings)

    def test_a_key_that_the_release_remembered_still_exposes_an_impostor(self):
        room = self.host_with(old("server"))
        self.status_with(old("ctl"), room)
        room.stop()
        self.host_with(new("server"), "--data-dir", "other", port=room.port)
        refusal = self.run_program(new("ctl"), "status", f"127.0.0.1:{room.port}", status=1)
        self.assertIn("has changed", refusal.stderr)


if __name__ == "__main__":
    main()
