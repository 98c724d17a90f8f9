"""Trust, administration and bots, over real ENet."""

import math
import os
import re
import signal
import socket
import stat
import unittest

from ctl_case import CtlCase, floor_obj
from harness import ADMIN_TOKEN, json_lines

NO_TOKEN = {"MOONROOM_ADMIN_TOKEN": ""}


class Trust(CtlCase):
    def test_a_changed_key_is_refused_until_it_is_accepted(self):
        room = self.host("--data-dir", "first")
        address = f"127.0.0.1:{room.port}"
        self.ctl("status", address)
        room.stop()
        room = self.host("--data-dir", "first", port=room.port)
        self.ctl("status", address)
        room.stop()

        other = self.host("--data-dir", "second", port=room.port)
        self.refused("does not have the key in this invite", "status", room.invite)
        self.refused("has changed", "bots", address, "--seconds", 1)
        advice = self.refused("has changed", "status", address)
        self.ctl("status", re.search(r"moonroom://\S+", advice)[0])
        self.ctl("status", address)
        other.stop()

        self.host("--data-dir", "first", port=room.port)
        advice = self.refused("has changed", "status", address)
        self.ctl(*advice.split("moonroom-ctl ")[-1].split())
        self.ctl("status", address)

    def test_keys_are_private_and_damage_is_reported(self):
        self.host("--data-dir", "data").stop()
        key, = (self.folder / "data").glob("*.key")
        self.assertEqual(stat.S_IMODE(key.stat().st_mode), 0o600)
        key.write_text("torn")
        result = self.run_program("server", "host", "--bind", "127.0.0.1", "--port", 0,
                                  "--data-dir", "data", status=1)
        self.assertIn("not a Moonroom key file", result.stderr)
        self.assertEqual(key.read_text(), "torn")

    def test_secrets_are_needed(self):
        room = self.host(env={"MOONROOM_PASSWORD": "osmanthus"})
        self.refused("password", "status", room.invite, env=NO_TOKEN)
        self.refused("(?i)wrong password", "bots", room.invite, env={"MOONROOM_PASSWORD": "x"})
        self.refused("token", "lock", room.invite, env={"MOONROOM_ADMIN_TOKEN": "x"})
        self.refused("MOONROOM_ADMIN_TOKEN", "lock", room.invite, env=NO_TOKEN)
        guest = {**NO_TOKEN, "MOONROOM_PASSWORD": "osmanthus"}
        status, = json_lines(self.ctl("status", room.invite, "--json", env=guest).stdout)
        self.assertEqual((status["players"], status["game"]["phase"]), ([], "idle"))
        config = self.write("room.json", {"password": "osmanthus", "admin_token": ADMIN_TOKEN})
        self.ctl("bots", room.invite, "--seconds", 0.1, "--config", config)
        self.ctl("lock", room.invite, "--config", config, env=NO_TOKEN)
        self.assertNotRegex(room.log(), f"osmanthus|{ADMIN_TOKEN}")


