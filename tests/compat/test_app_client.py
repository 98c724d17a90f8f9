"""Each release's window in the other's room, and with the release's settings and recordings."""

from released_case import ReleasedCase, main, new, old


class Client(ReleasedCase):
    def setUp(self):
        super().setUp()
        self.env.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")

    def look(self, client, *arguments):
        picture = self.folder / "picture.png"
        picture.unlink(missing_ok=True)
        self.run_program(client, *arguments, "--size", "320x240", "--screenshot", picture,
                         "--after", 0.2, timeout=300)
        self.assertGreater(picture.stat().st_size, 20000, "a blank picture packs smaller")

    def key_of(self, client, room):
        window = self.start_program(client, room.invite, "--size", "320x240", "--name", "阿明",
                                    "--screenshot", "never.png", "--after", 600)
        player, = self.wait_for(lambda: self.status_with(new("ctl"), room)["players"], "the player")
        window.terminate()
        window.wait(timeout=60)
        self.wait_for(lambda: not self.status_with(new("ctl"), room)["players"], "them to go")
        return player["key"]

    def test_each_window_shows_the_others_room(self):
        for server, client in ((new, old), (old, new)):
            room = self.host_with(server("server"))
            self.look(client("client"), room.invite)
            room.stop()

    def test_a_player_keeps_their_key(self):
        room = self.host_with(new("server"))
        self.assertEqual(self.key_of(old("client"), room), self.key_of(new("client"), room))

    def test_todays_window_plays_a_released_recording(self):
        self.look(new("client"), self.record_game(old("server"))[0], "--seek", 12)

    def test_settings_and_flags_keep_their_meaning(self):
        settings = self.lines(old("client"), "--print-settings")[0]
        settings.update(name="阿明", language="zh", volume=0.25, host_port=9000)
        settings["camera"].update(start_style="top", fov=70, invert_y=True)
        settings["keys"].update(jump=["J"])
        self.write("config/moonroom/client.json", settings)
        self.assert_extends(self.lines(new("client"), "--print-settings")[0], settings)
        self.assertLessEqual(self.flags(old("client")), self.flags(new("client")))


if __name__ == "__main__":
    main()
