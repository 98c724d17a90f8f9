"""A model looks as its author meant, and other tools' conventions are understood."""

import json
import struct
import unittest

from models import Gltf, ImportCase, box, floor, obj, png, rgba_png

RED, YELLOW, CLEAR = (255, 0, 0, 255), (255, 255, 0, 255), (0, 0, 0, 0)
WALL = [[(-1, 0, 3), (1, 0, 3), (1, 3, 3), (-1, 3, 3)]]
CRATE = box((2, 0, 2), (3, 1, 3))


def fbx(*objects):
    """Each is a name, its faces, and lines of properties for its model and its material."""
    blocks, links = "", ""
    for i, (name, faces, of_model, of_material) in enumerate(objects):
        numbers = [str(100 * value) for face in faces for point in face for value in point]
        corners = [str(-n - 1 if n % 4 == 3 else n) for n in range(4 * len(faces))]
        blocks += f"""
Geometry: {i}1, "Geometry::{name}", "Mesh" {{
Vertices: *{len(numbers)} {{\na: {",".join(numbers)}\n}}
PolygonVertexIndex: *{len(corners)} {{\na: {",".join(corners)}\n}}
LayerElementMaterial: 0 {{\nMappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"\nMaterials: *1 {{\na: 0\n}}\n}}
Layer: 0 {{\nLayerElement: {{\nType: "LayerElementMaterial"\nTypedIndex: 0\n}}\n}}\n}}
Model: {i}2, "Model::{name}", "Mesh" {{\nProperties70: {{\n{of_model}\n}}\n}}
Material: {i}3, "Material::Paint{i}", "" {{\nShadingModel: "lambert"
Properties70: {{\n{of_material}\n}}\n}}"""
        links += f'C: "OO",{i}2,0\nC: "OO",{i}1,{i}2\nC: "OO",{i}3,{i}2\n'
    return ("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
            f"Objects: {{{blocks}\n}}\nConnections: {{\n{links}}}\n")


def paint(model, colour, **more):
    return model.add("materials", pbrMetallicRoughness={"baseColorFactor": colour}, **more)


class LooksCase(ImportCase):
    def looks(self, name, content, *options):
        self.bake(name, content, "--no-floor", *options)
        return json.loads(self.run_program("level_looks", "baked.mrl").stdout)

    def material(self, statements, files=()):
        for name, content in dict(files).items():
            self.write(name, content)
        self.write("a.mtl", "newmtl a\n" + statements)
        return self.looks("a.obj", "mtllib a.mtl\nusemtl a\n" + obj(WALL))["parts"][0]


class Conventions(ImportCase):
    def assert_counts(self, name, content, drawn, solid):
        report = self.inspect(name, content)
        self.assertEqual((report["drawn_triangles"], report["solid_triangles"]), (drawn, solid))
        return report

    def test_hulls_and_levels_of_detail_in_every_format(self):
        wall, crate = WALL, CRATE
        for objects, drawn, solid in (
                ({"SM_Door": wall, "UCX_SM_Door_01": crate}, 4, 14),
                ({"Door": wall, "ubx_Door": crate, "UBX_Door.001": crate}, 4, 26),
                ({"Door": wall, "Door_Collider": crate}, 4, 14),
                ({"Cave_collision": crate}, 14, 14),
                ({"Tree_LOD0": crate, "Tree_LOD1": wall, "Tree_lod2": wall}, 14, 14),
                ({"Tree_LOD1": crate, "Tree_LOD2": wall, "Bush_LOD2": wall}, 16, 16),
                ({"Ground-navmesh": wall, "Block-convcolonly": crate}, 2, 14)):
            objects = {"Ground": floor(8), **objects}
            model = Gltf()
            for name, faces in objects.items():
                model.root(name=name, mesh=model.quads(faces))
            for name, content in (
                    ("a.glb", model),
                    ("a.obj", "".join(f"o {n}\n{obj(faces)}" for n, faces in objects.items())),
                    ("a.fbx", fbx(*((n, faces, "", "") for n, faces in objects.items())))):
                with self.subTest(name, objects=list(objects)):
                    self.assert_counts(name, content, drawn, solid)

    def test_a_collider_with_no_mesh_leaves_its_object_solid(self):
        model = Gltf()
        model.root(name="House", children=[model.add("nodes", name="HouseCollider"),
                                           model.add("nodes", mesh=model.quads(CRATE))])
        self.assert_counts("a.glb", model, 12, 12)

    def test_what_was_hidden_in_the_editor_is_not_there(self):
        for line in ('P: "Visibility", "Visibility", "", "A",0', 'P: "Show", "bool", "", "",0'):
            self.assert_counts("a.fbx", fbx(("Ground", floor(8), "", ""), ("Old", CRATE, line, "")),
                               2, 2)

    def test_a_hubs_scene(self):
        model = Gltf()
        model.root(mesh=model.quads(floor(8)))
        model.root(mesh=model.quads(floor(8, 0.1)), extensions={
            "MOZ_hubs_components": {"nav-mesh": {}, "visible": {"visible": False}}})
        for x, spawns in ((5, True), (-5, False)):
            model.root(translation=[x, 0, 5], extensions={
                "MOZ_hubs_components": {"waypoint": {"canBeSpawnPoint": spawns}}})
        self.assertEqual(self.assert_counts("a.glb", model, 2, 2)["spawns"], [[5, 0, 5]])

    def test_tool_brushes_and_a_player_start(self):
        for material, drawn, solid in (("common/clip", 2, 14), ("TOOLS/TOOLSPLAYERCLIP", 2, 14),
                                       ("textures/common/caulk", 2, 14), ("common/trigger", 2, 2),
                                       ("hint", 2, 2), ("skies/night", 2, 2),
                                       ("paperclip", 14, 14)):
            self.assert_counts("a.obj", f"{obj(floor(8))}usemtl {material}\n{obj(CRATE)}", drawn,
                               solid)
        model = Gltf()
        model.root(mesh=model.quads(floor(8)))
        model.root(name="info_player_start", translation=[-4, 1, 2])
        self.assertEqual(self.inspect("a.glb", model)["spawns"], [[-4, 0, 2]])


