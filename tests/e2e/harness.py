"""Runs the real programs as a user would, each test in a folder and XDG home of its own."""

import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MOONROOM_BUILD", SOURCE / "build")).resolve()
PUBLIC_LEVELS = SOURCE.parent / "shared" / "levels"
ADMIN_TOKEN = "token-for-tests"


def program(name):
    """`server` is bin/moonroom-server; a test's own tool is found in tests/."""
    if name in ("server", "import", "ctl", "client"):
        return str(BUILD / "bin" / f"moonroom-{name}")
    tool = BUILD / "tests" / name
    return str(tool) if tool.exists() else name


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


class Room:
    """A running `moonroom-server host`."""

    def __init__(self, process):
        self.process = process
        line = process.stdout.readline()
        assert line, f"the room did not start: {process.log.read_text()}"
        self.listening = json.loads(line)
        self.port = self.listening["port"]
        self.invite = self.listening["invite"]

    def log(self):
        return self.process.log.read_text()

    def stop(self):
        """Interrupts the room, and returns its last line."""
        self.process.send_signal(signal.SIGINT)
        output, _ = self.process.communicate(timeout=60)
        assert self.process.returncode == 0, self.log()
        return json_lines(output)[-1]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="moonroom-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.started = 0
        self.env = dict(os.environ, MOONROOM_ADMIN_TOKEN=ADMIN_TOKEN, HOME=folder.name)
        self.env["LANG"] = "C.UTF-8"
        for name in ("MOONROOM_PASSWORD", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
            self.env.pop(name, None)
        for kind in ("CONFIG", "DATA", "CACHE"):
            self.env[f"XDG_{kind}_HOME"] = str(self.folder / kind.lower())

    def write(self, name, content):
        """Bytes and text are written as they are, and anything else as JSON."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_program(self, name, *arguments, status=0, env=None, stdin="", timeout=120):
        result = subprocess.run([program(name), *map(str, arguments)], cwd=self.folder,
                                env={**self.env, **(env or {})}, input=stdin, timeout=timeout,
                                capture_output=True, encoding="utf-8")
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start_program(self, name, *arguments, env=None):
        """Its standard error goes to the file `.log`. It ends with the test at the latest."""
        self.started += 1
        log = self.folder / f"{Path(name).name}-{self.started}.log"
        with log.open("w") as errors:
            process = subprocess.Popen([program(name), *map(str, arguments)], cwd=self.folder,
                                       env={**self.env, **(env or {})}, stdin=subprocess.DEVNULL,
                                       stdout=subprocess.PIPE, stderr=errors, encoding="utf-8")
        process.log = log
        self.addCleanup(self.end, process)
        return process

    @staticmethod
    def end(process):
        process.kill()
        process.wait()
        process.stdout.close()

    def host(self, *arguments, port=0, env=None):
        return Room(self.start_program("server", "host", "--bind", "127.0.0.1", "--port", port,
                                       "--json", *arguments, env=env))

    def status(self, room):
        return json.loads(self.run_program("ctl", "status", room.invite, "--json").stdout)

    def wait_for(self, condition, what, seconds=60):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, f"gave up waiting for {what}")
            time.sleep(0.1)
        return result
