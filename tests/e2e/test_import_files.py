"""Downloads as they really arrive, what a model may read, and the commands themselves."""

import json
import os
import socket
import struct
import unicodedata
import unittest

from harness import PUBLIC_LEVELS, json_lines
from models import Gltf, ImportCase, box, floor, obj, png, zipped

MODEL = "mtllib room.mtl\nusemtl wall\n" + obj(floor(10))


def materials(texture):
    return f"newmtl wall\nmap_Kd {texture}\n"


class Finding(ImportCase):
    def textures(self, reference, *options):
        self.write("pack/source/room.mtl", materials(reference).encode(errors="surrogateescape"))
        report = self.inspect("pack/source/room.obj", MODEL, *options)
        self.assertEqual(bool(report["warnings"]), not report["textures"])
        return len(report["textures"])

    def test_stale_references_are_found_in_a_folder_and_in_a_zip(self):
        for reference, actual in (
                ("Art\\Walls\\Brick.PNG", "source/art/walls/brick.png"),
                ("C:\\Users\\Ann\\Desktop\\a b.png", "source/a b.png"),
                ("/home/ann/room.fbm/c.png", "source/room.fbm/c.png"),
                ("d.png", "Textures/d.png"), ("../textures/old/e.png", "Textures/old/e.png"),
                ("f.tga", "source/textures/f.png"), ("-s 2 2 1 -clamp on g.png", "source/g.png"),
                ("墙.png".encode("gbk").decode(errors="surrogateescape"), "source/墙.png")):
            with self.subTest(actual):
                self.write("pack/" + actual, png())
                self.assertEqual(self.textures(reference), 1)
                library = (self.folder / "pack/source/room.mtl").read_bytes()
                archive = zipped({"source/room.obj": MODEL, "source/room.mtl": library,
                                  actual: png()})
                self.assertEqual(len(self.inspect("a.zip", archive)["textures"]), 1)

    def test_accents_are_found_as_macos_spells_them(self):
        for name in ("Café", "tường", "йод", "ヴィラのパネル", "나무벽"):
            whole, apart = f"{name}.png", unicodedata.normalize("NFD", f"{name}.png")
            for reference, actual in ((whole, apart), (apart, whole)):
                with self.subTest(reference):
                    texture = self.write("pack/source/" + actual, png())
                    self.assertEqual(self.textures(reference), 1)
                    archive = zipped({"room.obj": MODEL, "room.mtl": materials(reference),
                                      actual: png()})
                    self.assertEqual(len(self.inspect("a.zip", archive)["textures"]), 1)
                    texture.unlink()
        for reference, other in (("cafe.png", "café.png"), ("パ.png", "バ.png"),
                                 ("벽.png", "별.png"), ("墙.png", "地.png")):
            self.write("pack/source/" + unicodedata.normalize("NFD", other), png())
            self.assertEqual(self.textures(reference), 0)

    def test_a_model_cannot_read_the_hosts_other_files(self):
        private = self.write("pack/photos/me.png", png())
        self.write("pack/beside.png", png())
        self.write("pack/source/.hidden/key.png", png())
        (self.folder / "pack/source/link.png").symlink_to(private)
        (self.folder / "pack/source/tunnel").symlink_to(private.parent)
        os.mkfifo(self.folder / "pack/source/pipe.png")
        for reference in (private, f"file://{private}", "../photos/me.png", "..\\beside.png",
                          ".hidden/key.png", "link.png", "tunnel/me.png", "pipe.png"):
            with self.subTest(reference):
                self.assertEqual(self.textures(reference), 0)
        self.assertEqual(self.textures("../photos/me.png", "--assets", "pack"), 1)

    def test_a_buffer_is_neither_outside_nor_a_document_nor_on_the_network(self):
        model = Gltf()
        model.root(mesh=model.mesh())
        outside = self.write("outside.bin", model.data)
        self.write("in/diary.txt", model.data)
        for uri in ("../outside.bin", "%2e%2e%2foutside.bin", str(outside), "diary.txt"):
            self.assert_refused("in/a.gltf", model.text(uri), "may not read")
        with socket.create_server(("127.0.0.1", 0)) as listener:
            uri = f"http://127.0.0.1:{listener.getsockname()[1]}/a.bin"
            self.assert_refused("in/a.gltf", model.text(uri), "network")
            listener.setblocking(False)
            self.assertRaises(BlockingIOError, listener.accept)


