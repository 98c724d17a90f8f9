"""`host`: starting, failing, stopping, being watched, and running under Agones."""

import http.server
import json
import socket
import stat
import threading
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
        first.stop()
        second = self.host("--data-dir", "d", env={"MOONROOM_ADMIN_TOKEN": ""})
        self.assertNotIn("admin_token", second.listening)
        self.run_program("ctl", "say", second.invite, "hi", env={"MOONROOM_ADMIN_TOKEN": token})
        self.assertNotIn(token, first.log() + second.log())
        for name in ("admin.token", "room.key"):
            self.assertEqual(stat.S_IMODE((self.folder / "d" / name).stat().st_mode), 0o600)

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


class Sidecar(http.server.BaseHTTPRequestHandler):
    """Stands in for the Agones SDK server."""

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append((self.command, self.path, json.loads(body) if body else None))
        status = 400 if self.command != "GET" and not body else 200
        if self.command == "PATCH" and not self.server.has_counter:
            status = 500
        reply = b'{"status": {"address": "games.example", "ports": [{"port": 7001}]}}'
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = do_PATCH = answer

    def log_message(self, *_):
        pass


class Agones(Case):
    def start_room_then_sidecar(self, has_counter):
        sidecar = http.server.HTTPServer(("127.0.0.1", 0), Sidecar, bind_and_activate=False)
        sidecar.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        sidecar.server_bind()
        sidecar.calls, sidecar.has_counter = [], has_counter
        room = self.host("--agones", env={"AGONES_SDK_HTTP_PORT": str(sidecar.server_port)})
        self.wait_for(lambda: "waiting for the sidecar" in room.log(), "the first try")
        sidecar.server_activate()
        threading.Thread(target=sidecar.serve_forever, daemon=True).start()
        self.addCleanup(sidecar.server_close)
        self.addCleanup(sidecar.shutdown)
        self.wait_for(lambda: ("POST", "/ready", {}) in sidecar.calls, "ready")
        return room, sidecar.calls

    def test_a_room_is_published_allocated_and_shut_down_once_used(self):
        room, calls = self.start_room_then_sidecar(has_counter=True)
        key = room.invite.split("#")[1]
        self.assertRegex(key, "^[a-z0-9]{1,63}$")
        before_ready = [call[2] for call in calls[:calls.index(("POST", "/ready", {}))]]
        self.assertIn({"key": "room-key", "value": key}, before_ready)
        self.assertIn({"key": "invite", "value": f"moonroom://games.example:7001#{key}"},
                      before_ready)
        self.assertNotIn(("POST", "/allocate", {}), calls)

        self.run_program("ctl", "bots", room.invite, "--count", 2, "--seconds", 2)
        self.assertEqual(room.process.wait(timeout=60), 0)
        self.assertIn(("PATCH", "/v1beta1/counters/players", {"count": "2"}), calls)
        paths = [call[1] for call in calls]
        self.assertEqual([paths.count("/allocate"), paths.count("/shutdown")], [1, 1])
        self.assertGreater(paths.count("/health"), 2)

    def test_the_briefest_visit_uses_the_room(self):
        room, calls = self.start_room_then_sidecar(has_counter=True)
        self.run_program("ctl", "bots", room.invite, "--seconds", 0.01)
        self.assertEqual(room.process.wait(timeout=60), 0)
        self.assertIn(("POST", "/allocate", {}), calls)

    def test_an_undeclared_counter_is_reported_and_not_retried(self):
        room, calls = self.start_room_then_sidecar(has_counter=False)
        self.wait_for(lambda: calls.count(("POST", "/health", {})) >= 2, "two pings")
        room.stop()
        self.assertEqual([call[0] for call in calls].count("PATCH"), 1)
        self.assertIn("declare the counter", room.log())


if __name__ == "__main__":
    unittest.main()
