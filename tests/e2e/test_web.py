"""The page's server and its socket, with a small page of the test's own."""

import gzip
import http.client
import json
import os
import socket
import struct
import subprocess
import unittest

from harness import Case, program
from web_socket import (ACCEPT, CLOSE, CONNECT, CONTROL, DISCONNECT, PING, PONG, TEXT, WebSocket,
                        connect_message, frame)

INDEX = "<!doctype html><title>博饼</title>" + "<p>mooncake</p>" * 100
CLOSE_CROWDED_ADDRESS = 5


class WebCase(Case):
    def setUp(self):
        super().setUp()
        self.write("page/index.html", INDEX)
        self.write("page/play.wasm", b"\0asm" + os.urandom(3000))
        self.env["MOONROOM_PAGE_DIR"] = str(self.folder / "page")

    def room(self, *arguments, **options):
        return self.host("--no-record", *arguments, **options)

    def get(self, port, path, headers=None, method="GET", body=None, host="127.0.0.1"):
        connection = http.client.HTTPConnection(host, port, timeout=60)
        self.addCleanup(connection.close)
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read()

    def open_socket(self, room, *headers, **options):
        opened = WebSocket(room.listening["web_port"], headers, **options)
        self.addCleanup(opened.close)
        return opened

    def open_tcp(self, port):
        opened = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.addCleanup(opened.close)
        return opened

    def is_admitted(self, room, *headers):
        """Whether the room answers the first message of a handshake."""
        opened = self.open_socket(room, *headers)
        opened.send(connect_message())
        opened.send(bytes([CONTROL, 9]) + bytes(31))
        kind, rest = opened.expect(CONTROL, DISCONNECT)
        if kind == DISCONNECT:
            self.assertEqual(rest[0], CLOSE_CROWDED_ADDRESS)
        return kind == CONTROL


class Page(WebCase):
    def test_files_are_compressed_cached_and_guarded(self):
        room = self.room()
        port, key = room.port, room.invite.split("#")[1]
        self.assertEqual(room.listening["web"], f"http://127.0.0.1:{port}/#{key}")
        status, plain, body = self.get(port, "/?lang=zh", {"Accept-Encoding": "br, gzip;q=0"})
        self.assertEqual((status, body.decode()), (200, INDEX))
        self.assertEqual(plain["Content-Type"], "text/html; charset=utf-8")
        self.assertEqual(plain["X-Content-Type-Options"], "nosniff")
        self.assertIn("default-src 'none'", plain["Content-Security-Policy"])
        self.assertIn(f"ws://127.0.0.1:{port}", plain["Content-Security-Policy"])

        _, packed, body = self.get(port, "/", {"Accept-Encoding": "deflate, GZIP"})
        self.assertEqual(gzip.decompress(body).decode(), INDEX)
        self.assertNotEqual(plain["ETag"], packed["ETag"])
        self.assertEqual(self.get(port, "/", {"If-None-Match": "W/" + plain["ETag"]})[::2],
                         (304, b""))
        self.assertEqual(self.get(port, "/", {"If-None-Match": '"older"'})[0], 200)
        _, headers, body = self.get(port, "/play.wasm", method="HEAD")
        self.assertEqual((headers["Content-Type"], headers["Content-Length"], body),
                         ("application/wasm", "3004", b""))
        _, headers, _ = self.get(port, "/", {"Host": "a; script-src *"})
        self.assertNotIn("*", headers["Content-Security-Policy"])

    def test_nothing_else_is_served(self):
        self.write("secret", "osmanthus")
        port = self.room("--http-port", 0).port
        for path in ("/metrics", "/healthz", "/../secret", "/%2e%2e/secret", "//", "/<b>"):
            status, _, body = self.get(port, path)
            self.assertEqual((status, body), (404, b"There is no such file.\n"))
        self.assertEqual(self.get(port, "/", method="POST")[0], 405)
        self.assertEqual(self.get(port, "/", {"Content-Length": str(10 ** 12)})[0], 400)
        self.assertIn(self.get(port, "/", {"Cookie": "a" * 16384})[0], (413, 431))
        self.assertEqual(self.get(port, "/ws")[0], 426)

    def test_slow_and_silent_connections_end_and_keep_no_one_out(self):
        room = self.room("--max-players", 1)
        silent, slow = self.open_tcp(room.port), self.open_tcp(room.port)
        slow.sendall(b"GET / HTTP/1.1\r\nCookie: ")
        mute = [self.open_socket(room) for _ in range(120)]
        self.assertTrue(self.is_admitted(room))

        def is_cut_off():
            try:
                return not slow.send(b"a")
            except ConnectionError:
                return True

        self.wait_for(is_cut_off, "the end of a slow request", seconds=18)
        self.assertEqual(silent.recv(1), b"")
        self.assertEqual(mute[-1].frames_until_closed()[-1][0], CLOSE)

    def test_idle_connections_give_way_when_descriptors_are_few(self):
        process = self.start_program("prlimit", "--nofile=200:200", program("server"), "host",
                                     "--bind", "127.0.0.1", "--port", 0, "--json")
        port = json.loads(process.stdout.readline())["port"]
        idle = [self.open_tcp(port) for _ in range(300)]
        self.assertEqual(self.get(port, "/")[0], 200)
        self.assertEqual(idle[0].recv(1), b"")
        self.assertIn("limit on open files", process.log.read_text())

    def test_the_terminal_shows_a_code_that_scans(self):
        text = self.run_program("server", "host", "--bind", "127.0.0.1", "--port", 0, "--ticks", 1,
                                "--no-record").stdout
        rows = [line for line in text.splitlines() if line.startswith("█")]
        pixels = [bytes(255 * (block in light) for block in row for _ in range(4)) * 4
                  for row in rows for light in ("█▀", "█▄")]
        picture = self.write("code.pgm", b"P5 %d %d 255\n" % (4 * len(rows[0]), 4 * len(pixels))
                             + b"".join(pixels))
        scanned = subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", picture], check=True,
                                 capture_output=True, encoding="utf-8").stdout
        self.assertRegex(scanned, r"^http://127\.0\.0\.1:\d+/#[a-z2-7]{52}\n$")
        self.assertIn("In a browser: " + scanned, text)


