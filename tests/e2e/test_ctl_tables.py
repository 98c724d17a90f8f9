"""moonroom-ctl in a room of several tables, and over WebSocket."""

import csv
import io
import json
import signal
import unittest

from ctl_case import CtlCase, floor_obj
from harness import json_lines


class Evening(CtlCase):
    def phases(self, room):
        return [table["game"]["phase"] for table in self.status(room)["tables"]]

    def results(self, room):
        return json.loads(self.ctl("results", room.invite, "json").stdout)

    def test_the_stream_the_live_results_and_the_recording_agree(self):
        room = self.host("--tables", 2, "--record", "evening.mrec")
        watch = self.start_program("ctl", "watch", room.invite)
        self.wait_for(lambda: "watching" in watch.log.read_text(), "the watch")
        bots = self.start_bots(room.invite, 4, "--play", "--transport", "websocket")
        self.wait_for(lambda: all(t["game"]["throws"] for t in self.status(room)["tables"]),
                      "a throw at each table")
        self.assertEqual([(t["table"], t["players"]) for t in self.status(room)["tables"]],
                         [(1, 2), (2, 2)])
        self.ctl("settings", room.invite, "--host-runs-games", "yes")
        self.ctl("game", room.invite, "pause", "--table", 2)
        self.assertEqual(self.phases(room), ["playing", "paused"])
        self.ctl("game", room.invite, "stop")
        self.assertEqual(self.phases(room), ["over", "over"])
        self.assertEqual(self.stop_bots(bots)["connected"], 4)

        live = self.results(room)
        live_csv = self.ctl("results", room.invite, "csv").stdout
        self.ctl("recording", room.invite, "copy.mrec")
        room.stop()
        events = json_lines(watch.communicate(timeout=60)[0])
        self.assertEqual(watch.returncode, 0)

        for name in ("evening.mrec", "copy.mrec"):
            replayed = json.loads(self.run_program("server", "replay", name, "--results",
                                                   "json").stdout)
            self.assertTrue(replayed.pop("verified"))
            del replayed["complete"]
            self.assertEqual(live, replayed)
        self.assertEqual(live_csv, self.run_program("server", "replay", "evening.mrec",
                                                    "--results", "csv").stdout)
        counted = [t for t in live["throws"] if t["outcome"] == "scored"]
        self.assertEqual([(e["table"], e["player"], e["faces"]) for e in events
                          if e["event"] == "throw" and e["outcome"] == "scored"],
                         [(t["table"], t["player"], t["faces"]) for t in counted])
        self.assertEqual({e["table"]: e["code"] for e in events if e["event"] == "game_ended"},
                         {game["table"]: game["code"] for game in live["games"]})
        self.assertNotIn("failed", [e.get("verdict") for e in events])

    def test_the_consoles_requests(self):
        room = self.host("--tables", 3, "--no-record")
        bots = self.start_bots(room.invite, 2)
        self.ctl("move", room.invite, "bot1", "--table", 3)
        self.ctl("move", room.invite, "bot2", "--table", 2)
        self.assertEqual([t["players"] for t in self.status(room)["tables"]], [0, 1, 1])
        self.refused("no table 4", "game", room.invite, "start", "--table", 4)
        self.refused("champion", "game", room.invite, "final")
        self.ctl("game", room.invite, "start")
        self.assertEqual(self.phases(room), ["idle", "playing", "playing"])
        self.ctl("game", room.invite, "stop")

        self.ctl("settings", room.invite, "--name", "中秋", "--prize", "状元", "--label", "=茶具")
        settings = json.loads(self.ctl("settings", room.invite, "--json").stdout)
        self.assertEqual((settings["name"], settings["prizes"]["champion"]["label"]),
                         ("中秋", "=茶具"))
        self.ctl("stand-in", room.invite, "bot1", "--table", 3)
        self.ctl("game", room.invite, "final")
        final = self.wait_for(lambda: self.results(room)["final"], "the final")
        self.assertEqual(final["standings"][0]["player"], "bot1")
        prizes = self.ctl("results", room.invite, "prizes", "--lang", "zh").stdout
        self.assertIn("bot1", [cell for row in csv.reader(io.StringIO(prizes)) for cell in row])

        self.ctl("unseat", room.invite, "bot2")
        self.assertIsNone(self.players(room)["bot2"]["table"])
        self.ctl("close", room.invite)
        self.assertEqual(room.process.wait(60), 0)
        self.assertEqual(bots.wait(60), 1)

    def test_a_guest_reads_the_results_and_nothing_of_the_console(self):
        room = self.host()
        del self.env["MOONROOM_ADMIN_TOKEN"]
        self.assertEqual(self.results(room)["throws"], [])
        self.assertEqual(self.ctl("watch", room.invite, "--seconds", 0.1).stdout, "")
        self.refused("shar", "recording", room.invite, "copy.mrec")
        self.refused("administrator", "settings", room.invite, "--tables", 2)
        self.ctl("results", room.invite, "xml", status=2)
        self.ctl("game", room.invite, "final", "--table", 1, status=2)

    def test_upload_takes_the_fit_flags_and_can_spare_games(self):
        room = self.host("--tables", 2, "--no-record")
        self.start_bots(room.invite, 1)
        self.ctl("move", room.invite, "bot1", "--table", 2)
        self.ctl("game", room.invite, "start")
        self.write("ledge.obj", floor_obj(1.2))
        self.assertRegex(self.ctl("upload", room.invite, "ledge.obj", "--scale", 1, "--keep-games",
                                  status=1).stderr, "table 2 is in a game")
        self.assertEqual(self.phases(room), ["idle", "playing"])

        self.write("z.obj", "v -900 -900 0\nv 900 -900 0\nv 900 900 0\nv -900 900 0\nf 1 2 3 4\n")
        sent = json.loads(self.ctl("upload", room.invite, "z.obj", "--up", "z", "--scale", 0.02,
                                   "--start", "5,0,5", "--json").stdout)
        self.assertEqual((sent["scale"], sent["up"]), (0.02, "z"))
        self.assertEqual(self.status(room)["level"]["hash"], sent["hash"])
        self.assertEqual(self.phases(room), ["idle", "playing"])


class Fallback(CtlCase):
    def test_with_no_answer_over_udp_it_turns_to_websocket(self):
        room = self.host("--no-record", "--web-port", 0)
        web_port = room.listening["web_port"]
        self.assertNotEqual(web_port, room.port)
        bots = self.start_bots(room.invite.replace(f":{room.port}#", f":{web_port}#"), 2)
        self.assertEqual(len(self.players(room)), 2)
        bots.send_signal(signal.SIGINT)
        self.assertEqual(json_lines(bots.communicate(timeout=60)[0])[-1]["transport"], "websocket")


if __name__ == "__main__":
    unittest.main()