class Archives(ImportCase):
    def test_a_zip_inside_a_zip_among_clutter(self):
        inner = zipped({"Room\\room.OBJ": MODEL, "Room\\room.mtl": materials("wall.png")})
        report = self.inspect("a.zip", zipped({
            "__MACOSX/source/._room.glb": "x" * 9000, ".DS_Store": "x", "license.txt": "x",
            "source/": "", "source/room.zip": inner, "textures/wall.png": png()}))
        self.assertEqual((report["triangles"], len(report["textures"]), report["warnings"]),
                         (2, 1, []))

    def test_of_several_models_gltf_is_preferred_and_any_can_be_chosen(self):
        model = Gltf()
        model.root(mesh=model.mesh())
        report = self.inspect("a.zip", zipped({"x/a.obj": obj(floor(9)), "x/a.glb": model.glb()}))
        self.assertEqual(report["triangles"], 1)
        self.assert_warned(report, "2 models, and this is x/a.glb")
        self.assertEqual(self.inspect("a.zip", None, "--entry", "a.obj")["triangles"], 2)

    def test_a_legacy_name_may_end_in_the_byte_of_a_backslash(self):
        name = "地表".encode("shift_jis")
        archive = zipped({"NAME.obj": MODEL.encode().replace(b"room", name),
                          "NAME.mtl": materials("地表.png"), "NAME.png": png()})
        report = self.inspect("a.zip", archive.replace(b"NAME", name))
        self.assertEqual((len(report["textures"]), report["warnings"]), (1, []))

    def test_a_download_in_another_format_gets_advice(self):
        for name, advice in (("source/a.blend", "export it"), ("source/a.RAR", "unpack it")):
            self.assert_refused("a.zip", zipped({"textures/a.png": png(), name: "x"}),
                                f"holds no .* {name}; {advice}")

    def test_entries_reach_nothing_outside(self):
        self.write("in/room.mtl", materials("wall.png"))
        self.write("in/wall.png", png())
        self.assertEqual(self.inspect("in/a.zip", zipped({"room.obj": MODEL}))["textures"], [])
        self.assert_refused("in/a.zip", zipped({"../out.obj": MODEL}), "holds no")
        self.assertFalse((self.folder / "out.obj").exists())

    def test_archives_that_swell_or_are_broken(self):
        def declaring(size):
            archive = bytearray(zipped({"a.obj": MODEL + "\n" * 1_000_000}))
            struct.pack_into("<I", archive, archive.rindex(b"PK\1\2") + 24, size)
            return bytes(archive)
        self.assert_refused("a.zip", declaring(4_000_000_000), "unpacks to 3814 MiB.*limit")
        self.assert_refused("a.zip", declaring(1_000_000_000), "swells to 953 MiB")
        self.assert_refused("a.zip", zipped({"b.zip": declaring(200_000_000)}), "swells")
        ballast = zipped({"a.obj": MODEL + "\n" * (130 << 20), "b": os.urandom(1 << 16)})
        self.assertEqual(self.inspect("a.zip", ballast)["triangles"], 2)
        self.assert_refused("a.zip", declaring(1000), "more than the archive declares|damaged")
        self.assert_refused("a.zip", zipped({"a.obj": MODEL})[:-30], "cut off")
        nest = zipped({"a.obj": MODEL})
        for _ in range(8):
            nest = zipped({"deeper.zip": nest})
        self.assert_refused("a.zip", nest, "holds no")


