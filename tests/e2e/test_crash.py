"""A real room that is killed, or whose disk is full, and its recording."""

import json
import resource
import unittest

from harness import Case, Room, json_lines

TICK_HZ = 60


class Crash(Case):
    def start_game(self, room, count=3):
        self.start_program("ctl", "bots", room.invite, "--count", count, "--seconds", 240, "--play")

    def live_throws(self, room):
        return json.loads(self.run_program("ctl", "results", room.invite, "json").stdout)["throws"]

    def playing(self, room):
        return sorted((player["key"], player["table"]) for player in self.status(room)["players"]
                      if player["standing"] == "playing")

    def unclosed(self):
        return json.loads(
            self.run_program("server", "unclosed", "--data-dir", "room", "--json").stdout)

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
            self.assertEqual((after["verified"], after["complete"]), (True, False))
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
                                    "verified": True, "complete": True,
                                    "digest": stopped["digest"]})

    def test_results_that_the_disk_refuses_are_printed_and_the_room_exits_1(self):
        room = self.host("--record", "full.mrec")
        size = (self.folder / "full.mrec").stat().st_size
        resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE, (size, size))
        self.start_game(room)
        live = self.wait_for(lambda: self.live_throws(room), "a throw")
        room.process.terminate()
        printed, stopped = json_lines(room.process.communicate(timeout=60)[0])[-2:]
        self.assertEqual((room.process.returncode, printed["event"], stopped["event"]),
                         (1, "results", "stopped"))
        self.assertEqual(printed["throws"][:len(live)], live)
        self.assertIn("cannot write", room.log())

    def test_auto_resume_carries_on_the_same_evening(self):
        flags = ("--auto-resume", "--tables", 2, "--recordings-limit-mb", 0, "--data-dir", "room")
        room = self.host(*flags)
        self.assertFalse(room.listening["resumed"])
        self.start_game(room, count=5)
        self.wait_for(lambda: {throw["table"] for throw in self.live_throws(room)} == {1, 2},
                      "a throw at each table")
        self.run_program("ctl", "ban", room.invite, self.status(room)["players"][4]["key"])
        self.run_program("ctl", "lock", room.invite)
        playing, announced = self.playing(room), self.live_throws(room)
        self.assertEqual(self.unclosed(), {"recording": None})
        room.process.kill()
        room.process.wait()
        draft = self.write("room/level.mrl.0123abcd.tmp", "half a level")
        self.assertEqual(self.unclosed()["tables"], 2)

        resumed = self.host(*flags, port=room.port)
        self.assertEqual((resumed.listening["resumed"], resumed.invite), (True, room.invite))
        self.assertFalse(draft.exists())
        self.wait_for(lambda: self.playing(resumed) == playing, "the bots to return")
        self.wait_for(lambda: len(self.live_throws(resumed)) > len(announced), "play to go on")
        self.assertTrue(self.status(resumed)["locked"])
        self.assertEqual(sum(not line.startswith("#") for line
                             in (self.folder / "room/bans.txt").read_text().splitlines()), 1)
        digest = resumed.stop()["digest"]

        files = resumed.listening["recording"], room.listening["recording"]
        whole = json.loads(self.run_program("server", "replay", *files, "--expect", digest,
                                            "--results", "json").stdout)
        self.assertEqual((whole["verified"], whole["complete"]), (True, True))
        self.assertEqual(whole["throws"][:len(announced)], announced)
        self.assertTrue(any(throw["witnesses"] for throw in announced))

        afresh = self.host(*flags)
        self.assertEqual((afresh.listening["resumed"], self.status(afresh)["locked"]),
                         (False, False))


if __name__ == "__main__":
    unittest.main()
