"""Discovery broadcasts, so this test runs itself again inside a network namespace of its own."""

import network_namespace
from ctl_case import CtlCase
from harness import Room, json_lines


@network_namespace.needs_namespace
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
        network_namespace.add_adapter(self, "lan0", "192.168.77.5/24")
        room = Room(self.start_program("server", "host", "--json"))
        self.assertTrue(room.invite.startswith("moonroom://192.168.77.5:7815#"), room.invite)
        self.assertEqual([found["invite"] for found in self.discover()], [room.invite])
        self.ctl("status", room.invite)


if __name__ == "__main__":
    network_namespace.main()
