"""Models that the importer's tests write, and a test case that inspects them."""

import base64
import io
import json
import struct
import zipfile
import zlib

from harness import Case

CODES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
TRIANGLE = [(0, 0, 0), (0, 0, 1), (1, 0, 0)]


def floor(half, y=0, x=0, z=0):
    """One quad that faces up. A list of faces is what the other shapes are too."""
    return [[(x - half, y, z - half), (x - half, y, z + half),
             (x + half, y, z + half), (x + half, y, z - half)]]


def box(low, high):
    """Six quads that face outward."""
    def at(corner):
        return tuple((low, high)[int(bit)][axis] for axis, bit in enumerate(corner))
    sides = ("000 001 011 010", "100 110 111 101", "000 100 101 001",
             "010 011 111 110", "000 010 110 100", "001 101 111 011")
    return [[at(corner) for corner in side.split()] for side in sides]


def bowl(x, y, z, radius):
    rim, base = floor(radius, y + radius / 2, x, z)[0], floor(radius / 2, y, x, z)[0]
    return [base] + [[base[i - 1], rim[i - 1], rim[i], base[i]] for i in range(4)]


def obj(faces):
    """Its indices are negative, so that pieces can be joined."""
    return "".join("".join("v %r %r %r\n" % point for point in face) +
                   "f " + " ".join(map(str, range(-len(face), 0))) + "\n" for face in faces)


def png_file(width, height, colour_type, rows):
    def chunk(kind, data):
        return (struct.pack(">I", len(data)) + kind + data +
                struct.pack(">I", zlib.crc32(kind + data)))
    return (b"\x89PNG\r\n\x1a\n" +
            chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, colour_type)) +
            chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def png(width=2, height=2, rows=None):
    return png_file(width, height, 0, bytes((width + 1) * (height if rows is None else rows)))


def rgba_png(row):
    return png_file(len(row), 1, 6, b"\0" + b"".join(map(bytes, row)))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.data = b""

    def add(self, array, **item):
        self.json.setdefault(array, []).append(item)
        return len(self.json[array]) - 1

    def view(self, data, **more):
        self.data += bytes(-len(self.data) % 4) + data
        return self.add("bufferViews", buffer=0, byteOffset=len(self.data) - len(data),
                        byteLength=len(data), **more)

    def accessor(self, rows, kind="f", **more):
        rows = [row if isinstance(row, tuple) else (row,) for row in rows]
        data = b"".join(struct.pack(f"<{len(row)}{kind}", *row) for row in rows)
        return self.add("accessors", bufferView=self.view(data), componentType=CODES[kind],
                        count=len(rows), type=TYPES[len(rows[0])], **more)

    def mesh(self, positions=TRIANGLE, **primitive):
        """`positions` is a list of points, or an accessor."""
        accessor = positions if isinstance(positions, int) else self.accessor(positions)
        return self.add("meshes", primitives=[{"attributes": {"POSITION": accessor}, **primitive}])

    def quads(self, faces, **primitive):
        return self.mesh([face[i] for face in faces for i in (0, 1, 2, 0, 2, 3)], **primitive)

    def root(self, **node):
        self.json["scenes"][0]["nodes"].append(self.add("nodes", **node))
        return self

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self.json, "buffers": [{"uri": uri, "byteLength": len(self.data)}]})

    def glb(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        data = self.data + bytes(-len(self.data) % 4)
        return (struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(data)) +
                struct.pack("<I4s", len(text), b"JSON") + text +
                struct.pack("<I4s", len(data), b"BIN") + data)


class ImportCase(Case):
    def place(self, name, content):
        if content is not None:
            self.write(name, content.glb() if isinstance(content, Gltf) else content)

    def inspect(self, name, content=None, *options):
        self.place(name, content)
        return json.loads(self.run_program("import", "inspect", name, "--json", *options).stdout)

    def bake(self, name, content=None, *options):
        self.place(name, content)
        self.run_program("import", "bake", name, "-o", "baked.mrl", *options)
        return (self.folder / "baked.mrl").read_bytes()

    def assert_refused(self, name, content, cause, *options):
        """In one line that names the file and the cause, and with nothing written."""
        self.place(name, content)
        result = self.run_program("import", "bake", name, "-o", "refused.mrl", *options, status=1)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(name, result.stderr)
        self.assertRegex(result.stderr, cause)
        self.assertEqual(list(self.folder.glob("*refused*")), [])

    def assert_near(self, actual, expected, tolerance=1e-5):
        self.assertEqual(len(actual), len(expected))
        for a, b in zip(actual, expected):
            self.assertAlmostEqual(a, b, delta=tolerance, msg=f"{actual} is not {expected}")

    def assert_shape(self, report, triangles, low, high, area):
        self.assertEqual(report["triangles"], triangles)
        self.assert_near([*report["min"], *report["max"], report["area"]], [*low, *high, area])

    def assert_warned(self, report, pattern):
        self.assertRegex("\n".join(report["warnings"]), pattern)
