"""Seeded levels of many kinds, as downloads come: turned, in any unit, either way up, far from the
origin, under a sky. Each knows its right fit, and where a player may start.

As a program, it takes a count and says how many of that many need no correction."""

import json
import math
import random
import subprocess
import sys
import tempfile
from collections import namedtuple

from harness import program
from models import box, floor, obj

Level = namedtuple("Level", "name text scale up may_start")
UNITS = (1, 1, 0.01, 0.001, 0.0254, 0.3048)


def moved(faces, dx=0, dy=0, dz=0, angle=0):
    sin, cos = math.sin(angle), math.cos(angle)
    return [[(cos * x + sin * z + dx, y + dy, cos * z - sin * x + dz) for x, y, z in face]
            for face in faces]


def z_up(faces):
    return [[(x, -z, y) for x, y, z in face] for face in faces]


def scaled(faces, factor):
    return [[tuple(factor * value for value in point) for point in face] for face in faces]


def dome(radius, lowest=-6):
    """A sphere that faces inward; with `lowest` 0, its upper half."""
    def at(around, up):
        turn, rise = around * math.pi / 8, up * math.pi / 12
        return (round(radius * math.cos(rise) * math.cos(turn), 4),
                round(radius * math.sin(rise), 4),
                round(radius * math.cos(rise) * math.sin(turn), 4))
    return [[at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)]
            for i in range(16) for j in range(lowest, 6)]


def table(x, z, width=1.4, depth=0.9, height=0.75):
    legs = [face for a in (x, x + width - 0.06) for b in (z, z + depth - 0.06)
            for face in box((a, 0, b), (a + 0.06, height - 0.04, b + 0.06))]
    return legs + box((x, height - 0.04, z), (x + width, height, z + depth))


def wall(length, height, door=None, at=1.0, thickness=0.15):
    """Along x from the origin. `door` is its width and height."""
    if not door:
        return box((0, 0, 0), (length, height, thickness))
    return (box((0, 0, 0), (at, height, thickness)) +
            box((at + door[0], 0, 0), (length, height, thickness)) +
            box((at, door[1], 0), (at + door[0], height, thickness)))


def walls(width, depth, height, door=None):
    return (moved(wall(width, height, door, width / 2), dz=-0.15) +
            moved(wall(width, height), dz=depth) +
            box((-0.15, 0, -0.15), (0, height, depth + 0.15)) +
            box((width, 0, -0.15), (width + 0.15, height, depth + 0.15)))


def stairs(height, rise=0.18, run=0.28, width=1.1):
    """Up along x from the origin. Returns the faces and the length."""
    count = round(height / rise)
    return [face for i in range(count) for face in
            box((i * run, 0, 0), ((i + 1) * run, (i + 1) * height / count, width))], count * run


def furniture(draw, width, depth, count):
    """Along two walls, with a table in a corner."""
    faces = table(width - 1.7, 0.3, height=draw.uniform(0.72, 0.78))
    for i in range(count):
        size, height = draw.choice(((0.45, 0.45), (0.6, 0.9), (0.6, 1.9), (0.9, 0.5), (0.5, 0.6)))
        along = 0.1 + i * 1.2
        if along + 1.1 < depth - 1.3:
            faces += box((0.02, 0, along), (size, height, along + draw.uniform(0.5, 1.1)))
    return faces


def a_door(draw):
    return draw.uniform(0.85, 1.2), draw.uniform(2, 2.25)


def house(draw):
    width, depth, storey = draw.uniform(8, 14), draw.uniform(6, 10), draw.uniform(2.6, 3.3)
    count, yard = draw.randint(1, 3), draw.choice((0.2, 3, 12))
    faces = box((-yard, -0.3, -yard), (width + yard, 0, depth + yard))
    for i in range(count):
        level = walls(width, depth, storey, a_door(draw) if i == 0 else None)
        level += furniture(draw, width, depth, 4)
        flight, length = stairs(storey, draw.uniform(0.16, 0.2))
        last = i == count - 1
        level += [] if last else moved(flight, 1.2, 0, depth - 1.1)
        level += box((0, storey - 0.2, 0), (width, storey, depth if last else depth - 1.1))
        level += [] if last else box((1.2 + length, storey - 0.2, depth - 1.1),
                                     (width, storey, depth))
        faces += moved(level, dy=i * storey)
    return faces, lambda x, y, z: abs(y) < 0.1


def flat(draw, ceiling=True):
    width, depth, height = draw.uniform(4, 9), draw.uniform(4, 7), draw.uniform(2.4, 3)
    faces = walls(width, depth, height) + furniture(draw, width, depth, 5)
    faces += box((-0.15, -0.15, -0.15), (width + 0.15, 0, depth + 0.15))
    if width > 6:
        faces += moved(wall(depth, height, a_door(draw), 2), 2.5, 0, depth, math.pi / 2)
    if ceiling:
        faces += box((-0.15, height, -0.15), (width + 0.15, height + 0.15, depth + 0.15))
    return faces, lambda x, y, z: abs(y) < 0.1 and 0 < x < width and 0 < z < depth


def cutaway(draw):
    return flat(draw, ceiling=False)


def hut(draw):
    width, depth, height = draw.uniform(4, 8), draw.uniform(4, 7), draw.uniform(2.6, 3.2)
    ridge = height + draw.uniform(1, 2.5)
    roof = [[(-0.4, height, -0.4), (-0.4, ridge, depth / 2), (width + 0.4, ridge, depth / 2),
             (width + 0.4, height, -0.4)],
            [(-0.4, ridge, depth / 2), (-0.4, height, depth + 0.4),
             (width + 0.4, height, depth + 0.4), (width + 0.4, ridge, depth / 2)]]
    return walls(width, depth, height, a_door(draw)) + roof


