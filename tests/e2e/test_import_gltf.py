"""glTF as the specification has it, and as it arrives broken."""

import math
import struct
import unittest

from models import TRIANGLE, Gltf, ImportCase, bowl, box, floor, png

HALF_ROOT = math.sqrt(0.5)


def one_triangle(**primitive):
    model = Gltf()
    return model.root(mesh=model.mesh(**primitive))


def instanced(model, mesh, **attributes):
    return model.root(mesh=mesh, extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})


class Geometry(ImportCase):
    def test_a_hierarchy_with_a_turn_a_mirror_and_a_matrix(self):
        model = Gltf()
        leaf = model.add("nodes", mesh=model.mesh(), scale=[-2, 1, 3])
        turned = model.add("nodes", children=[leaf], rotation=[0, HALF_ROOT, 0, HALF_ROOT])
        model.root(children=[turned], matrix=[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 20, 30, 1])
        self.assert_shape(self.inspect("a.glb", model), 1, (10, 20, 30), (13, 20, 32), 3)

    def test_only_the_default_scene_counts(self):
        model = one_triangle()
        other = model.add("nodes", mesh=0, translation=[5, 0, 0])
        model.json["scene"] = model.add("scenes", nodes=[other])
        self.assert_shape(self.inspect("a.glb", model), 1, (5, 0, 0), (6, 0, 1), 0.5)

    def test_strips_and_fans_count_but_points_and_lines_do_not(self):
        model = Gltf()
        model.root(mesh=model.mesh([(0, 0, 0), (0, 0, 1), (1, 0, 0), (1, 0, 1), (2, 0, 0)], mode=5))
        model.root(mesh=model.mesh(floor(1, y=1)[0], mode=6))
        for mode in range(4):
            model.root(mesh=model.mesh([(9, 9, 9)] * 6, mode=mode))
        self.assert_shape(self.inspect("a.glb", model), 5, (-1, 0, -1), (2, 1, 1), 5.5)

    def test_sparse_strided_and_quantized_accessors(self):
        model = Gltf()
        rows = b"".join(struct.pack("<5h", 99, *point, 99) for point in
                        [(0, 0, 0), (0, 0, 32767), (0, 0, 0)])
        sparse = {"count": 1, "indices": {"bufferView": model.view(b"\2"), "componentType": 5121},
                  "values": {"bufferView": model.view(struct.pack("<3h", -32768, 0, 0))}}
        positions = model.add("accessors", bufferView=model.view(rows, byteStride=10), byteOffset=2,
                              componentType=5122, normalized=True, count=3, type="VEC3",
                              sparse=sparse)
        model.root(mesh=model.mesh(positions, indices=model.accessor([2, 1, 0], "B")))
        self.assert_shape(self.inspect("a.glb", model), 1, (-1, 0, 0), (0, 0, 1), 0.5)

    def test_instances_come_before_the_nodes_own_transform(self):
        model = Gltf()
        instanced(model, model.mesh(), TRANSLATION=model.accessor([(0, 0, 0), (4, 0, 0)]),
                  SCALE=model.accessor([(1, 1, 1), (2, 2, 2)]))
        model.json["nodes"][0]["scale"] = [2, 1, 1]
        self.assert_shape(self.inspect("a.glb", model), 2, (0, 0, 0), (12, 0, 2), 5)

    def test_a_skin_is_ignored_with_a_warning(self):
        model = Gltf()
        model.root(mesh=model.mesh(), skin=model.add("skins", joints=[1])).root()
        self.assert_warned(self.inspect("a.glb", model.glb()), "skinned .* apply the armature")

    def test_far_offsets_that_cancel_lose_nothing(self):
        model = Gltf()
        child = model.add("nodes", mesh=model.mesh(), translation=[-1e9, 0, 0])
        model.root(children=[child], translation=[1e9 + 0.25, 0, 0])
        self.assert_shape(self.inspect("a.glb", model), 1, (0.25, 0, 0), (1.25, 0, 1), 0.5)

    def test_a_very_deep_hierarchy(self):
        model = Gltf()
        node = model.add("nodes", mesh=model.mesh())
        for _ in range(100_000):
            node = model.add("nodes", children=[node])
        self.assertEqual(self.inspect("a.glb", model.root(children=[node]))["triangles"], 1)

    def test_triangles_with_no_area_are_measured_and_then_dropped(self):
        model = Gltf()
        model.root(mesh=model.mesh(TRIANGLE + [(0, 0, 0), (0, 2, 0), (0, 4, 0)]))
        report = self.inspect("a.glb", model)
        self.assert_shape(report, 2, (0, 0, 0), (1, 4, 1), 0.5)
        self.assertEqual((report["dropped_triangles"], report["solid_triangles"]), (1, 1))

    def test_every_container_bakes_the_same_level(self):
        model = one_triangle()
        self.write("my data é.bin", model.data)
        expected = self.bake("a.glb", model)
        for name, content in {"inline.gltf": model.text(), "binary.gltf": model.glb(),
                              "escaped.gltf": model.text("my%20data%20%C3%A9.bin"),
                              "marked.GLTF": model.text().encode("utf-8-sig"),
                              "wide.gltf": model.text().encode("utf-16"),
                              "comma.gltf": model.text()[:-1] + ",}",
                              "download": model.glb()}.items():
            with self.subTest(name):
                self.assertEqual(self.bake(name, content), expected)


