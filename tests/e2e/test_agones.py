"""`host --agones`, against a stand-in for the sidecar."""

import http.server
import json
import socket
import threading
import unittest

from harness import Case


class Sidecar(http.server.BaseHTTPRequestHandler):
    """Stands in for the Agones SDK server."""

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append((self.command, self.path, json.loads(body) if body else None))
        status = 400 if self.command != "GET" and not body else 200
        if self.command == "PATCH" and not self.server.has_counter:
            status = 500
        if self.server.failures.get(self.path, 0) > 0:
            self.server.failures[self.path] -= 1
            status = 503
        reply = json.dumps({"status": {"state": self.server.state, "address": "games.example",
                                       "ports": [{"port": 7001}]}}).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = do_PATCH = answer

    def log_message(self, *_):
        pass


class Agones(Case):
    def start_room_then_sidecar(self, *arguments, has_counter=True, failures=()):
        sidecar = http.server.HTTPServer(("127.0.0.1", 0), Sidecar, bind_and_activate=False)
        sidecar.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        sidecar.server_bind()
        sidecar.calls, sidecar.has_counter = [], has_counter
        sidecar.state, sidecar.failures, self.sidecar = "Ready", dict(failures), sidecar
        self.env["MOONROOM_PAGE_DIR"] = str(self.write("page/index.html", "mooncake").parent)
        room = self.host("--agones", *arguments,
                         env={"AGONES_SDK_HTTP_PORT": str(sidecar.server_port)})
        self.wait_for(lambda: "waiting for the sidecar" in room.log(), "the first try")
        sidecar.server_activate()
        threading.Thread(target=sidecar.serve_forever, daemon=True).start()
        self.addCleanup(sidecar.server_close)
        self.addCleanup(sidecar.shutdown)
        self.wait_for(lambda: ("POST", "/ready", {}) in sidecar.calls, "ready")
        return room, sidecar.calls

    def test_a_room_is_published_allocated_and_shut_down_once_used(self):
        room, calls = self.start_room_then_sidecar()
        key = room.invite.split("#")[1]
        self.assertRegex(key, "^[a-z0-9]{1,63}$")
        before_ready = [call[2] for call in calls[:calls.index(("POST", "/ready", {}))]]
        self.assertIn({"key": "room-key", "value": key}, before_ready)
        self.assertIn({"key": "invite", "value": f"moonroom://games.example:7001#{key}"},
                      before_ready)
        self.assertIn({"key": "web", "value": f"http://games.example:7001/#{key}"}, before_ready)
        self.assertNotIn(("POST", "/allocate", {}), calls)

        self.run_program("ctl", "bots", room.invite, "--count", 2, "--seconds", 2)
        self.assertEqual(room.process.wait(timeout=60), 0)
        self.assertIn(("PATCH", "/v1beta1/counters/players", {"count": "2"}), calls)
        paths = [call[1] for call in calls]
        self.assertEqual([paths.count("/allocate"), paths.count("/shutdown")], [1, 1])
        self.assertGreater(paths.count("/health"), 2)

    def test_the_briefest_visit_uses_the_room(self):
        room, calls = self.start_room_then_sidecar()
        self.run_program("ctl", "bots", room.invite, "--seconds", 0.01)
        self.assertEqual(room.process.wait(timeout=60), 0)
        self.assertIn(("POST", "/allocate", {}), calls)

    def test_an_allocated_room_that_nobody_joins_ends(self):
        room, calls = self.start_room_then_sidecar("--agones-wait", 1)
        self.wait_for(lambda: calls.count(("POST", "/health", {})) >= 2, "two pings")
        self.assertIsNone(room.process.poll())
        self.sidecar.state = "Allocated"
        self.assertEqual(room.process.wait(timeout=60), 0)
        self.assertIn("nobody has joined", room.log())
        self.assertEqual(calls[-1], ("POST", "/shutdown", {}))

    def test_what_fails_at_first_is_tried_again(self):
        room, calls = self.start_room_then_sidecar(
            failures={"/gameserver": 9, "/metadata/annotation": 1, "/shutdown": 1})
        self.wait_for(lambda: "the web annotation" in room.log(), "the links")
        room.stop()
        self.assertEqual(calls.count(("POST", "/shutdown", {})), 2)

    def test_an_undeclared_counter_is_reported_and_not_retried(self):
        room, calls = self.start_room_then_sidecar(has_counter=False)
        self.wait_for(lambda: calls.count(("POST", "/health", {})) >= 2, "two pings")
        room.stop()
        self.assertEqual([call[0] for call in calls].count("PATCH"), 1)
        self.assertIn("declare the counter", room.log())


if __name__ == "__main__":
    unittest.main()
