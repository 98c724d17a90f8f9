"""Clients of a real room that is killed and then resumed on the same port."""

import signal
import unittest

from harness import Case, json_lines


class Return(Case):
    def players(self, room):
        return sorted((player["slot"], player["name"], player["key"])
                      for player in self.status(room)["players"] if player["standing"] == "playing")

    def test_they_come_back_by_themselves_to_their_own_avatars(self):
        room = self.host("--record", "killed.mrec")
        bots = self.start_program("ctl", "bots", room.invite, "--count", 3, "--json")
        self.wait_for(lambda: len(self.players(room)) == 3, "the bots")
        before, tick = self.players(room), self.status(room)["tick"]

        def recorded_ticks():
            replay = self.run_program("server", "replay", "killed.mrec", "--json")
            return json_lines(replay.stdout)[-1]["ticks"]

        self.wait_for(lambda: recorded_ticks() > tick, "the recording to hold them")
        room.process.kill()
        room.process.wait()

        resumed = self.host("--resume", "killed.mrec", port=room.port)
        self.wait_for(lambda: self.players(resumed) == before, "the bots to return")
        tick = self.status(resumed)["tick"]
        self.wait_for(lambda: self.status(resumed)["tick"] > tick + 60, "them to settle")
        bots.send_signal(signal.SIGINT)
        summary = json_lines(bots.communicate(timeout=60)[0])[-1]
        self.assertEqual((bots.returncode, summary["connected"]), (0, 3), bots.log.read_text())


if __name__ == "__main__":
    unittest.main()