class Refusals(ImportCase):
    def test_nodes_that_are_no_tree(self):
        for children, cause in (([[0]], "cycle"), ([[1], [0]], "cycle"), ([[1], [2], [1]], "cycle"),
                                ([[i + 1, i + 1] for i in range(60)] + [[]], "shared branch"),
                                ([[7]], 'index 7 is outside "nodes"')):
            model = one_triangle()
            model.json["nodes"] = [{"mesh": 0, "children": its} for its in children]
            self.assert_refused("a.glb", model, cause)

    def test_too_many_triangles_are_refused_from_their_count(self):
        model = Gltf()
        zeros = model.add("accessors", componentType=5126, type="VEC3", count=3_000_000)
        instanced(model, model.mesh(zeros), TRANSLATION=zeros)
        self.assert_refused("a.glb", model, "3000000000000 triangles.*limit is 16000000")

    def test_bad_indices_and_numbers(self):
        model = Gltf()
        model.root(mesh=model.mesh(indices=model.accessor([0, 1, 3], "H")), name="Gate")
        self.assert_refused("a.glb", model, '"Gate".*index 3, of only 3')
        for bad in (math.nan, math.inf):
            self.assert_refused("a.glb", one_triangle(positions=[(bad, 0, 0)] * 3), "NaN")
        self.assert_refused("a.glb", one_triangle(material=2), 'outside "materials"')
        for array, key, value, cause in (
                ("accessors", "count", 6, "6 elements end at byte 72"),
                ("accessors", "count", -3, '"count" is not a whole number'),
                ("accessors", "byteOffset", 2**64, '"byteOffset" is not'),
                ("accessors", "type", "VEC2", "too few components"),
                ("accessors", "componentType", 1, "componentType"),
                ("bufferViews", "byteLength", 999, "cut off"),
                ("bufferViews", "byteStride", 4, "stride"),
                ("nodes", "scale", [1, None, 1], "3 finite numbers"),
                ("nodes", "scale", [1e300, 1, 1], "infinity")):
            model = one_triangle()
            model.json[array][0][key] = value
            self.assert_refused("a.glb", model, cause)

    def test_damaged_compression(self):
        model = one_triangle()
        packing = {"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 3,
                   "mode": "ATTRIBUTES"}
        model.json["bufferViews"][0]["extensions"] = {"EXT_meshopt_compression": packing}
        self.assert_refused("a.glb", model, "meshopt data is damaged")
        packing["count"] = 10**9
        self.assert_refused("a.glb", model, "do not go together")
        draco = {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}
        self.assert_refused("a.glb", one_triangle(extensions=draco), "Draco data is damaged")

    def test_only_an_extension_that_may_change_the_shape_is_refused(self):
        model = one_triangle()
        model.json["extensionsRequired"] = ["KHR_materials_sheen", "KHR_texture_basisu"]
        self.assertEqual(self.inspect("a.glb", model)["triangles"], 1)
        model.json["extensionsRequired"].append("ACME_voxels")
        self.assert_refused("a.glb", model, "ACME_voxels")
        model.json["extensionsRequired"] = ["KHR_meshopt_compression"]
        self.assert_refused("a.glb", model, "KHR_meshopt_compression.*-cc")

    def test_cut_off_and_old_files(self):
        model = one_triangle()
        for length in (5, 30, -1):
            self.assert_refused("a.glb", model.glb()[:length], "cut off")
        self.assert_refused("a.gltf", model.text()[:50], "line 1, column 51")
        self.assert_refused("a.gltf", '{"a":' + "[" * 100_000, "JSON")
        self.assert_refused("a.gltf", '{"asset": {"version": "1.0"}}', "glTF 1.0")
        self.assert_refused("a.gltf", '{"asset": {"version": "2.0"}}', "no triangles")

    def test_trouble_with_a_texture_is_only_a_warning(self):
        for image, cause in ((png(rows=1), "damaged"), (b"DDS |" * 9, "not a PNG"),
                             (png(20000, 1), "16384")):
            model = one_triangle(material=0)
            source = model.add("images", bufferView=model.view(image), name="bricks")
            slot = {"index": model.add("textures", source=source)}
            model.add("materials", pbrMetallicRoughness={"baseColorTexture": slot},
                      emissiveTexture={"index": 9})
            report = self.inspect("a.glb", model)
            self.assertEqual(report["textures"], [])
            self.assert_warned(report, f'"bricks" is left out.*{cause}')


