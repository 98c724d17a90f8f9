"""The Windows zip and installer under Wine, beside the Linux programs. run.sh sets Wine up."""

import json
import os
import re
import shutil
import signal
import time
import unittest
import urllib.request
import zipfile
from pathlib import Path

from ctl_case import CtlCase, floor_obj
from harness import Room, json_lines

WINDOWS_BUILD = Path(os.environ["MOONROOM_WINDOWS_BUILD"])
USERS = Path(os.environ["WINEPREFIX"]) / "drive_c/users"
WIDTHS = ["scalar", "sse2"] + ["avx2"] * ("avx2" in Path("/proc/cpuinfo").read_text())
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class WineCase(CtlCase):
    def setUp(self):
        super().setUp()
        archive, = WINDOWS_BUILD.glob("packages/moonroom-*-windows-x64.zip")
        zipfile.ZipFile(archive).extractall(self.folder / "中秋 晚会")
        self.unzipped = self.folder / "中秋 晚会" / archive.stem
        for stale in USERS.glob("*/AppData/*/Moonroom"):
            shutil.rmtree(stale)

    def exe(self, name):
        return self.unzipped / f"moonroom-{name}.exe"

    def run_exe(self, name, *arguments, **options):
        return self.run_program("wine", self.exe(name), *arguments, timeout=600, **options)

    def start_exe(self, name, *arguments):
        return self.start_program("wine", self.exe(name), *arguments)

    def host_on_windows(self, *arguments):
        return Room(self.start_exe("server", "host", "--bind", "127.0.0.1", "--port", 0, "--json",
                                   *arguments))


class MixedGame(WineCase):
    def play(self, room):
        """Bots of both systems throw, over both transports."""
        bots = ("bots", room.invite, "--count", 1, "--play", "--name")
        self.start_exe("ctl", *bots, "窗")
        self.start_exe("ctl", *bots, "网", "--transport", "websocket")
        self.start_program("ctl", *bots, "linux")
        self.start_program("ctl", *bots, "socket", "--transport", "websocket")

        def throwers():
            results = json.loads(self.ctl("results", room.invite, "json").stdout)
            return set(re.findall("窗1|网1|linux1|socket1",
                                  json.dumps(results["throws"], ensure_ascii=False)))

        self.wait_for(lambda: time.sleep(1) or len(throwers()) == 4, "everyone to throw", 600)

    def check_verifies_everywhere(self, recording, stopped):
        arguments = ("replay", recording, "--json", "--expect", stopped["digest"])
        for width in WIDTHS:
            env = {"MOONROOM_SIMD": width}
            for result in (self.run_exe("server", *arguments, env=env),
                           self.run_program("server", *arguments, env=env)):
                verdict = json_lines(result.stdout)[-1]
                self.assertEqual((verdict["verified"], verdict["complete"], verdict["hash"]),
                                 (True, True, stopped["hash"]), width)
        for form in ("json", "csv"):
            arguments = ("replay", recording, "--results", form)
            self.assertEqual(self.run_exe("server", *arguments).stdout,
                             self.run_program("server", *arguments).stdout)

    def test_a_windows_room_takes_both_systems_and_ends_cleanly_on_ctrl_c(self):
        room = self.host_on_windows("--record", "博饼 记录.mrec", "--http-port", 0)
        self.assertEqual(room.listening["simd"], WIDTHS[-1])
        with DIRECT.open(room.listening["web"], timeout=60) as page:
            self.assertIn(b"<!doctype html>", page.read().lower())
        self.run_exe("server", "health", "--http-port", room.listening["http_port"])
        self.play(room)
        self.run_exe("ctl", "upload", room.invite, self.write("地板.obj", floor_obj(20, 7)))
        self.assertEqual(self.status(room)["level"]["triangles"], 14)
        self.check_verifies_everywhere("博饼 记录.mrec", room.stop())

    def test_a_linux_room_takes_both_systems(self):
        room = self.host("--record", "linux.mrec")
        self.play(room)
        self.check_verifies_everywhere("linux.mrec", room.stop())

    def test_a_peer_that_has_gone_disturbs_nobody(self):
        room = self.host_on_windows("--no-record")
        staying = self.start_bots(room.invite, 2)
        self.start_bots(room.invite, 5, "--name", "gone").kill()
        self.wait_for(lambda: len(self.status(room)["players"]) == 2, "the room to notice")
        self.assertEqual(self.stop_bots(staying)["connected"], 2)
        self.assertNotIn("has returned", room.log())
        room.stop()