class Backs(LooksCase):
    def hidden_backs(self, *objects):
        """Of objects, each its faces and whether it is double-sided: those shown from the front."""
        model = Gltf()
        for i, (faces, both) in enumerate(objects):
            model.root(mesh=model.quads(faces, material=paint(model, [i / 4, 0, 0, 1],
                                                              doubleSided=both)))
        return sorted(round(4 * part["colour"][0]) for part in self.looks("a.glb", model)["parts"]
                      if part["front_only"])

    def test_a_wall_with_a_colour_on_each_side(self):
        for back in ([WALL[0][::-1]], [[WALL[0][i] for i in (0, 3, 2, 1)]]):
            self.assertEqual(self.hidden_backs((WALL, False), (back, False), (floor(8), False)),
                             [0, 1])
            self.assertEqual(self.hidden_backs((WALL, True), (back, False)), [1])

    def test_an_outline_hull(self):
        hull = [face[::-1] for face in box((1.95, -0.05, 1.95), (3.05, 1.05, 3.05))]
        self.assertEqual(self.hidden_backs((CRATE, False), (hull, False)), [1])
        self.assertEqual(self.hidden_backs((CRATE, False), (hull, True)), [])

    def test_a_careless_model_does_not_vanish(self):
        inside_out = [face[::-1] for face in CRATE]
        self.assertEqual(self.hidden_backs((WALL, False), (inside_out, False),
                                           (box((-9, -1, -9), (9, 4, 9)), False)), [])


class Textures(LooksCase):
    def test_a_cut_out_by_a_mask_or_by_alpha(self):
        mask = rgba_png([(255, 255, 255, 255), (0, 0, 0, 255)])
        for statements, colour in (("map_Kd c.png\nmap_d m.png", [RED, YELLOW]),
                                   ("map_Kd c.png", [RED, CLEAR]),
                                   ("map_Kd c.png\nmap_d c.png", [RED, CLEAR])):
            part = self.material(statements, {"c.png": rgba_png(colour), "m.png": mask})
            self.assertEqual((part["alpha"], part["pixels"][0], part["pixels"][1][3]),
                             ("mask", list(RED), 0))

    def test_alpha_that_would_hide_everything_is_not_opacity(self):
        part = self.material("map_Kd c.png", {"c.png": rgba_png([(9, 9, 9, 0), (9, 9, 9, 100)])})
        self.assertEqual(part["alpha"], "opaque")

    def test_only_a_tiny_texture_is_pixel_art(self):
        for side, sharp in ((16, True), (256, False)):
            self.assertEqual(self.material("map_Kd c.png", {"c.png": png(side, side)})["nearest"],
                             sharp)

    def test_other_kinds_of_image_reach_clients_as_png(self):
        row = bytes((0, 0, 255, 0, 255, 255))
        tga = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 2, 1, 24, 0) + row
        bmp = b"BM" + struct.pack("<I4x4I2H24x", 62, 54, 40, 2, 1, 1, 24) + row + bytes(2)
        for name, image in (("c.TGA", tga), ("c.bmp", bmp)):
            part = self.material("map_Kd " + name, {name: image})
            self.assertEqual((part["png"], part["pixels"]), (True, [list(RED), list(YELLOW)]))
        for size in ((60000, 60000), (16000, 16000), (1_000_001, 1), (1, -1_000_001)):
            self.write("c.bmp", bmp[:18] + struct.pack("<2i", *size) + bmp[26:])
            self.assert_warned(self.inspect("a.obj"), '"c.bmp" is left out.*too large')

    def test_a_lost_texture_leaves_grey_and_a_black_paint_stays_black(self):
        self.assert_near(self.material("Kd 0 0 0\nmap_Kd gone.png")["colour"], (0.6, 0.6, 0.6, 1))
        self.assert_warned(self.inspect("a.obj"), '"gone.png" is left out')
        self.assertEqual(self.material("Kd 0 0 0")["colour"], [0, 0, 0, 1])