class Commands(ImportCase):
    def test_files_that_are_no_model(self):
        self.assert_refused("absent.glb", None, "No such file")
        self.assert_refused("empty.obj", "", "empty")
        self.assert_refused("noise.glb", bytes(range(256)), "not what its name says")
        self.assert_refused("a.blend", "BLENDER-v400", "export it as glTF")
        self.assert_refused("a.stl", "solid a\n", "not a glTF")
        (self.folder / "folder").mkdir()
        self.assert_refused("folder", None, "is a folder")

    def test_bake_needs_an_output_that_is_not_a_model(self):
        model = self.write("a.obj", MODEL)
        self.run_program("import", "bake", "a.obj", status=2)
        self.run_program("import", "bake", "a.obj", "-o", "a.obj", status=1)
        self.assertEqual(model.read_text(), MODEL)

    def test_advice_on_units_and_axes(self):
        self.assert_warned(self.inspect("a.obj", obj(floor(3000))),
                           "too large; try --scale 0.01 ")
        self.assertEqual(self.inspect("a.obj", None, "--scale", 0.01)["warnings"], [])
        lying = [[(x, -z, y) for x, y, z in face] for face in floor(9) + box((0, 0, 0), (2, 3, 2))]
        self.assert_warned(self.inspect("a.obj", obj(lying)), "looks Z-up")
        report = self.inspect("a.obj", None, "--up", "z")
        self.assertEqual((report["max"], report["warnings"]), ([9, 3, 9], []))
        self.assertIn("18 m wide", self.run_program("import", "inspect", "a.obj").stdout)

    def test_a_model_out_of_reach_inspects_but_does_not_bake_at_that_scale(self):
        self.assert_warned(self.inspect("a.obj", obj(floor(9000))), "9000 m from the origin")
        self.assert_refused("a.obj", None, "try --scale auto", "--scale", 1)
        self.bake("a.obj", obj(floor(9)) + "o Sky_noimport\n" + obj(floor(9000, 9000)))

    def test_a_model_with_no_floor_bakes_but_is_not_hosted(self):
        self.write("wall.obj", obj(box((0, 0, 0), (9, 3, 0.1))))
        result = self.run_program("import", "bake", "wall.obj", "-o", "a.mrl")
        self.assertIn("no floor", result.stderr)
        self.run_program("server", "host", "--level", "a.mrl", "--bind", "127.0.0.1", "--port", 0,
                         status=1)

    def test_a_baked_level_is_an_input_too(self):
        baked = self.bake("a.obj", obj(floor(10, y=1)))
        self.assertEqual(self.bake("again.mrl", baked), baked)
        report = self.inspect("again.mrl", None, "--scale", 2)
        self.assert_shape(report, 2, (-20, 2, -20), (20, 2, 20), 1600)
        self.assertAlmostEqual(report["spawns"][0][1], 2, delta=1e-4)

    def test_a_bad_level_is_one_line_from_the_server(self):
        baked = self.bake("a.obj", MODEL)
        self.write("empty.glb", "")
        self.write("cut.mrl", baked[:-1])
        self.write("cut.obj", MODEL + "f 1")
        for name, cause in (("absent.glb", "(?i)no such file"), ("empty.glb", "empty"),
                            ("cut.mrl", "cut off"), ("cut.obj", "cut off")):
            result = self.run_program("server", "host", "--level", name, "--bind", "127.0.0.1",
                                      "--port", 0, status=1)
            self.assertRegex(result.stderr, rf"\A.*{name}: .*\n\Z")
            self.assertRegex(result.stderr, cause)


@unittest.skipUnless(PUBLIC_LEVELS.exists(), "the public models are not beside the project")
class PublicModels(ImportCase):
    def test_each_measures_as_published(self):
        for name, expected in json.loads((PUBLIC_LEVELS / "expected.json").read_text()).items():
            with self.subTest(name):
                report = self.inspect(PUBLIC_LEVELS / name)
                self.assertEqual(report["triangles"], expected["triangles"])
                self.assert_near(report["min"] + report["max"], expected["min"] + expected["max"])
                self.assertAlmostEqual(report["area"] / expected["area"], 1, delta=1e-6)

    def test_players_start_at_rest_and_can_reach_what_the_published_spawn_can(self):
        for name, expected in json.loads((PUBLIC_LEVELS / "expected.json").read_text()).items():
            if "spawn" not in expected:
                continue
            with self.subTest(name):
                path, scale = PUBLIC_LEVELS / name, expected.get("scale", 1)
                ours = self.inspect(path, None, "--scale", scale)
                theirs = self.inspect(path, None, "--scale", scale,
                                      "--start=%r,%r,%r" % tuple(expected["spawn"]))
                self.assert_near(theirs["spawns"][0], expected["spawn"], 0.02)
                self.assertAlmostEqual(ours["reachable_area"] / theirs["reachable_area"], 1,
                                       delta=0.01)
                self.assertGreater(len(ours["spawns"]), 3)
                self.write("a.json", {"level": str(path), "scale": scale, "ticks": 30, "every": 30,
                                      "players": [{"spawn": spawn} for spawn in ours["spawns"]]})
                players = json_lines(self.run_program("server", "sim", "a.json").stdout)[-1]
                for spawn, player in zip(ours["spawns"], players["players"], strict=True):
                    self.assertTrue(player["grounded"])
                    self.assert_near(player["pos"], spawn, 0.02)


if __name__ == "__main__":
    unittest.main()
