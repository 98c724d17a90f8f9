"""For tests that broadcast or talk to a router: they run again in a network of their own."""

import os
import subprocess
import sys
import time
import unittest

OUTER = "MOONROOM_TEST_OUTER_NAMESPACE"
UNSHARE = ["unshare", "--user", "--map-root-user", "--net"]
NAMESPACE = os.readlink("/proc/self/ns/net")
INSIDE = os.environ.get(OUTER, NAMESPACE) != NAMESPACE

needs_namespace = unittest.skipUnless(INSIDE, "cannot make a network namespace")


def succeeds(*command):
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except FileNotFoundError:
        return False


def ip(command):
    assert INSIDE
    return subprocess.check_output(["ip", *command.split()], text=True)


def add_adapter(case, name, *addresses):
    """An adapter whose cable leads nowhere. It goes when the test ends."""
    assert INSIDE
    if not succeeds("ip", "link", "add", name, "type", "veth", "peer", "name", f"{name}p"):
        case.skipTest("cannot make a network interface")
    case.addCleanup(ip, f"link delete {name}")
    for address in addresses:
        ip(f"address add {address} dev {name} {'nodad' if ':' in address else ''}")
    ip(f"link set {name} up")
    ip(f"link set {name}p up")
    deadline = time.monotonic() + 60
    while "state UP" not in ip(f"link show {name}") and time.monotonic() < deadline:
        time.sleep(0.05)


def main():
    if INSIDE:
        ip("link set lo up")
    elif succeeds(*UNSHARE, "ip", "link", "set", "lo", "up"):
        os.execvpe(UNSHARE[0], [*UNSHARE, sys.executable, "-B", *sys.argv],
                   {**os.environ, OUTER: NAMESPACE})
    unittest.main()
