"""Each release's moonroom-ctl in the other's room."""

import re
import signal
import socket
import urllib.request

from harness import json_lines
from released_case import ReleasedCase, main, new, old, terrace_obj


class Live(ReleasedCase):
    def throws_in(self, recording):
        results = self.run_program(new("server"), "replay", recording, "--results", "json",
                                   status=None).stdout
        return sum(line.count('"faces"') for line in results.splitlines())

    def play_an_evening(self, server, ctl):
        room = self.host_with(server, "--record", "evening.mrec")
        bots = self.start_bots_with(ctl, room, "--count", 3, "--play", "--name", "客")
        self.wait_for(lambda: self.throws_in("evening.mrec") >= 2, "two throws", seconds=180)
        status = self.status_with(ctl, room)
        self.assertEqual(len(status["players"]), 3)
        self.assert_extends(self.status_with(new("ctl"), room), self.status_with(old("ctl"), room),
                            values=False)

        name = status["players"][0]["name"]
        for request in (("say", "中秋快乐"), ("mute", name), ("unmute", name), ("lock",), ("unlock",)):
            self.run_program(ctl, request[0], room.invite, *request[1:])
        for verb in ("pause", "resume", "stop"):
            self.run_program(ctl, "game", room.invite, verb)
        self.run_program(ctl, "upload", room.invite, self.write("terrace.obj", terrace_obj()))
        self.assertEqual(self.status_with(ctl, room)["level"]["triangles"], 30)

        bots.send_signal(signal.SIGINT)
        self.assertEqual(json_lines(bots.communicate(timeout=60)[0])[-1]["connected"], 3)
        stopped = room.stop()
        replayed = self.lines(new("server"), "replay", "evening.mrec", "--json")[-1]
        self.assert_extends(replayed, {"verified": True, "complete": True, "hash": stopped["hash"]})

    def test_the_released_ctl_plays_and_administers_in_todays_room(self):
        self.play_an_evening(new("server"), old("ctl"))

    def test_todays_ctl_plays_and_administers_in_a_released_room(self):
        self.play_an_evening(old("server"), new("ctl"))

    def test_the_released_ctl_loads_a_level_that_was_baked_today(self):
        self.write("metal.mtl", "newmtl gold\nKd 1 0.8 0.3\nPm 1\nPr 0.2\n")
        model = self.write("terrace.obj", "mtllib metal.mtl\nusemtl gold\n" + terrace_obj())
        room = self.host_with(new("server"), "--level", model)
        report = self.lines(old("ctl"), "bots", room.invite, "--seconds", 1, "--json")[-1]
        self.assertEqual(report["connected"], 1)
        self.assertGreater(report["snapshots_per_s"], 0)

    def answers(self, server):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        room = self.host_with(server, "--http-port", port)
        self.wait_for(lambda: self.run_program(old("server"), "health", "--http-port", port,
                                               status=None).returncode == 0, "health")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{port}/metrics", timeout=60) as reply:
            metrics = set(re.findall(r"^# TYPE .*", reply.read().decode(), re.MULTILINE))
        return room.listening, metrics, room.stop()

    def test_a_room_still_says_all_that_it_said(self):
        listening, metrics, stopped = self.answers(old("server"))
        listening_today, metrics_today, stopped_today = self.answers(new("server"))
        self.assert_extends([listening_today, stopped_today], [listening, stopped], values=False)
        self.assertGreater(len(metrics), 10)
        self.assertLessEqual(metrics, metrics_today)


if __name__ == "__main__":
    main()
