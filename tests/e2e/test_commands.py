"""sim, score and the command line, as a user meets them."""

import json
import unittest

from harness import Case, json_lines

FLOOR = "v -20 0 -20\nv 20 0 -20\nv 20 0 20\nv -20 0 20\nf 1 4 3 2\n"


class Sim(Case):
    def sim(self, script, *arguments, status=0):
        self.write("levels/floor.obj", FLOOR)
        path = self.write("levels/script.json", script)
        return self.run_program("server", "sim", path, *arguments, status=status)

    def test_an_entry_acts_on_the_next_tick_and_holds(self):
        inputs = [{"tick": 70, "move": [0, 0]}, {"tick": 10, "move": [30, 0]}]
        lines = json_lines(self.sim({"level": "floor.obj", "ticks": 120, "players": [
            {"spawn": [0, 0, 0], "inputs": inputs}]}).stdout)
        speeds = {line["tick"]: line["players"][0]["vel"][0] for line in lines}
        self.assertEqual(speeds[10], 0)
        self.assertGreater(speeds[11], 0)
        self.assertAlmostEqual(speeds[70], 4, places=2)
        self.assertEqual(speeds[120], 0)

    def test_a_long_list_is_read_whole_and_its_mistakes_are_placed(self):
        def script(last):
            waiting = '{"tick": 1, "run": false}, /* ] */\n' * 3000
            return ('{"level": "floor.obj", "ticks": 60, "every": 60, "players": [{"name": "]\\"",'
                    '"spawn": [5, 0, 5]},\n{"spawn": [0, 0, 0], "inputs": ['
                    + waiting + last + "]}]}")
        moved = json.loads(self.sim(script('{"move": [1, 0]}')).stdout)["players"][1]
        self.assertAlmostEqual(moved["vel"][0], 4, places=2)
        self.assertIn("line 3002, column 24: players[1].inputs[3000].move[1]: must be a number",
                      self.sim(script('{"tick": 2, "move": [1,null]}'), status=1).stderr)
        self.assertIn("line 3002, column 13: players[1].inputs[3000].tick: this key is given twice",
                      self.sim(script('{"tick": 2, "tick": 3}'), status=1).stderr)

    def test_it_prints_every_so_often_and_at_the_end(self):
        lines = json_lines(self.sim({"ticks": 25, "every": 10}).stdout)
        self.assertEqual([line["tick"] for line in lines], [10, 20, 25])

    def test_a_player_who_falls_is_put_back(self):
        last = json_lines(self.sim({"level": "floor.obj", "ticks": 240, "every": 240, "players": [
            {"spawn": [19, 0, 0], "inputs": [{"move": [1, 0]}, {"tick": 60, "move": [0, 0]}]}]
        }).stdout)[-1]["players"][0]
        self.assertEqual((last["respawns"], last["grounded"]), (1, True))
        self.assertAlmostEqual(last["pos"][0], 19, places=2)

    def test_the_table_comes_only_when_asked_for(self):
        script = {"level": "floor.obj", "ticks": 600, "every": 600,
                  "players": [{"inputs": [{"tick": 5, "throw": 0.5}]}]}
        self.assertIn("no bowl", self.sim(script).stderr)
        self.assertIn("Player 1 threw", self.sim({**script, "table": True}).stderr)
        self.assertIn("Player 1 threw",
                      self.sim({**script, "config": {"table": True}}, "--json").stderr)

    def test_the_seed_decides_the_throw_and_the_flag_wins(self):
        script = {"ticks": 30, "every": 30, "seed": 1, "players": [{"inputs": [{"throw": 0.5}]}]}
        first = self.sim(script).stdout
        self.assertNotEqual(first, self.sim(script, "--seed", 2).stdout)
        self.assertEqual(first, self.sim({**script, "seed": 2}, "--seed", 1).stdout)

    def test_the_timer_plays_a_whole_game_that_replays(self):
        seat = {"tick": 1, "sit": True}
        result = self.sim({"ticks": 9000, "every": 9000, "config": {"game": {
            "turn_seconds": 1, "time_limit_seconds": 60}}, "players": [
            {"name": "阿明", "inputs": [seat, {"tick": 2, "start": True}]}, {"inputs": [seat]}]},
            "--record", "game.mrec")
        self.assertGreater(result.stderr.count("阿明 threw"), 3)
        verdict = json_lines(self.run_program("server", "replay", "game.mrec", "--json").stdout)[-1]
        self.assertEqual(verdict["hash"], json.loads(result.stdout)["hash"])

    def test_a_mistake_names_its_place(self):
        text = '{"ticks": 5,\r\n "players": [{"inputs": [{"jmup": true}]}]}'
        error = self.sim(text.encode("utf-16"), status=1).stderr
        self.assertIn("script.json: line 2, column 27: players[0].inputs[0].jmup", error)
        self.assertIn('"jump"', error)


class Score(Case):
    def test_rolls_are_read_however_they_are_typed(self):
        text = "\ufeff444411\r\n\r\n4 4 4 4 1 1\n４，４，４，４，１，１\r4,4,4,4,1,1"
        self.assertEqual(json_lines(self.run_program("server", "score", stdin=text).stdout), [
            {"faces": [4, 4, 4, 4, 1, 1], "rank": "gold_flower", "name": "状元插金花"}] * 4)

    def test_a_bad_line_is_named_and_the_rest_are_scored(self):
        result = self.run_program("server", "score", "--rules", "simple", "--json", status=1,
                                  stdin="12345\n444471\n666666\n")
        self.assertEqual(json.loads(result.stdout)["name"], "手捧黑")
        self.assertIn("line 1: a roll has six faces, not 5", result.stderr)
        self.assertIn("line 2: column 5", result.stderr)


class Usage(Case):
    def test_every_program_explains_itself(self):
        for name in ("server", "import", "ctl"):
            self.assertIn("Examples:", self.run_program(name, "--help").stdout)
            self.assertRegex(self.run_program(name, "--version").stdout, r"\d+\.\d+\.\d+")

    def test_wrong_usage_exits_2_with_a_hint(self):
        for words, hint in ((["hots"], "host"), (["host", "--prot", "1"], "--port"),
                            (["host", "--port", "70000"], "65535"), (["sim"], "SCRIPT"),
                            (["host", "--level"], "needs a value"), ([], "replay")):
            self.assertIn(hint, self.run_program("server", *words, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
