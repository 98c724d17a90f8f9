"""What the tests of moonroom-client share: an X server of their own, its keys and its pixels."""

import signal
import struct
import subprocess

from ctl_case import CtlCase

WIDTH, HEIGHT = 450, 310  # half the interface's least size, so a point is half a pixel
RED, IVORY = (0xc5, 0x36, 0x2e), (0xfb, 0xf6, 0xea)


class Picture:
    """Xvfb's screen, from the XWD file that it draws into."""

    def __init__(self, path):
        self.data = path.read_bytes()
        header = struct.unpack_from(">25I", self.data)
        self.start, self.pitch = header[0] + 12 * header[19], header[12]

    def at(self, x, y):
        offset = self.start + y * self.pitch + 4 * x
        return tuple(reversed(self.data[offset:offset + 3]))

    def count(self, colour, left=0, top=0):
        return sum(self.at(x, y) == colour
                   for y in range(top, HEIGHT, 2) for x in range(left, WIDTH, 2))

    def share_unlike(self, other):
        points = [(x, y) for y in range(0, HEIGHT, 6) for x in range(0, WIDTH, 6)]
        return sum(max(abs(a - b) for a, b in zip(self.at(*p), other.at(*p))) > 16
                   for p in points) / len(points)


class WindowCase(CtlCase):
    def setUp(self):
        super().setUp()
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "LANGUAGE", "LC_ALL"):
            self.env.pop(name, None)
        self.env.update(LANG="C.UTF-8", SDL_AUDIODRIVER="dummy",
                        DBUS_SESSION_BUS_ADDRESS="disabled:", DBUS_SYSTEM_BUS_ADDRESS="disabled:")

    def start_display(self):
        server = self.start_program("Xvfb", "-displayfd", 1, "-fbdir", self.folder, "-noreset",
                                    "-nolisten", "tcp", "-screen", 0, f"{WIDTH}x{HEIGHT}x24")
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)  # so that it removes its socket
        self.env["DISPLAY"] = f":{int(server.stdout.readline())}"

    def open_window(self, *arguments):
        return self.start_program("client", "--size", f"{WIDTH}x{HEIGHT}", *arguments)

    def close_window(self, window, how=signal.SIGTERM):
        window.send_signal(how)
        self.assertEqual(window.wait(timeout=60), 0, window.log.read_text())

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True, timeout=60,
                       stdout=subprocess.DEVNULL)

    def picture(self):
        return Picture(self.folder / "Xvfb_screen0")

    def wait_for_red_button(self):
        """The join screen has one, and so have the menu and a failure."""
        self.wait_for(lambda: self.picture().count(RED) > 200, "a screen with a red button")

    def wait_for_room(self):
        """It shows by the keys of the controls card."""
        self.wait_for(lambda: self.picture().count((0xe9, 0xe1, 0xcd)) > 60, "the room")

    def position(self, room, name):
        return self.players(room)[name]["pos"]
