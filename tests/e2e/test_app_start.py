"""How moonroom-client starts, fails and ends, on machines that lack this or that."""

import json
import socket
import struct
import unittest
from pathlib import Path

from harness import SOURCE
from window_case import WindowCase

RECORDING = SOURCE / "tests" / "fixtures" / "revision-1.mrec"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Start(WindowCase):
    def screenshot(self, *arguments, **options):
        result = self.run_program("client", *arguments, "--size", "322x240", "--screenshot",
                                  "a.png", "--after", 0, **options)
        image = (self.folder / "a.png").read_bytes()
        self.assertEqual((image[1:4], struct.unpack_from(">II", image, 16)), (b"PNG", (322, 240)))
        self.assertGreater(len(image), 20_000)  # a blank picture packs far smaller
        return image, result.stderr

    def assert_fails(self, words, *arguments, status=1):
        errors = self.run_program("client", *arguments, status=status).stderr
        self.assertRegex(errors, words)
        self.assertTrue(status == 2 or len(errors.splitlines()) == 1, errors)

    def test_a_failure_is_one_line(self):
        self.assert_fails("no display")
        self.assert_fails("missing.mrec", "missing.mrec")
        self.assert_fails("empty.mrec", self.write("empty.mrec", ""))
        self.assert_fails("99999", "127.0.0.1:99999")
        self.assert_fails("1280x720", "--size", "big", status=2)
        self.assert_fails("recording", "127.0.0.1", "--seek", 3, status=2)
        room = self.host("--no-record", env={"MOONROOM_PASSWORD": "osmanthus"})
        del self.env["MOONROOM_ADMIN_TOKEN"]
        self.assert_fails("password", room.invite, "--screenshot", "a.png", "--size", "160x160")
        self.assertFalse((self.folder / "a.png").exists())

    def test_an_unreachable_room_ends_the_program_unless_it_is_to_stay(self):
        self.start_display()
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{silent.getsockname()[1]}"
            staying = self.open_window(address, "--stay")
            leaving = self.start_program("client", address, "--size", "160x160",
                                         env={"SDL_VIDEODRIVER": "offscreen"})
            self.assertEqual(leaving.wait(timeout=120), 1)
            self.assertRegex(leaving.log.read_text(), rf"\A.*{address}.*\n\Z")
            self.wait_for_red_button()
            self.close_window(staying)

    def test_the_token_of_the_room_on_the_command_line_goes_to_no_other(self):
        self.start_display()
        friends = {"MOONROOM_ADMIN_TOKEN": "a-friend's-token"}
        own = self.host("--no-record")
        other = self.host("--no-record", "--data-dir", "other", env=friends)
        window = self.open_window(own.invite, "--name", "Mei")
        self.wait_for_room()
        own.stop()
        self.wait_for_red_button()
        self.xdotool("key", "Escape", "ctrl+a", "type", f"{other.invite}\r")
        self.env.update(friends)
        self.wait_for(lambda: "Mei" in self.players(other), "the second room")
        self.close_window(window)

    def test_the_code_that_a_host_is_shown_scans_and_the_window_has_its_desktop_files_class(self):
        self.start_display()
        self.write("config/moonroom/client.json", {"host_bind": "127.0.0.1", "host_port": 0})
        window = self.open_window()
        self.wait_for_red_button()
        desktop, = (SOURCE / "server" / "ops" / "package").glob("*.desktop")
        self.xdotool("search", "--class", f"^{desktop.stem}$")
        self.close_window(window)
        page = self.write("page/index.html", "<!doctype html>").parent
        self.run_program("client", "--host", "--size", "900x620", "--screenshot", "a.png",
                         "--after", 0, env={"MOONROOM_PAGE_DIR": str(page)})
        scanned = self.run_program("zbarimg", "--quiet", "--raw", "--nodbus", "a.png").stdout
        self.assertRegex(scanned, r"\Ahttp://127\.0\.0\.1:\d+/#[^&]+\n\Z")

    def test_a_room_with_no_display_sound_or_chinese_font(self):
        room = self.host("--no-record")
        fonts = self.write("fonts.conf", "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir>"
                                         f"<cachedir>{self.folder}</cachedir></fontconfig>")
        _, errors = self.screenshot(room.invite, "--spectate", env={
            "SDL_AUDIODRIVER": "none", "FONTCONFIG_FILE": str(fonts), "LANG": "zh_CN.UTF-8"})
        self.assertRegex(errors, r"\A.*no sound device.*\n.*no Chinese font.*\n\Z")

    def test_a_recording_by_path_or_url_in_the_language_of_the_locale(self):
        path = self.write("中秋 夜.mrec", RECORDING.read_bytes())
        still = ("--seek", "0:00:10", "--paused")
        english, _ = self.screenshot(path, *still)
        chinese, _ = self.screenshot(path, *still, "--lang", "zh")
        self.assertNotEqual(english, chinese)
        self.assertEqual(self.screenshot(path.as_uri(), *still, env={"LANG": "zh_CN.UTF-8"})[0],
                         chinese)
        bare = [self.screenshot(path, *still, "--no-interface", "--lang", language)[0]
                for language in ("en", "zh")]
        self.assertEqual(*bare)

    def test_unreadable_settings_are_reported_and_left_alone(self):
        text = '{"volume": 0.5,\n "camera": {"fov": "wide"}}'
        settings = self.write("config/moonroom/client.json", text)
        self.assert_fails(r"client.json: line 2.*camera.fov", "--print-settings")
        _, errors = self.screenshot(self.host("--no-record").invite)
        self.assertIn("camera.fov", errors)
        self.assertEqual(settings.read_text(), text)

    def test_a_hosted_room_shows_no_secret_and_ends_with_a_killed_window(self):
        self.start_display()
        self.write("config/moonroom/client.json", {"host_bind": "127.0.0.1", "host_port": 0})
        settings = json.loads(self.run_program("client", "--print-settings").stdout)
        self.assertEqual(settings["host_bind"], "127.0.0.1")
        window = self.open_window()
        self.wait_for_red_button()
        self.xdotool("type", "Mei\t\tosmanthus\t\t\r")
        children = Path(f"/proc/{window.pid}/task/{window.pid}/children")
        child = Path("/proc", self.wait_for(children.read_text, "the room").strip())
        self.wait_for(lambda: b"host" in (child / "cmdline").read_bytes(), "the room's program")
        self.assertEqual((child / "cmdline").read_text().split("\0")[1:-1],
                         ["host", "--json", "--port", "0", "--max-players", "1000",
                          "--bind", "127.0.0.1", "--auto-resume", "--lang", "en"])
        self.assertRegex((child / "environ").read_text(errors="replace"),
                         "MOONROOM_ADMIN_TOKEN=[0-9a-f]{48}\0MOONROOM_PASSWORD=osmanthus\0")
        window.kill()
        self.wait_for(lambda: not is_running(child.name), "the room to end")


if __name__ == "__main__":
    unittest.main()
