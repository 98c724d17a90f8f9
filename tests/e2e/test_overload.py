"""A room that cannot keep up says so."""

import signal
import time
import unittest
import urllib.request

from harness import Case

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Overload(Case):
    def test_a_room_that_is_kept_from_the_processor_says_so_in_its_log_health_and_metrics(self):
        room = self.host("--http-port", 0, "--no-record")
        port = room.listening["http_port"]

        def starve_and_ask():
            room.process.send_signal(signal.SIGSTOP)
            time.sleep(0.4)
            room.process.send_signal(signal.SIGCONT)
            answer = self.run_program("server", "health", "--http-port", port, status=None)
            with DIRECT.open(f"http://127.0.0.1:{port}/metrics", timeout=60) as reply:
                return ("too little processor time" in answer.stdout and answer.returncode == 0 and
                        '\nmoonroom_behind{cause="machine"} 1\n' in reply.read().decode())

        self.wait_for(starve_and_ask, "the room to notice")
        self.assertRegex(room.log(), "warning.*falling behind.*too little processor time")
        room.stop()


if __name__ == "__main__":
    unittest.main()
