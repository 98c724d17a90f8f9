"""Losing just the datagrams that matter, over real ENet."""

import itertools
import socket
import threading
import unittest

from ctl_case import CtlCase

ENET_UNSEQUENCED_DISCONNECT = 0x44


class Losses(CtlCase):
    def losing(self, room, lost):
        """The invite by way of a relay for one client, which asks `lost(data, from_room)`."""
        relay = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        relay.bind(("127.0.0.1", 0))
        relay.settimeout(0.1)
        target, ended = ("127.0.0.1", room.port), threading.Event()

        def forward():
            client = None
            while not ended.is_set():
                try:
                    data, source = relay.recvfrom(2048)
                except TimeoutError:
                    continue
                if source != target:
                    client = source
                if not lost(data, source == target):
                    relay.sendto(data, client if source == target else target)

        thread = threading.Thread(target=forward)
        thread.start()
        for cleanup in (relay.close, thread.join, ended.set):
            self.addCleanup(cleanup)
        return room.invite.replace(f":{room.port}#", f":{relay.getsockname()[1]}#")

    def test_a_room_whose_first_answers_are_lost_is_still_reached(self):
        answers = itertools.count()
        self.ctl("status", self.losing(self.host("--no-record"),
                                       lambda _, from_room: from_room and next(answers) < 3))

    def test_a_goodbye_outlasts_two_losses(self):
        room, goodbyes = self.host("--no-record"), itertools.count()

        def lost(data, _):
            return len(data) == 10 and data[2] == ENET_UNSEQUENCED_DISCONNECT and next(goodbyes) < 2
        self.ctl("bots", self.losing(room, lost), "--seconds", 0.1)
        self.wait_for(lambda: "has gone" in room.log(), "the room to notice")
        self.assertEqual((next(goodbyes), self.status(room)["away"]), (3, []))


if __name__ == "__main__":
    unittest.main()
