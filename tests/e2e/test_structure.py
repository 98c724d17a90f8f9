"""The modules depend on each other as docs/architecture.md says, and the core on no system."""

import functools
import re
import subprocess
import unittest
from collections import namedtuple
from pathlib import Path

from harness import BUILD, SOURCE

Module = namedtuple("Module", "folder uses")

# What steps the world. It must give the same bits everywhere.
SIMULATION = {"math", "collide", "character", "dice", "bobing", "sim"}
# What must also run in a browser.
CORE = SIMULATION | set("""base level model witness qr wire messages snapshot transport framing
                           secure transfer mrec translation courtyard playback camera
                           audio present controller""".split())
MAY_USE = {"common": {"common"}, "proto": {"common", "proto"},
           "server": {"common", "proto", "server"}, "client": {"common", "proto", "client"}}
# Where code may ask which system it is built for.
KNOW_THE_SYSTEM = ("common/platform/", "proto/transport/", "client/app/", "client/ui/",
                   "client/web/", "client/render/gpu/gl.h", "server/ops/", "server/web/")
NOT_BUILT_HERE = re.compile("/node_modules/|/server/ops/package/")

# Rounded exactly by every C library.
EXACT_MATH = "(sqrt|floor|ceil|fabs|trunc|l?l?rint|l?l?round|copysign|ldexp|frexp|fmod|nextafter)f?"
OTHER_MATH = ("(a?sin|a?cos|sincos|a?tan|atan2|tanh|exp2?|log2?|log10|pow|hypot|cbrt|fmin|fmax"
              "|remainder)f?")
PURE = re.compile("|".join([
    r"(__)?(mem|str|stp)[a-z_]+|bcmp|v?snprintf|(__isoc\d\d_)(sscanf|strto[a-z]+)|to(lower|upper)",
    r"__v?snprintf_chk|__ctype_\w+|malloc|calloc|realloc|aligned_alloc|free|qsort|bsearch|l?l?abs",
    r"iconv\w*|__errno_location|__assert_fail|abort|_Exit", EXACT_MATH, OTHER_MATH,
    # The libraries that compute and nothing else, and OpenGL.
    r"(cJSON|utf8proc|ZSTD|XXH\w*|crypto|sodium|randombytes|QR[a-z]+|epoxy)_\w+|XXH\d+",
    # The compiler's own.
    r"__(asan|ubsan|tsan|sanitizer|sancov|start|stop|stack_chk|cpu)_\w+|__\w+[dt]i[234]",
    r"_GLOBAL_OFFSET_TABLE_"]))
# A fatal error, and a wrong choice of SIMD width, are printed. JSON goes to a caller's stream.
EXCEPTIONS = {"base": {"stderr", "fputs", "fwrite", "fprintf", "__fprintf_chk"},
              "math": {"stderr", "fprintf", "__fprintf_chk", "getenv"}}


def read_modules():
    lines = [line.split() for line in (BUILD / "modules.txt").read_text().splitlines()]
    return {name: Module(Path(folder), set(uses)) for name, folder, *uses in lines
            if not folder.startswith("tests/")}


MODULES = read_modules()


@functools.cache
def reach(name, path=()):
    """The module and all that it uses, directly or not."""
    assert name not in path, f"a circle: {' -> '.join((*path, name))}"
    return {name}.union(*(reach(used, (*path, name)) for used in MODULES[name].uses))


def owner(path):
    holders = [name for name, module in MODULES.items() if module.folder in path.parents]
    return max(holders, key=lambda name: len(MODULES[name].folder.parts), default=None)


def sources():
    for top in MAY_USE:
        for path in (SOURCE / top).rglob("*"):
            if path.suffix in (".c", ".h", ".cpp") and not NOT_BUILT_HERE.search(str(path)):
                yield path.relative_to(SOURCE), path.read_text()


@functools.cache
def symbols(name, kind):
    library = BUILD / MODULES[name].folder / f"libmoonroom_{name}.a"
    listed = subprocess.run(["nm", "-P", "--quiet", kind, library], check=True, text=True,
                            stdout=subprocess.PIPE).stdout
    return {line.split()[0] for line in listed.splitlines() if not line.endswith(":")}


def foreign_calls(name):
    ours = set().union(*(symbols(used, "--defined-only") for used in reach(name)))
    return symbols(name, "--undefined-only") - ours


class Structure(unittest.TestCase):
    def test_dependencies_point_one_way(self):
        for name, module in MODULES.items():
            tops = {MODULES[used].folder.parts[0] for used in reach(name)}
            self.assertLessEqual(tops, MAY_USE[module.folder.parts[0]], name)
        self.assertEqual(reach("platform"), {"platform", "base"})
        others = {name for name in reach("sim") if MODULES[name].folder.parts[0] != "common"}
        self.assertEqual(others, {"sim", "bobing"})

    def test_a_module_includes_only_what_it_names(self):
        """The build sees to most of this, but a module's folder shows the modules inside it."""
        checked = 0
        for path, text in sources():
            for header in re.findall(r'^#\s*include "(.*/.*)"', text, re.MULTILINE):
                if owner(path):
                    self.assertNotIn("..", header, path)
                    self.assertIn(owner(Path(header)), reach(owner(path)), f"{path}: {header}")
                    checked += 1
        self.assertGreater(checked, 500)

    def test_the_core_calls_no_operating_system(self):
        for name in set().union(*map(reach, CORE & set(MODULES))):
            with self.subTest(name):
                self.assertNotIn("platform", reach(name))
                calls = {call for call in foreign_calls(name) if not PURE.fullmatch(call)}
                self.assertLessEqual(calls, EXCEPTIONS.get(name, set()))

    def test_the_simulation_calls_no_mathematics_that_varies(self):
        for name in SIMULATION:
            varying = [call for call in foreign_calls(name) if re.fullmatch(OTHER_MATH, call)]
            self.assertEqual(varying, [], name)

    def test_few_places_ask_which_system_they_are_on(self):
        asking = [str(path) for path, text in sources()
                  if re.search(r"\n#.*(_WIN32|__linux__|__EMSCRIPTEN__|__APPLE__)", text)]
        self.assertEqual([path for path in asking if not path.startswith(KNOW_THE_SYSTEM)], [])

    def test_assertions_are_on(self):
        for name in ("base", "sim", "room"):
            self.assertIn("__assert_fail", foreign_calls(name), name)


if __name__ == "__main__":
    unittest.main()
