"""A host who reads Chinese gets errors, warnings and verdicts in Chinese."""

import errno
import json
import os
import re
import unittest

from harness import SOURCE, Case

CATALOGUE = SOURCE / "common/translation/catalogue.c"
STRING = r'"(?:[^"\\]|\\.)*"'


def joined(path):
    return re.sub(r'"[\s\\]*\n\s*"', "", path.read_text())


class Catalogue(unittest.TestCase):
    entries = [(json.loads(english), json.loads(chinese)) for english, chinese
               in re.findall(rf"\{{({STRING}),\s*({STRING})\}}", joined(CATALOGUE))]

    def test_every_blank_that_is_filled_exists(self):
        self.assertGreater(len(self.entries), 100)
        for english, chinese in self.entries:
            for number in re.findall(r"\{(.)", chinese):
                self.assertIn(int(number), range(1, english.count("*") + 1), english)

    def test_the_programs_still_say_each_line(self):
        """A line may be put together from parts, so half of its runs of words will do."""
        said = "\n".join(joined(path) for top in ("common", "proto", "server")
                         for path in (SOURCE / top).rglob("*.c") if path != CATALOGUE)
        said = said.replace('\\"', '"') + " ".join(map(os.strerror, errno.errorcode))
        stale = []
        for english, _ in self.entries:
            parts = [part.split() for part in english.split("*")]
            runs = [" ".join(words[i:i + 3]) for words in parts
                    for i in range(max(len(words) - 2, 1)) if words]
            if 2 * sum(run in said for run in runs) < len(runs) and english[7:] not in said:
                stale.append(english)
        self.assertEqual(stale, [], f"reword these in {CATALOGUE.name}")


class Chinese(Case):
    def refusal(self, *arguments, status=1):
        return self.run_program("server", "host", "--bind", "127.0.0.1", *arguments, "--lang", "zh",
                                status=status).stderr

    def test_what_stops_a_room_from_opening(self):
        room = self.host()
        self.assertIn(f"UDP 端口 {room.port} 已被占用", self.refusal("--port", room.port))
        self.assertIn("must be.glb: 文件或文件夹不存在",
                      self.refusal("--port", 0, "--level", "must be.glb"))
        self.write("room.json", '{\n  "tabless": 3}')
        self.assertRegex(self.refusal("--config", "room.json"),
                         'room.json: 第 2 行第 .* 列：tabless: 没有这个键；是不是想写 "tables"？')

    def test_the_locale_chooses_and_json_stays_english(self):
        chinese = {"LANGUAGE": "zh_CN"}
        self.assertIn("--tables 须是 1 到 200 的整数，不能是“0”（参见", self.run_program(
            "server", "host", "--tables", 0, env=chinese, status=2).stderr)
        pinned = SOURCE / "tests/fixtures/revision-1.mrec"
        self.assertRegex(self.run_program("server", "replay", pinned, env=chinese).stdout,
                         "(?s)^已验证 .*注意: 这是第 1 版录像.*摘要: [0-9a-f]{64}\n$")
        self.assertTrue(
            self.run_program("server", "replay", pinned, "--json", env=chinese).stdout.isascii())


if __name__ == "__main__":
    unittest.main()
