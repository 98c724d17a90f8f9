"""A room's rules for getting in, over WebSocket beside ENet, and what its log tells afterwards."""

import unittest

from ctl_case import CtlCase, floor_obj

WEB = ("--transport", "websocket")
BRIEFLY = ("--seconds", 0.1)


class OverWebSocket(CtlCase):
    def test_a_password_a_lock_a_ban_and_the_player_limit_hold(self):
        self.env["MOONROOM_PASSWORD"] = "osmanthus"
        room = self.host("--max-players", 2, "--no-record")
        self.refused("(?i)wrong password", "bots", room.invite, *WEB, *BRIEFLY,
                     env={"MOONROOM_PASSWORD": "x"})
        self.ctl("lock", room.invite)
        self.refused("locked", "bots", room.invite, *WEB, *BRIEFLY)
        self.ctl("unlock", room.invite)

        self.start_bots(room.invite, 1, "--transport", "enet", "--name", "window")
        phone = self.start_bots(room.invite, 1, *WEB, "--name", "phone")
        for transport in ("enet", "websocket"):
            self.refused("full", "bots", room.invite, "--transport", transport, *BRIEFLY)
        self.ctl("ban", room.invite, "phone1")
        self.assertEqual(phone.wait(60), 1)
        self.assertIn("banned", phone.log.read_text())
        self.ctl("bots", room.invite, *WEB, *BRIEFLY)


class Log(CtlCase):
    def test_it_names_every_arrival_upload_game_and_champion(self):
        room = self.host("--max-players", 70, "--no-record")
        self.stop_bots(self.start_bots(room.invite, 70, "--name", "early"))
        self.start_bots(room.invite, 1)
        self.ctl("upload", room.invite, self.write("lawn.obj", floor_obj(20)))
        self.ctl("move", room.invite, "bot1")
        self.ctl("game", room.invite, "start")
        self.ctl("stand-in", room.invite, "bot1", "--table", 1)
        self.ctl("game", room.invite, "final")
        self.wait_for(lambda: "the final has ended, and its champion is bot1" in room.log(),
                      "the final")
        for line in (*(f"early{n} has joined" for n in range(1, 71)), "the upload lawn.obj",
                     "table 1: a game has started", "table 1: a game has ended with no champion"):
            self.assertIn(line, room.log())


if __name__ == "__main__":
    unittest.main()