class Administration(CtlCase):
    def test_mute_kick_and_ban(self):
        room = self.host()
        bots = self.start_bots(room.invite, 3)
        self.ctl("mute", room.invite, "bot1")
        self.assertTrue(self.players(room)["bot1"]["muted"])
        self.assertRegex(self.ctl("status", room.invite).stdout, r"bot1 .*\(muted\)")
        self.ctl("unmute", room.invite, f"#{self.players(room)['bot1']['slot']}")
        self.assertFalse(self.players(room)["bot1"]["muted"])
        self.ctl("say", room.invite, "中秋", "快乐")
        self.refused("nobody-here", "kick", room.invite, "nobody-here")

        self.ctl("kick", room.invite, "bot2")
        self.ctl("ban", room.invite, "bot3")
        self.assertEqual(list(self.players(room)), ["bot1"])
        banned, = self.status(room)["banned"]
        self.ctl("unban", room.invite, banned["key"][:12])
        self.assertEqual(self.status(room)["banned"], [])
        self.assertEqual(self.stop_bots(bots, status=1)["connected"], 1)
        self.assertIn("kicked", bots.log.read_text())

    def test_a_slow_disk_holds_up_only_the_answer(self):
        room = self.host("--data-dir", "data", "--no-record")
        self.start_bots(room.invite, 2)
        slow = self.folder / "data/bans.txt"
        os.mkfifo(slow)  # a write to it waits for a reader
        ban = self.start_program("ctl", "ban", room.invite, "bot1")
        self.wait_for(lambda: list(self.players(room)) == ["bot2"], "the ban")
        mute = self.start_program("ctl", "mute", room.invite, "bot2")
        self.wait_for(lambda: self.players(room)["bot2"]["muted"], "the mute")
        self.assertIsNone(ban.poll())
        self.end(mute)

        self.assertIn("bot1", slow.read_text())
        self.assertEqual(ban.wait(60), 0)
        room.stop()
        self.assertIn("bot2", (self.folder / "data/mutes.txt").read_text())

    def test_a_decision_that_cannot_be_saved_holds_and_says_so(self):
        room = self.host("--data-dir", "data", "--no-record")
        (self.folder / "data/locked.txt").mkdir()
        self.refused("locked, but only until a restart", "lock", room.invite)
        self.refused("locked", "bots", room.invite)

    def test_a_locked_or_full_room_says_so(self):
        room = self.host("--max-players", 2)
        self.ctl("lock", room.invite)
        self.refused("locked", "bots", room.invite)
        room.process.kill()
        room.process.wait()
        room = self.host("--resume", room.listening["recording"])
        self.refused("locked", "bots", room.invite)
        self.assertIn("still locked", room.log())
        room.stop()
        room = self.host("--max-players", 2)
        self.ctl("bots", room.invite, "--seconds", 0.1)
        self.ctl("lock", room.invite)
        self.ctl("unlock", room.invite)
        result = self.ctl("bots", room.invite, "--count", 3, "--seconds", 0.1, status=1)
        self.assertRegex(result.stderr, "1 of 3 bots.*full")


class Bots(CtlCase):
    def test_they_play_through_a_bad_network(self):
        room = self.host()
        _, invite = self.relay(room, "--delay", 75, "--jitter", 30, "--loss", 0.05,
                               "--duplication", 0.05)
        bots = self.start_bots(invite, 2, "--play")
        self.wait_for(lambda: self.status(room)["game"]["throws"] > 0, "a throw")
        self.ctl("game", room.invite, "pause")
        self.wait_for(lambda: self.status(room)["game"]["phase"] == "paused", "the pause")
        self.ctl("game", "stop", room.invite)
        self.wait_for(lambda: self.status(room)["game"]["number"] == 2, "another game")
        result = self.stop_bots(bots)
        self.assertEqual(result["connected"], 2)
        self.assertGreater(result["down_kbit_s"], result["snapshots_per_s"] * 56 * 8 / 1000)

    def check_that_silence_is_one_line(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            self.refused("answer", "status", f"127.0.0.1:{silent.getsockname()[1]}")

    def test_they_come_back_from_a_new_address_and_walk_on(self):
        room = self.host("--level", self.write("floor.obj", floor_obj(6)))
        relay, invite = self.relay(room)
        bots = self.start_bots(invite, 2)
        before = self.players(room)
        relay.send_signal(signal.SIGUSR1)
        self.check_that_silence_is_one_line()  # while the bots are timing out
        self.wait_for(lambda: room.log().count("has returned") >= 2, "the bots to return")
        for name, player in self.players(room).items():
            self.assertEqual((player["key"], player["slot"]),
                             (before[name]["key"], before[name]["slot"]))
            self.wait_for(lambda: math.dist(self.players(room)[name]["pos"], player["pos"]) > 1,
                          "a walk")
        self.assertEqual(self.stop_bots(bots)["connected"], 2)


if __name__ == "__main__":
    unittest.main()
