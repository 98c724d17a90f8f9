"""`host`: starting, failing, stopping and being watched."""

import json
import stat
import unittest
import urllib.error
import urllib.request

from harness import Case, json_lines

NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Hosting(Case):
    def refused(self, *arguments):
        result = self.run_program("server", "host", "--bind", "127.0.0.1", "--port", 0,
                                  "--ticks", 1, *arguments, status=1)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        return result.stderr

    def test_a_recording_ends_on_the_hash_that_the_host_printed(self):
        room = self.host("--record", "a.mrec")
        self.run_program("ctl", "bots", room.invite, "--count", 4, "--seconds", 2, "--play")
        stopped = room.stop()
        verdict = json_lines(self.run_program("server", "replay", "a.mrec", "--json").stdout)[-1]
        self.assertEqual([verdict[key] for key in ("ticks", "hash", "verified", "complete")],
                         [stopped["ticks"], stopped["hash"], True, True])

    def test_bad_levels_give_one_line_and_leave_no_recording(self):
        self.write("floor.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 3 2\n")
        self.run_program("import", "bake", "floor.obj", "-o", "floor.mrl")
        self.write("cut.mrl", (self.folder / "floor.mrl").read_bytes()[:-9])
        self.write("cut.glb", b"glTF\2\0\0\0\xff\0\0\0")
        self.write("empty.obj", "")
        for name in ("missing.glb", "empty.obj", "cut.mrl", "cut.glb"):
            self.assertIn(name, self.refused("--level", name, "--record", "a.mrec"))
        self.assertFalse((self.folder / "a.mrec").exists())

    def test_a_level_with_no_floor_is_refused(self):
        self.write("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n")
        result = self.run_program("server", "host", "--bind", "127.0.0.1", "--port", 0,
                                  "--level", "wall.obj", status=1)
        self.assertIn("error: wall.obj: there is no floor", result.stderr)

    def test_a_port_in_use_is_named(self):
        room = self.host("--http-port", 0)
        self.assertIn(f"{room.port} is already in use", self.refused("--port", room.port))
        self.assertIn("in use", self.refused("--http-port", room.listening["http_port"]))

    def test_flags_override_the_config_and_shape_the_invite(self):
        config = self.write("room.json", {"public_address": "a.example:1", "record": False})
        room = self.host("--config", config, "--public-address", "b.example")
        self.assertIn(f"moonroom://b.example:{room.port}#", room.invite)
        self.assertNotIn("recording", room.listening)

    def test_a_generated_token_is_shown_once_and_never_logged(self):
        first = self.host("--data-dir", "d", env={"MOONROOM_ADMIN_TOKEN": ""})
        token = first.listening["admin_token"]
        self.assertTrue(first.listening["console"].endswith(f"&admin={token}"))
        self.run_program("ctl", "lock", first.listening["console"],
                         env={"MOONROOM_ADMIN_TOKEN": ""})
        first.stop()
        second = self.host("--data-dir", "d", env={"MOONROOM_ADMIN_TOKEN": ""})
        self.assertNotIn(token, str(second.listening))
        self.run_program("ctl", "say", second.invite, "hi", env={"MOONROOM_ADMIN_TOKEN": token})
        self.assertNotIn(token, first.log() + second.log())
        for name in ("admin.token", "room.key"):
            self.assertEqual(stat.S_IMODE((self.folder / "d" / name).stat().st_mode), 0o600)

    def settings(self, room, *changes):
        result = self.run_program("ctl", "settings", room.invite, "--json", *changes)
        return json.loads(result.stdout)

    def test_the_built_in_level_grows_to_its_tables_and_another_says_how_many_fit(self):
        status = self.status(self.host("--tables", 9))
        self.assertEqual([table["placed"] for table in status["tables"]], [True] * 9)
        self.assertEqual(status["max_players"], 108)
        self.write("yard.obj", "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nf 1 4 3 2\n")
        small = self.host("--tables", 50, "--level", "yard.obj")
        placed = sum(table["placed"] for table in self.status(small)["tables"])
        self.assertIn(f"only {placed} of the 50 tables fit", small.log())

    def test_the_consoles_set_up_is_kept_and_yields_to_the_config_and_flags(self):
        first = self.host(env={"MOONROOM_PASSWORD": "for tonight"})
        chosen = self.settings(first, "--name", "中秋", "--tables", 3, "--sky", "dusk",
                               "--prize", "champion", "--label", "茶具")
        self.run_program("ctl", "close", first.invite)
        self.assertEqual(first.process.wait(timeout=60), 0)
        self.assertNotIn("tonight", (self.folder / "data/moonroom/setup.json").read_text())
        self.assertEqual(self.settings(self.host()), chosen)

        config = self.write("room.json", {"sky": "day", "game": {"prizes": {"一秀": {"count": 7}}}})
        mixed = self.settings(self.host("--config", config, "--tables", 2))
        self.assertEqual((mixed["name"], mixed["tables"], mixed["sky"]), ("中秋", 2, "day"))
        self.assertEqual(mixed["prizes"]["champion"]["label"], "茶具")
        self.assertEqual(mixed["prizes"]["one_red"]["count"], 7)

    def test_old_recordings_go_only_when_a_limit_is_set(self):
        def count_after(*arguments):
            self.host("--data-dir", "d", *arguments).stop()
            return len(list((self.folder / "d").rglob("*.mrec")))
        self.assertEqual([count_after(), count_after(), count_after("--recordings-limit-mb", 0)],
                         [1, 2, 1])

    def test_health_metrics_and_json_logs(self):
        room = self.host("--http-port", 0, "--log-format", "json")
        port = room.listening["http_port"]

        def get(path):
            with NO_PROXY.open(f"http://127.0.0.1:{port}{path}", timeout=30) as reply:
                return reply.read().decode()
        self.start_program("ctl", "bots", room.invite, "--count", 3, "--seconds", 100)
        self.wait_for(lambda: "\nmoonroom_players 3\n" in get("/metrics"), "three players")
        self.assertRegex(get("/metrics"), r'moonroom_tick_seconds_bucket\{le="\+Inf"\} [1-9]')
        self.run_program("server", "health", "--http-port", port)
        with self.assertRaisesRegex(urllib.error.HTTPError, "404"):
            get("/other")
        room.stop()
        self.assertEqual({tuple(line) for line in json_lines(room.log())},
                         {("time", "level", "message")})


if __name__ == "__main__":
    unittest.main()
