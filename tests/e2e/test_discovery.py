"""Discovery broadcasts, so this test runs itself again inside a network namespace of its own."""

import os
import subprocess
import sys
import unittest

from ctl_case import CtlCase
from harness import Room, json_lines

OUTER = "MOONROOM_TEST_OUTER_NAMESPACE"
UNSHARE = ["unshare", "--user", "--map-root-user", "--net"]
NAMESPACE = os.readlink("/proc/self/ns/net")
INSIDE = os.environ.get(OUTER, NAMESPACE) != NAMESPACE


def succeeds(*command):
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except FileNotFoundError:
        return False


@unittest.skipUnless(INSIDE, "cannot make a network namespace")
class Discovery(CtlCase):
    def discover(self):
        def ask():
            return json_lines(self.ctl("discover", "--seconds", 0.5, "--json").stdout)
        return self.wait_for(ask, "an answer")

    def test_rooms_on_one_machine_are_all_found(self):
        self.assertEqual(self.ctl("discover", "--seconds", 0.25).stdout, "")
        config = self.write("room.json", {"name": "月下", "password": "osmanthus"})
        rooms = [self.host("--data-dir", "a", "--config", config), self.host("--data-dir", "b")]
        found = {}
        self.wait_for(lambda: found.update((room["invite"], room) for room in self.discover())
                      or len(found) == 2, "both rooms")
        self.assertEqual(set(found), {room.invite for room in rooms})
        self.assertEqual([found[room.invite]["password"] for room in rooms], [True, False])
        self.assertEqual(found[rooms[0].invite]["name"], "月下")

    def test_a_room_on_every_interface_goes_by_its_local_address(self):
        if not succeeds("ip", "link", "add", "lan0", "type", "veth", "peer", "name", "lan1"):
            self.skipTest("cannot make a network interface")
        self.addCleanup(succeeds, "ip", "link", "delete", "lan0")
        for command in ("address add 192.168.77.5/24 dev lan0", "link set lan0 up",
                        "link set lan1 up"):
            self.assertTrue(succeeds("ip", *command.split()))
        self.wait_for(lambda: b"state UP" in subprocess.check_output("ip link show lan0".split()),
                      "the interface")
        room = Room(self.start_program("server", "host", "--json"))
        self.assertTrue(room.invite.startswith("moonroom://192.168.77.5:7815#"), room.invite)
        self.assertEqual([found["invite"] for found in self.discover()], [room.invite])
        self.ctl("status", room.invite)


if __name__ == "__main__":
    if INSIDE:
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    elif succeeds(*UNSHARE, "ip", "link", "set", "lo", "up"):
        os.execvpe(UNSHARE[0], [*UNSHARE, sys.executable, "-B", *sys.argv],
                   {**os.environ, OUTER: NAMESPACE})
    unittest.main()
