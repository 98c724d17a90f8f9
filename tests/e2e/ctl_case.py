"""What the tests of moonroom-ctl share."""

import json
import signal

from harness import Case, json_lines


def floor_obj(half_width, squares=1):
    """A floor of 2 * squares triangles, in strips."""
    lines = []
    for i in range(squares + 1):
        x = half_width * (2 * i / squares - 1)
        lines += [f"v {x} 0 {-half_width}", f"v {x} 0 {half_width}"]
    lines += [f"f {2 * i + 1} {2 * i + 2} {2 * i + 4} {2 * i + 3}" for i in range(squares)]
    return "\n".join(lines) + "\n"


class CtlCase(Case):
    def ctl(self, *arguments, **options):
        return self.run_program("ctl", *arguments, **options)

    def refused(self, words, *arguments, env=None):
        """Expects exit status 1 and one line that matches `words`."""
        errors = self.ctl(*arguments, status=1, env=env).stderr
        self.assertRegex(errors, words)
        self.assertEqual(len(errors.splitlines()), 1, errors)
        return errors

    def start_bots(self, address, count, *arguments):
        bots = self.start_program("ctl", "bots", address, "--count", count, "--json", *arguments)
        self.wait_for(lambda: "in the room" in bots.log.read_text(), "the bots")
        return bots

    def stop_bots(self, bots, status=0):
        bots.send_signal(signal.SIGINT)
        output, _ = bots.communicate(timeout=60)
        self.assertEqual(bots.returncode, status, bots.log.read_text())
        return json_lines(output)[-1]

    def relay(self, room, *arguments):
        """Returns the relay, and the room's invite by way of it."""
        relay = self.start_program("relay", "--to", room.port, *arguments)
        port = json.loads(relay.stdout.readline())["port"]
        return relay, room.invite.replace(f":{room.port}#", f":{port}#")

    def players(self, room):
        return {player["name"]: player for player in self.status(room)["players"]}