def huts(draw):
    return [face for i in range(draw.randint(3, 7)) for face in
            moved(hut(draw), 16 * math.cos(i * 0.9), 0, 16 * math.sin(i * 0.9), draw.uniform(0, 6))]


def village(draw):
    half = draw.choice((40, 300, 1500))
    middle = draw.uniform(0, half - 35)
    return (floor(half) + moved(huts(draw), middle),
            lambda x, y, z: abs(y) < 0.1 and math.hypot(x - middle, z) < 30)


def valley(draw):
    phase = draw.uniform(0, 6)

    def at(i, j):
        x, z = 6 * i, 6 * j
        return x, max(0, math.hypot(x, z) - 33) * (0.3 + 0.15 * math.sin(x / 9 + phase)), z
    ground = [[at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)]
              for i in range(-12, 12) for j in range(-12, 12)]
    return ground + huts(draw), lambda x, y, z: abs(y) < 0.1


def hall(draw):
    width, depth, height = draw.uniform(14, 30), draw.uniform(12, 20), draw.uniform(4, 8)
    faces = walls(width, depth, height, draw.choice((None, a_door(draw))))
    faces += box((-0.2, -0.2, -0.2), (width + 0.2, 0, depth + 0.2))
    faces += box((-0.2, height, -0.2), (width + 0.2, height + 0.3, depth + 0.2))
    flight, length = stairs(0.72, width=3)
    faces += moved(flight, width - 3 - length, 0, 4) + box((width - 3, 0, 0), (width, 0.72, depth))
    for _ in range(draw.randint(4, 14)):
        x, z = draw.uniform(1, width - 8), draw.uniform(1, depth - 3)
        faces += table(x, z) + table(x + 0.4, z + 1, 0.45, 0.45, 0.45)
    return faces, lambda x, y, z: abs(y) < 0.1


def temple(draw):
    base, half = draw.uniform(1.5, 4), draw.uniform(7, 12)
    flight, length = stairs(base, draw.uniform(0.15, 0.2), 0.32, 3)
    faces = box((-half, 0, -half), (half, base, half)) + moved(flight, -half - length, 0, -1.5)
    for i in range(draw.randint(2, 5)):
        side, y = 4 - 0.4 * i, base + 4 * i
        faces += box((-side, y, -side), (side, y + 3.7, side))
        faces += box((-side - 1.5, y + 3.7, -side - 1.5), (side + 1.5, y + 4, side + 1.5))
    faces += floor(half + 15) if draw.random() < 0.5 else []
    return faces, lambda x, y, z: ((abs(y - base) < 0.1 and max(abs(x), abs(z)) > 4) or
                                   (abs(y) < 0.1 and max(abs(x), abs(z)) > half))


def street(draw):
    """Closed blocks with parapets, whose roofs are wider than the street."""
    faces = floor(45)
    for i in range(-2, 2):
        for side in (5, -25):
            height = draw.uniform(6, 24)
            faces += box((20 * i, 0, side), (20 * i + 18, height, side + 20))
            faces += moved(walls(17.6, 19.6, 0.9), 20 * i + 0.2, height, side + 0.2)
        faces += table(20 * i + 3, 3.8, 1.6, 0.5, 0.45) + box((20 * i, 0, -4), (20 * i + 1, 1, -3))
    return faces, lambda x, y, z: abs(y) < 0.1 and (abs(z) < 5 or max(abs(x) - 15, abs(z)) > 25)


KINDS = (house, flat, cutaway, village, valley, hall, temple, street)


def varied_level(seed):
    draw = random.Random(seed)
    kind = KINDS[seed % len(KINDS)]
    faces, allowed = kind(draw)
    scale, up = draw.choice(UNITS), draw.choice("yyz")
    angle = draw.choice((0, draw.uniform(0, 6)))
    offset = draw.choice(((0, 0, 0), (0, 0, 0), (37, 5, -12), (612345, 38, -2707654)))
    if draw.random() < 0.25:
        faces = faces + dome(4 * max(abs(x) for face in faces for x, _, _ in face) + 50)
    faces = scaled(moved(faces, *offset, angle), 1 / scale)

    def may_start(spawn, origin):
        """Both as `inspect --scale auto` gives them."""
        origin = (origin[0], origin[2], -origin[1]) if up == "z" else origin
        point = tuple(a + b * scale - c for a, b, c in zip(spawn, origin, offset))
        return allowed(*moved([[point]], angle=-angle)[0][0])
    return Level(f"{kind.__name__} {seed}", obj(z_up(faces) if up == "z" else faces), scale, up,
                 may_start)


def correction_needed(level, report):
    """What a host would have to put right, or None."""
    if report["suggested_up"] != level.up:
        return f"up {report['suggested_up']} for {level.up}"
    if report["suggested_scale"] != level.scale:
        return f"scale {report['suggested_scale']} for {level.scale}"
    if not report["spawns"] or not level.may_start(report["spawns"][0], report["origin"]):
        return f"start at {report['spawns'][:1]}"
    return None if report["table_spots"] else "no table"


def main(count):
    right = 0
    with tempfile.TemporaryDirectory() as folder:
        for level in map(varied_level, range(1000, 1000 + count)):
            with open(f"{folder}/a.obj", "w") as file:
                file.write(level.text)
            report = json.loads(subprocess.check_output(
                [program("import"), "inspect", file.name, "--scale", "auto", "--json"]))
            if wrong := correction_needed(level, report):
                print(f"{level.name}: {wrong}{'' if report['confident'] else ', as a guess'}")
            right += not wrong
    print(f"{right} of {count} need no correction")


if __name__ == "__main__":
    main(int(sys.argv[1]))
