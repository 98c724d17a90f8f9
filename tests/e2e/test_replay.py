"""`replay` and its results, as a user runs them."""

import csv
import hashlib
import io
import json
import unittest

from harness import SOURCE, Case, json_lines

PINNED = sorted((SOURCE / "tests" / "fixtures").glob("revision-*.mrec"))
LATER_RELEASE = "next_revision_server"
TIERS = ["champion", "straight", "three_reds", "four_alike", "two_reds", "one_red"]


def trimmed_to(value, model):
    """`value` without the fields that later releases have added to `model`."""
    if isinstance(value, dict) and isinstance(model, dict):
        return {key: trimmed_to(value[key], model[key]) for key in model}
    if isinstance(value, list) and len(value) == len(model):
        return [trimmed_to(*pair) for pair in zip(value, model)]
    return value


class Replay(Case):
    def simulate(self, ticks=700):
        walk = [{"tick": 0, "move": [0.6, 0.3]}, {"tick": 50, "jump": True},
                {"tick": 200, "move": [-1, 0], "run": True}]
        self.write("walk.json", {"ticks": ticks, "every": 1, "seed": 1,
                                 "players": [{"inputs": walk}, {}]})
        return self.run_program("server", "sim", "walk.json", "--record", "中秋 a.mrec").stdout

    def replay(self, *arguments, status=0):
        result = self.run_program("server", "replay", *arguments, "--json", status=status)
        return json_lines(result.stdout)[-1], result.stderr

    def digest(self, name):
        return hashlib.blake2b((self.folder / name).read_bytes(), digest_size=32).hexdigest()

    def test_expect_passes_only_the_files_own_digest(self):
        self.simulate(60)
        digest = self.digest("中秋 a.mrec")
        self.assertTrue(self.replay("中秋 a.mrec", "--expect", digest.upper())[0]["expected"])
        other = digest[::-1]
        summary, log = self.replay("中秋 a.mrec", "--expect", other, status=1)
        self.assertEqual((summary["verified"], summary["expected"]), (False, False))
        self.assertIn("not the file that the room wrote", log)
        text = self.run_program("server", "replay", "中秋 a.mrec", "--expect", other, status=1)
        self.assertNotIn("Verified", text.stdout)
        self.run_program("server", "replay", "中秋 a.mrec", "--expect", digest[1:], status=2)

    def test_a_part_is_cut_out_and_never_called_verified(self):
        trace = self.simulate().splitlines()
        cut = ("server", "replay", "中秋 a.mrec", "-o", "part.mrec")
        self.run_program(*cut, "--from", "0:01:00", status=1)
        self.run_program(*cut, "--from", 5, "--to", 5, status=2)
        self.run_program(*cut, "--from", "2.5", "--to", "0:00:11")
        self.assertEqual(
            self.run_program("server", "replay", "part.mrec", "--trace").stdout.splitlines(),
            trace[150:660])
        summary, _ = self.replay("part.mrec")
        self.assertEqual((summary["complete"], summary["unproved"][0]["kind"]), (False, "excerpt"))
        self.assertRegex(self.run_program("server", "replay", "part.mrec").stdout,
                         "^Only partly proved.*\nNot proved: it is a part cut out")

    def test_the_prize_list_names_each_prize_once(self):
        seats = json.loads(PINNED[0].with_suffix(".json").read_bytes())["standings"]
        for order, heading in ("people", "桌号"), ("prizes", "奖项"):
            text = self.run_program(LATER_RELEASE, "replay", PINNED[0], "--results", order,
                                    "--lang", "zh").stdout
            self.assertTrue(text.startswith(f"\ufeff{heading},"), text)
            self.assertEqual(sum(int(row["数量"]) for row in csv.DictReader(io.StringIO(text))),
                             sum(sum(seat["prizes"].values()) for seat in seats))

    def test_it_ends_on_the_hash_of_sim_and_traces_the_same_lines(self):
        trace = self.simulate()
        last_hash = json_lines(trace)[-1]["hash"]
        summary, _ = self.replay("中秋 a.mrec")
        self.assertEqual(summary, {"ticks": 700, "hash": last_hash, "verified": True,
                                   "complete": True, "digest": self.digest("中秋 a.mrec")})
        self.assertEqual(self.run_program("server", "replay", "中秋 a.mrec", "--trace").stdout, trace)
        self.assertIn(last_hash, self.run_program("server", "replay", "中秋 a.mrec").stdout)

    def test_cut_short_exits_0_and_damage_exits_1(self):
        hashes = {line["tick"]: line["hash"] for line in json_lines(self.simulate())}
        whole = (self.folder / "中秋 a.mrec").read_bytes()
        place = len(whole) - 2000

        summary, log = self.replay(self.write("cut.mrec", whole[:place]))
        self.assertEqual(summary, {"ticks": summary["ticks"], "hash": hashes[summary["ticks"]],
                                   "verified": True, "complete": False,
                                   "digest": self.digest("cut.mrec")})
        self.assertIn(f"cut short at byte {place}, after tick {summary['ticks']}", log)

        flipped = whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1:]
        damaged, log = self.replay(self.write("bad.mrec", flipped), status=1)
        self.assertEqual((damaged["hash"], damaged["verified"], damaged["complete"]),
                         (summary["hash"], False, False))
        self.assertIn(f"damaged at byte {damaged['damaged_at_byte']}", log)

    def test_what_is_no_recording_gets_one_line(self):
        self.write("empty.mrec", b"")
        self.write("level.mrec", b"glTF" * 20)
        for path, cause in [("absent.mrec", "no such file"), ("empty.mrec", "is empty"),
                            ("level.mrec", "not a Moonroom recording"), (".", "folder")]:
            result = self.run_program("server", "replay", path, "--results", "csv", status=1)
            self.assertEqual((result.stdout, result.stderr.count("\n")), ("", 1))
            self.assertIn(f"{path}: ", result.stderr)
            self.assertIn(cause, result.stderr)
        self.run_program("server", "replay", "a", "--results", "csv", "--json", status=2)

    def test_an_existing_recording_is_kept(self):
        path = self.write("a.mrec", "precious")
        self.write("idle.json", {"ticks": 1})
        result = self.run_program("server", "sim", "idle.json", "--record", path, status=1)
        self.assertIn("exists", result.stderr)
        self.assertEqual(path.read_text(), "precious")

    def test_a_later_revision_says_that_it_cannot_verify(self):
        self.simulate(60)
        result = self.run_program(LATER_RELEASE, "replay", "中秋 a.mrec", "--json", status=1)
        self.assertIn("cannot re-verify", result.stderr)
        summary = json.loads(result.stdout)
        self.assertEqual((summary["ticks"], summary["verified"], summary["complete"]),
                         (60, False, True))

    def test_a_later_revision_exports_every_pinned_recording(self):
        self.assertTrue(PINNED)
        for path in PINNED:
            result = self.run_program(LATER_RELEASE, "replay", path, "--results", "json")
            self.assertIn("cannot re-verify", result.stderr)
            pinned = {**json.loads(path.with_suffix(".json").read_bytes()), "verified": False}
            self.assertEqual(trimmed_to(json.loads(result.stdout), pinned), pinned)

    def test_results_add_up_and_agree_with_score(self):
        results = json.loads(
            self.run_program(LATER_RELEASE, "replay", PINNED[-1], "--results", "json").stdout)
        scored = [throw for throw in results["throws"] if throw["outcome"] == "scored"]
        rolls = "".join("".join(map(str, throw["faces"])) + "\n" for throw in scored)
        ranks = json_lines(self.run_program("server", "score", stdin=rolls).stdout)
        self.assertEqual([throw["rank"] for throw in scored], [line["rank"] for line in ranks])

        first = results["standings"][0]
        self.assertEqual((first["place"], first["champion"], first["prizes"]["champion"]),
                         (1, True, 1))
        for seat in results["standings"]:
            own = [throw["prizes"] for throw in scored if throw["key"] == seat["key"]]
            for tier in TIERS[1:]:
                self.assertEqual(seat["prizes"][tier], sum(won.get(tier, 0) for won in own))

    def test_csv_suits_excel_and_holds_no_formula(self):
        process = self.start_program(LATER_RELEASE, "replay", PINNED[0], "--results", "csv")
        raw = process.stdout.buffer.read()
        self.assertTrue(raw.startswith(b"\xef\xbb\xbf"))
        self.assertEqual(raw.count(b"\n"), raw.count(b"\r\n"))
        text = raw.decode("utf-8-sig")

        rows = list(csv.reader(io.StringIO(text, newline=""), strict=True))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        self.assertEqual(rows[0][:16], ["row", "game", "time", "place", "player", "outcome",
                                        "faces", "rank", "rank_name", "prizes", *TIERS])
        table = [dict(zip(rows[0], row)) for row in rows[1:]]
        self.assertEqual({row["player"] for row in table},
                         {"阿嬷", "'=1+1", 'Li, "Wei"', "'＠小明;'-2"})
        pinned = json.loads(PINNED[0].with_suffix(".json").read_bytes())
        self.assertEqual([row["faces"].split() for row in table if row["row"] == "throw"],
                         [list(map(str, throw["faces"])) for throw in pinned["throws"]])
        self.assertEqual([int(row["one_red"]) for row in table if row["row"] == "standing"],
                         [seat["prizes"]["one_red"] for seat in pinned["standings"]])
        self.assertIn("'+1 月饼 ×1", [row["prizes"] for row in table])

        # Excel splits at semicolons where a comma is the decimal mark.
        for cell in [cell for row in rows for cell in row] + text.split(";"):
            self.assertFalse(cell.lstrip(' "').startswith(tuple("=+-@＝＋－＠")), cell)


if __name__ == "__main__":
    unittest.main()