class Materials(LooksCase):
    def test_glass_in_fbx(self):
        for line in ('P: "TransparencyFactor", "Number", "", "A",0.6',
                     'P: "Opacity", "double", "Number", "",0.4'):
            part = self.looks("a.fbx", fbx(("Pane", WALL, "", line)))["parts"][0]
            self.assertEqual(part["alpha"], "blend")
            self.assertAlmostEqual(part["colour"][3], 0.4, delta=1e-6)

    def test_zbrush_colours(self):
        text = "v 0 0 0\nv 0 0 1\nv 1 0 0\n#MRGB ff102030ff00ff00\n#MRGB ff0000ff\nf 1 2 3\n"
        self.assertEqual(self.looks("a.obj", text)["parts"][0]["first_colour"], [16, 32, 48])

    def test_metal_and_roughness(self):
        part = self.material("Pm 1\nPr 0.25")
        self.assertEqual((part["metallic"], part["smoothness"]), (1, 0.75))
        for surface, expected in (({"metallicFactor": 0.5, "roughnessFactor": 0.25}, (0.5, 0.75)),
                                  ({"metallicRoughnessTexture": {"index": 0}}, (0.2, 0.6)),
                                  ({}, (0, 0))):
            model = Gltf()
            image = model.add("images", bufferView=model.view(rgba_png([(0, 102, 51, 255)])))
            model.add("textures", source=image)
            model.root(mesh=model.mesh(material=model.add("materials",
                                                          pbrMetallicRoughness=surface)))
            part = self.looks("a.glb", model)["parts"][0]
            self.assert_near((part["metallic"], part["smoothness"]), expected)

    def test_an_unlit_material_adds_no_emission(self):
        model = Gltf()
        model.root(mesh=model.mesh(material=paint(model, [1, 0, 0, 1], emissiveFactor=[1, 1, 1],
                                                  extensions={"KHR_materials_unlit": {}})))
        self.assertEqual(self.looks("a.glb", model)["parts"][0]["emissive"], [0, 0, 0])

    def test_default_morph_weights_and_a_nodes_own(self):
        for node, height in (({}, 1), ({"weights": [1]}, 2)):
            model = Gltf()
            mesh = model.mesh(targets=[{"POSITION": model.accessor([(0, 2, 0)] * 3)}])
            model.json["meshes"][mesh]["weights"] = [0.5]
            model.root(mesh=mesh, **node)
            self.assertEqual(self.looks("a.glb", model)["parts"][0]["first_corner"], [0, height, 0])

    def test_lights_and_the_sun_follow_the_fit(self):
        model = Gltf()
        model.json["extensions"] = {"KHR_lights_punctual": {
            "lights": [{"type": "point", "range": 800}, {"type": "directional"}]}}
        model.root(mesh=model.mesh())
        for light in (0, 1):
            model.root(translation=[100, -200, 300],
                       extensions={"KHR_lights_punctual": {"light": light}})
        looks = self.looks("a.glb", model, "--scale", 0.01, "--up", "z")
        self.assert_near(looks["lights"][0] + looks["sun"], (1, 3, 2, 8, 0, 1, 0))
        (self.folder / "baked.mrl").rename(self.folder / "first.mrl")
        looks = self.looks("first.mrl", None, "--scale", 2)
        self.assert_near(looks["lights"][0] + looks["sun"], (2, 6, 4, 16, 0, 1, 0))

    def test_each_kind_of_thing_that_is_ignored_gets_one_warning(self):
        model = Gltf()
        model.json["animations"] = [{}, {}]
        for x in (0, 9):
            bumpy = model.add("materials", normalTexture={"index": 0})
            model.root(mesh=model.quads(floor(4.5, x=x), material=bumpy))
            model.root(mesh=model.mesh(mode=1))
        warnings = self.inspect("a.glb", model)["warnings"]
        self.assertEqual(sorted(warning.split()[0] for warning in warnings),
                         ["animation", "normal,", "points"])


if __name__ == "__main__":
    unittest.main()
