"""OBJ and FBX as tools and people save them."""

import re
import unittest

from models import ImportCase, bowl, box, floor, obj, png

CLEAN = """\
mtllib room.mtl
o Floor
v -5.5 0 -5
v -5.5 0 5
v 5 0.25 5
v 5 0 -5
vt 0 0
vt 0 1
vt 1 1
usemtl stone
f 1/1 2/2 3/3
f 1/1 3/3 4/2
"""
MATERIALS = "newmtl stone\nKd 0.5 0.5 0.5\nmap_Kd stone.png\n"

FBX = """\
; FBX 7.4.0 project file
FBXHeaderExtension:  {
    FBXVersion: 7400
}
GlobalSettings:  {
    Properties70:  {
        P: "UpAxis", "int", "Integer", "",2
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1
        P: "UnitScaleFactor", "double", "Number", "",50
    }
}
Objects:  {
    Geometry: 10, "Geometry::Ell", "Mesh" {
        Vertices: *18 {
            a: 8,4,0,4,4,0,4,8,0,0,8,0,0,0,0,8,0,0
        }
        PolygonVertexIndex: *6 {
            a: 0,1,2,3,4,-6
        }
    }
    Model: 20, "Model::Ell_nocam", "Mesh" {
        Version: 232
        Properties70:  {
            P: "Lcl Translation", "Lcl Translation", "", "A",0,0,6
        }
    }
}
Connections:  {
    C: "OO",20,0
    C: "OO",10,20
}
"""


class Obj(ImportCase):
    def test_variants_bake_like_the_clean_file(self):
        self.write("room.mtl", MATERIALS)
        self.write("stone.png", png())
        expected = self.bake("clean.obj", CLEAN)
        self.assertEqual(len(self.inspect("clean.obj")["textures"]), 1)
        variants = {
            "byte-order mark": lambda text: text.encode("utf-8-sig"),
            "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
            "big-endian UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
            "CR": lambda text: text.replace("\n", "\r"),
            "tabs": lambda text: text.replace(" ", "\t ").replace("\n", " \n\n\t"),
            "continued": lambda text: text.replace(" ", " \\\r\n"),
            "comments": lambda text: "# C:\\models\\\n" + text.replace("\n", " # note\n"),
            "no last line end": lambda text: text.rstrip(),
            "capitals": lambda text: text.upper(),
            "decimal commas": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text),
            "exponents": lambda text: text.replace("0.25", "+2.5E-1"),
            "weights": lambda text: re.sub(r"(?m)^(v .*)", r"\1 1.0", text),
            "legacy names": lambda text: text.replace("Floor", "地板").replace(
                " stone\n", " 石头\n").encode("gbk"),
            "names that end in the byte of a backslash": lambda text: text.replace(
                "Floor", "地表").replace(" stone\n", " 表\n").encode("shift_jis"),
            "a folder for a name": lambda text: text.replace("Floor", "C:\\models\\"),
            "continued with no space": lambda text: text.replace("Floor", "地板").replace(
                " ", "\\\n"),
            "numbered name": lambda text: text.replace(" stone\n", " Material #25\n"),
            "negative indices": lambda text: text.replace("4/2", "-1/-2"),
            "faces first": lambda text: "".join(sorted(text.splitlines(True),
                                                       key=lambda line: line[0] == "v")),
        }
        for name, change in variants.items():
            with self.subTest(name):
                self.write("room.mtl", change(MATERIALS))
                self.assertEqual(self.bake("ROOM.OBJ", change(CLEAN)), expected)

    def test_a_concave_face_keeps_its_area(self):
        comb = [(0, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 3), (2, 3), (2, 1), (1, 1),
                (1, 3), (0, 3)]
        report = self.inspect("a.obj", obj([[(x, 0, z) for x, z in comb]]))
        self.assert_shape(report, 10, (0, 0, 0), (5, 0, 3), 11)

    def test_faults_are_given_with_their_line(self):
        start = "v 0 0 0\r\nv 1 \\\r\n0 0\r\nv 0 0 1\r\n"
        for ending, cause in (("f 1 2 4\n", 'index "4".*1 to 3'), ("f 0 1 2\n", 'index "0"'),
                              ("f -4 1 2\n", 'index "-4"'), ("f 1 2 x\n", '"x"'),
                              ("f 1 2 18446744073709551619\n", "index"), ("f 1 2", "cut off"),
                              ("v 1 nan 0\n", '"nan"'), ("v 1 1e999 0\n", '"1e999"'),
                              ("v 1 2", "cut off")):
            self.assert_refused("a.obj", start + ending, "line 5: .*" + cause)
        self.assert_refused("a.obj", start + "l 1 2\n", "no triangles")
        self.assert_refused("a.obj", start + "f 1 1 2\n", "dropped")

    def test_what_only_affects_looks_is_a_warning(self):
        self.assert_warned(self.inspect("a.obj", CLEAN), '"room.mtl" are left out')
        self.write("room.mtl", MATERIALS)
        self.assert_warned(self.inspect("a.obj"), '"stone.png" is left out')
        self.assert_warned(self.inspect("a.obj", CLEAN + "usemtl moss\nf 1//7 2//7 4//7\n"),
                           '(?s)"moss".*normals')

    def test_objects_and_groups_carry_marks(self):
        cube = obj(box((4, 0, 4), (5, 1, 5)))
        report = self.inspect("a.obj", "".join([
            "o Ground\n", obj(floor(10)), "o Hedge_NoCol\ng leaves\n", cube,
            "o Props\ng Start_spawn_noimport\n", cube, "g big_dicebowl\n", obj(bowl(0, 1, 0, 1)),
            "g bench\n", obj(floor(1, 0.5, -5, -5))]))
        self.assertEqual((report["drawn_triangles"], report["solid_triangles"]), (26, 14))
        self.assert_near(sum(report["spawns"], []), [4.5, 0, 4.5])
        self.assert_near(report["bowls"][0]["rim"], [0, 1.5, 0])

    def test_a_mark_with_no_faces_does_not_mean_the_origin(self):
        pad = obj(floor(1, 0.1, 5, 5))
        report = self.inspect("a.obj", f"{obj(floor(10))}o A_spawn\ng A_spawn\n{pad}o spawn\n")
        self.assert_near(sum(report["spawns"], []), [5, 0.1, 5])
        self.assert_warned(report, '"spawn" is ignored')


class Fbx(ImportCase):
    def test_units_axes_marks_and_a_concave_face(self):
        for content in (FBX, FBX.replace("\n", "\r\n").encode("utf-8-sig")):
            report = self.inspect("a.fbx", content)
            self.assert_shape(report, 4, (0, 3, -4), (4, 3, 0), 12)
            self.assertEqual(report["camera_triangles"], 0)

    def test_damage(self):
        leaks = self.write("leaks", "leak:libassimp\n")  # its parser leaks when it gives up
        self.env["LSAN_OPTIONS"] = f"suppressions={leaks}:print_suppressions=0"
        self.assert_refused("a.fbx", FBX[:500], "cut off")
        self.assert_refused("a.fbx", FBX.replace("4,-6", "4,-60"), "damaged")

    def test_a_file_that_overflows_the_librarys_stack(self):
        self.assert_refused("a.fbx", FBX + "A: {\n" * 400_000, "damaged")


if __name__ == "__main__":
    unittest.main()