class Files(WineCase):
    def test_both_systems_bake_the_same_level(self):
        model = self.write("模型/庭院.obj", floor_obj(20, 50).encode("utf-16"))
        self.run_exe("import", "bake", "模型\\庭院.obj", "-o", "甲.mrl")
        self.run_program("import", "bake", model, "-o", "乙.mrl")
        scripts = [self.write(f"{name}.json", {"level": f"{name}.mrl", "ticks": 1})
                   for name in "甲乙"]
        self.assertEqual(*(self.run_program("server", "sim", script).stdout for script in scripts))
        self.assertIn("没有.obj", self.run_exe("import", "inspect", "没有.obj", status=1).stderr)

    def test_a_killed_room_resumes_from_the_users_own_folder(self):
        first = self.host_on_windows("--auto-resume")
        self.ctl("bots", first.invite, "--seconds", 3)
        first.process.send_signal(signal.SIGKILL)
        first.process.wait()
        second = self.host_on_windows("--auto-resume")
        self.assertEqual(second.invite.split("#")[1], first.invite.split("#")[1])
        second.stop()
        self.assertIn("resumed at tick", second.log())
        self.assertEqual(len(list(USERS.glob("*/AppData/Local/Moonroom/**/*.mrec"))), 2)

    def test_the_window_draws_a_room(self):
        room = self.host_on_windows("--no-record")
        self.start_bots(room.invite, 3, "--play")
        self.env["SDL_AUDIODRIVER"] = "dummy"
        # Wine's desktop outlives the window and keeps its output open, so that is not read.
        window = self.start_exe("client", room.invite, "--name", "阿明", "--lang", "zh", "--size",
                                "960x600", "--screenshot", "窗口.png", "--after", 3)
        self.assertEqual(window.wait(timeout=600), 0, window.log.read_text())
        picture = shutil.copy(self.folder / "窗口.png", WINDOWS_BUILD / "window.png")
        self.assertGreater(picture.stat().st_size, 100000, "a blank picture packs smaller")
        self.assertIn("阿明", room.log())
        room.stop()

    def test_the_zip_holds_the_licences(self):
        names = {path.stem for path in (self.unzipped / "licences").iterdir()}
        self.assertLessEqual({"enet", "libsdl2", "libmicrohttpd", "assimp", "libsodium"}, names)

    def test_the_installer_registers_links_and_recordings_for_one_user_and_undoes_it(self):
        def command_for(name, status=0):
            return self.run_program("wine", "reg", "query", f"HKCU\\Software\\Classes\\{name}",
                                    "/s", status=status).stdout

        self.run_program("wine", *WINDOWS_BUILD.glob("packages/*-setup.exe"), "/S", timeout=600)
        folder, = USERS.glob("*/AppData/Local/Programs/Moonroom")
        shortcut, = USERS.glob("*/AppData/**/Programs/Moonroom.lnk")
        self.run_program("wine", folder / "moonroom-server.exe", "--version")
        self.assertIn("Moonroom.Recording", command_for(".mrec"))
        for name in ("moonroom", "Moonroom.Recording"):
            self.assertIn('moonroom-client.exe" --stay -- "%1"', command_for(name))

        self.run_program("wine", folder / "uninstall.exe", "/S")
        self.wait_for(lambda: not folder.exists() and not shortcut.exists(), "the uninstaller")
        self.wait_for(lambda: "Recording" not in command_for(".mrec", None), "the keys to go")
        command_for("moonroom", status=1)


if __name__ == "__main__":
    unittest.main()
