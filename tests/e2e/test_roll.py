"""`moonroom-server roll`."""

import math
import unittest

from harness import Case, json_lines


def top_face(quat):
    x, y, z, w = quat
    heights = {3: 2 * (x * y + z * w), 1: 1 - 2 * (x * x + z * z), 2: 2 * (y * z - x * w)}
    heights.update({7 - face: -height for face, height in heights.items()})
    return max(heights, key=heights.get)


def bowl_obj(centre, rings, segments=16):
    lines = [f"v {centre[0] + radius * math.cos(math.tau * i / segments)} {centre[1] + height} "
             f"{centre[2] + radius * math.sin(math.tau * i / segments)}"
             for radius, height in rings for i in range(segments)]
    for first in range(1, segments * (len(rings) - 1), segments):
        for i in range(segments):
            a, b = first + i, first + (i + 1) % segments
            lines.append(f"f {a} {b} {b + segments} {a + segments}")
    return "\n".join(lines) + "\n"


class Roll(Case):
    def roll(self, *arguments, **options):
        return self.run_program("server", "roll", *arguments, **options)

    def test_lines_agree_with_their_poses_and_with_score(self):
        for rules in ("xiamen", "simple"):
            throws = json_lines(self.roll("--count", 200, "--seed", 1, "--strength", 1,
                                          "--rules", rules).stdout)
            self.assertEqual(len(throws), 200)
            for throw in throws:
                self.assertEqual(throw["faces"], [top_face(die["quat"]) for die in throw["dice"]])
                self.assertEqual("rank" in throw, throw["outcome"] == "scored")
            scored = [throw for throw in throws if "rank" in throw]
            self.assertLess(len(scored), 200)
            rolls = "".join("".join(map(str, throw["faces"])) + "\n" for throw in scored)
            ranks = json_lines(self.run_program("server", "score", "--rules", rules,
                                                stdin=rolls).stdout)
            self.assertEqual([throw["rank"] for throw in scored], [line["rank"] for line in ranks])

    def test_only_a_seed_repeats_and_at_any_simd_width(self):
        seeded = self.roll("--count", 5, "--seed", 9).stdout
        self.assertEqual(seeded, self.roll("--count", 5, "--seed", 9,
                                           env={"MOONROOM_SIMD": "scalar"}).stdout)
        self.assertNotEqual(seeded, self.roll("--count", 5, "--seed", 10).stdout)
        self.assertNotEqual(self.roll().stdout, self.roll().stdout)

    def test_positions_are_in_the_coordinates_of_a_far_bowl(self):
        centre = (4000, 12, -4000)
        bowl = self.write("far.obj", bowl_obj(centre, [(0, 0), (0.07, 0), (0.1, 0.06)]))
        config = self.write("small.json", {"dice": {"size": 0.016}})
        result = self.roll("--bowl", bowl, "--config", config, "--count", 20, "--seed", 1)
        self.assertEqual(result.stderr, "")
        scored = [throw for throw in json_lines(result.stdout) if throw["outcome"] == "scored"]
        self.assertGreater(len(scored), 15)
        for x, y, z in (die["pos"] for throw in scored for die in throw["dice"]):
            self.assertLess(math.hypot(x - centre[0], z - centre[2]), 0.07)
            self.assertAlmostEqual(y - centre[1], 0.009, delta=0.0012)

    def test_the_summary_counts_the_same_throws(self):
        throws = json_lines(self.roll("--count", 101, "--seed", 3).stdout)
        summary = self.roll("--count", 101, "--seed", 3, "--summary").stdout
        faces = [face for throw in throws if "rank" in throw for face in throw["faces"]]
        expected = len(faces) / 6
        chi_square = sum((faces.count(face) - expected) ** 2 for face in range(1, 7)) / expected
        self.assertIn(f"Chi-square {chi_square:.2f}", summary)
        median = sorted(throw["ticks"] for throw in throws)[50] / 60
        self.assertIn(f"median {median:.2f} s", summary)
        self.assertRegex(summary, rf"scored +{len(faces) // 6} ")
        self.assertRegex(summary, rf"needed a tap +{sum(throw['taps'] > 0 for throw in throws)} ")
        self.assertRegex(summary, r"one_red .* 37\.294%  一秀")

    def test_fairness_repeats_under_a_seed_and_depends_on_the_witnesses(self):
        def run(witnesses):
            return json_lines(self.run_program(
                "server", "fairness", "--count", 201, "--strengths", 2, "--seed", 1, "--json",
                "--witnesses", witnesses).stdout)
        rows = run(2)
        self.assertEqual([(row["strength"], row["throws"], row["pairs"] is None) for row in rows],
                         [(0, 101, True), (1, 100, True), (None, 201, False)])
        self.assertEqual(rows[2]["scored"], rows[0]["scored"] + rows[1]["scored"])
        self.assertEqual(run(2), rows)
        self.assertNotEqual(run(1), rows)

    def test_bad_input_gets_one_line(self):
        wall = self.write("wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        huge = self.write("huge.json", {"dice": {"size": 3}})
        for arguments, cause in ((("--bowl", "absent.glb"), "absent.glb"),
                                 (("--bowl", wall), "no width"), (("--config", huge), "size")):
            result = self.roll(*arguments, status=1)
            self.assertEqual((result.stdout, result.stderr.count("\n")), ("", 1))
            self.assertIn(cause, result.stderr)
        self.roll("--strength", 1.5, status=2)
        self.roll("--count", 0, status=2)


if __name__ == "__main__":
    unittest.main()