class Marks(ImportCase):
    def setUp(self):
        super().setUp()
        self.model = Gltf()
        self.model.root(mesh=self.model.quads(floor(20)), name="Ground")

    def test_spawns_and_the_table_are_set_down_on_the_floor(self):
        self.model.root(name="North_spawn.001", translation=[3, 5, 4])
        self.model.root(name="Empty", extras={"moonroom": "spawn"}, translation=[-6, -0.2, 1])
        self.model.root(name="Here-DiceTable", translation=[1, 1, 9])
        report = self.inspect("a.glb", self.model)
        self.assert_near(sum(report["spawns"], report["table"]), [1, 0, 9, 3, 0, 4, -6, 0, 1])
        self.assertEqual(report["warnings"], [])

    def test_a_spawn_over_nothing_gives_way_to_automatic_ones(self):
        report = self.inspect("a.glb", self.model.root(name="spawn", translation=[90, 0, 0]))
        self.assert_warned(report, '"spawn" is ignored')
        self.assertLess(abs(report["spawns"][0][0]), 20)

    def test_children_inherit_marks(self):
        cube = self.model.quads(box((0, 0, 0), (1, 1, 1)))
        self.model.root(name="Plants_nocol", children=[self.model.add("nodes", mesh=cube)] + [
            self.model.add("nodes", mesh=cube, name="Fern")])
        self.model.root(mesh=cube, extras={"colonly": 1, "nocam": True})
        self.model.root(mesh=cube, name="Guide_noimport")
        report = self.inspect("a.glb", self.model)
        self.assertEqual([report[f"{kind}_triangles"] for kind in
                          ("drawn", "solid", "camera", "dropped")], [26, 14, 2, 12])

    def test_a_marked_bowl_is_measured_and_crockery_is_not(self):
        self.model.root(mesh=self.model.quads(bowl(2, 1, 3, 0.4)), name="Fruit_bowl")
        report = self.inspect("a.glb", self.model)
        self.assertEqual(report["bowls"], [])
        self.assert_warned(report, "_dicebowl")
        self.model.json["nodes"][1]["name"] = "Porcelain_dicebowl"
        [found] = self.inspect("a.glb", self.model, "--scale", 2)["bowls"]
        self.assert_near([*found["rim"], found["depth"]], [4, 2.4, 6, 0.4])


if __name__ == "__main__":
    unittest.main()
