"""A real room that is killed, or whose disk is full, and its recording."""

import json
import resource
import unittest

from harness import Case, Room, json_lines

TICK_HZ = 60


class Crash(Case):
    def start_game(self, room):
        self.start_program("ctl", "bots", room.invite, "--count", 3, "--seconds", 120, "--play")

    def results(self, program, path):
        return json.loads(self.run_program(program, "replay", path, "--results", "json").stdout)

    def resume_and_list(self, program, path):
        process = self.start_program(program, "host", "--bind", "127.0.0.1", "--port", 0, "--json",
                                     "--resume", "killed.mrec", "--record", path, "--ticks", 5)
        room = Room(process)
        self.assertEqual(process.wait(timeout=60), 0, room.log())
        return self.results(program, path), room.log()

    def test_a_killed_room_keeps_its_throws_and_resumes_under_any_revision(self):
        room = self.host("--record", "killed.mrec", "--seed", 3)
        self.start_game(room)
        self.wait_for(lambda: any(throw["game"] and throw["outcome"] == "scored"
                                  for throw in self.results("server", "killed.mrec")["throws"]),
                      "a throw in a game")
        room.process.kill()
        room.process.wait()
        before = self.results("server", "killed.mrec")
        self.assertEqual((before["verified"], before["complete"]), (True, False))
        thrown = [throw["faces"] for throw in before["throws"] if throw["game"]]

        for program in ("server", "next_revision_server"):
            after, log = self.resume_and_list(program, f"{program}.mrec")
            self.assertEqual((after["verified"], after["complete"]), (True, True))
            self.assertEqual([throw["faces"] for throw in after["throws"] if "carried" in throw],
                             thrown)
            self.assertEqual([(seat["key"], seat["prizes"]) for seat in after["standings"]],
                             [(seat["key"], seat["prizes"]) for seat in before["standings"]])
            self.assertEqual("cannot re-verify" in log, program != "server", log)

    def test_a_full_disk_is_reported_and_the_room_plays_on(self):
        room = self.host("--record", "full.mrec")
        path = self.folder / "full.mrec"
        # The log is a file too, but far smaller than a recording with its level.
        size = self.wait_for(lambda: path.stat().st_size > 10000 and path.stat().st_size, "a level")
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE, (size, unlimited))
        self.wait_for(lambda: "cannot be written" in room.log(), "the warning")
        tick = self.status(room)["tick"]
        self.wait_for(lambda: self.status(room)["tick"] > tick + TICK_HZ // 4, "more ticks")

        resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        stopped = room.stop()
        replayed = json_lines(self.run_program("server", "replay", path, "--json").stdout)[-1]
        self.assertEqual(replayed, {"ticks": stopped["ticks"], "hash": stopped["hash"],
                                    "verified": True, "complete": True})


if __name__ == "__main__":
    unittest.main()