class Ports(WebCase):
    def test_a_taken_tcp_port_only_warns(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            room = self.room("--web-port", taken.getsockname()[1])
            self.assertIsNone(room.listening["web"])
            self.assertIn("already in use", room.log())
            self.assertEqual(self.status(room)["players"], [])

    def test_a_room_too_large_for_the_systems_udp_buffer_warns(self):
        # Linux's default holds 512 datagrams, which is two from each of 256 clients.
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
            clients = probe.getsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF) * 256 // 425984
        for players in (8, 2048):
            log = self.room("--max-players", players).log()
            self.assertEqual(f"inputs of about {clients} clients" in log, players > clients, log)

    def test_no_web_opens_no_tcp_port(self):
        listening = self.room("--no-web").listening
        self.assertEqual((listening["web"], listening.get("web_port")), (None, None))

    def test_a_server_with_no_page_says_so_and_keeps_its_socket(self):
        (self.folder / "page/index.html").unlink()
        room = self.room()
        self.assertIsNone(room.listening["web"])
        self.assertIn("without its page", room.log())
        self.assertIn(b"without its page", self.get(room.port, "/")[2])
        self.assertTrue(self.is_admitted(room))

    def test_links_name_what_the_host_gave(self):
        def web(*arguments):
            listening = self.room(*arguments).listening
            return listening["web"].split("#")[0].replace(str(listening["web_port"]), "OWN")

        self.assertEqual(web("--public-address", "den:7"), "http://den:7/")
        self.assertEqual(web("--public-address", "den:7", "--web-port", 0), "http://den:OWN/")
        self.assertEqual(web("--public-address", "[2001:db8::a]"), "http://[2001:db8::a]:OWN/")
        self.assertEqual(web("--public-url", "https://Den/east"), "https://den/east/")
        self.assertEqual(web("--bind", "lo"), "http://127.0.0.1:OWN/")
        for flag, value in (("--public-url", "den"), ("--trusted-proxy", "10.0.0.0/33")):
            result = self.run_program("server", "host", "--bind", "127.0.0.1", "--port", 0, flag,
                                      value, status=1)
            self.assertIn(flag, result.stderr)


class Socket(WebCase):
    def test_only_the_rooms_own_page_may_connect(self):
        room = self.room("--public-url", "https://rooms.example/east/")
        for origin, status in ((f"http://den:{room.port}", 101), ("https://rooms.example", 101),
                               ("http://rooms.example", 403), ("http://den:1", 403), ("null", 403)):
            self.assertEqual(self.open_socket(room, ("Origin", origin)).status, status, origin)
        self.assertEqual(self.open_socket(room).headers["Sec-WebSocket-Accept"], ACCEPT)
        self.assertEqual(self.open_socket(room, ("Sec-WebSocket-Key", "short")).status, 400)
        self.assertEqual(self.open_socket(room, ("Sec-WebSocket-Version", "8")).status, 426)

    def test_early_fragmented_and_pinged_messages_are_understood(self):
        message = connect_message()
        opened = self.open_socket(self.room(), early=frame(message[:2], final=False))
        opened.send(b"tea", opcode=PING)
        opened.send(message[2:], opcode=0)
        self.assertEqual(opened.read_frame(), (PONG, b"tea"))
        opened.expect(CONNECT)

    def test_bad_frames_end_only_their_own_connection(self):
        room = self.room()
        for bad, code in ((frame(b"a", size=1 << 40), 1009), (frame(b"a", masked=False), 1002),
                          (frame(b"hello", opcode=TEXT), 1003), (frame(b"a", opcode=3), 1002),
                          (frame(b"\x09junk"), 1000), (frame(b""), 1000),
                          (frame(bytes(20000), final=False) + frame(b"a", 0, size=20000), 1009)):
            opened = self.open_socket(room)
            opened.socket.sendall(frame(connect_message()) + bad)
            opcode, payload = opened.frames_until_closed()[-1]
            self.assertEqual((opcode, struct.unpack(">H", payload[:2])[0]), (CLOSE, code))
        self.assertTrue(self.is_admitted(room))
        room.stop()

    def test_limits_count_a_forwarded_address_only_from_a_named_proxy(self):
        def sent_for(*addresses):
            return [("X-Forwarded-For", address) for address in addresses]

        config = self.write("room.json", {"max_connections_per_address": 1})
        room = self.room("--config", config, "--trusted-proxy", "127.0.0.0/8, 10.0.0.1")
        for addresses, admitted in ((["192.0.2.1"], True), (["192.0.2.1:99, 10.0.0.1"], False),
                                    (["192.0.2.2", "192.0.2.1"], False), (["192.0.2.2"], True),
                                    (["2001:db8::1"], True), (["[2001:db8::2]:99"], False),
                                    (["2001:db8:0:1::1"], True)):
            self.assertEqual(self.is_admitted(room, *sent_for(*addresses)), admitted, addresses)
        room = self.room("--config", config)
        self.assertTrue(all(self.is_admitted(room, *sent_for("192.0.2.1")) for _ in range(2)))


if __name__ == "__main__":
    unittest.main()
