"""The .deb files and the manifests in docker/."""

import os
import re
import shutil
import subprocess
import unittest

import yaml
from harness import BUILD, SOURCE, Case, json_lines


def output_of(*command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


@unittest.skipUnless(shutil.which("dpkg-shlibdeps") and BUILD.name == "build",
                     "only the optimised build is packaged, and only on Debian")
class Packages(Case):
    def test_they_hold_the_right_files_and_work_wherever_they_are_unpacked(self):
        output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "debs")
        server, = self.folder.glob("debs/moonroom-server_*.deb")
        client, = self.folder.glob("debs/moonroom-client_*.deb")
        needs = output_of("dpkg-deb", "--field", server, "Depends")
        self.assertIn("libenet7", needs)
        self.assertNotRegex(needs, "sdl|libgl1|epoxy|fontconfig")
        self.assertIn("libsdl2-2.0-0", output_of("dpkg-deb", "--field", client, "Depends"))

        for package in (server, client):
            output_of("dpkg-deb", "--extract", package, self.folder / "root")
        usr = self.folder / "root" / "usr"
        for name in ("server", "import", "ctl", "client"):
            self.assertTrue(os.access(usr / "bin" / f"moonroom-{name}", os.X_OK))
            self.assertIn(".SH EXAMPLES", output_of("zcat", usr / "share/man/man1" /
                                                    f"moonroom-{name}.1.gz"))
        self.assertTrue((usr / "lib/systemd/system/moonroom.service").exists())
        self.assertIn("x-scheme-handler/moonroom",
                      (usr / "share/applications/moonroom.desktop").read_text())

        installed = str(usr / "bin" / "moonroom-server")
        self.write("floor.obj", "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 4 3 2\n")
        self.run_program(installed, "host", "--bind", "127.0.0.1", "--port", 0, "--ticks", 5,
                         "--level", "floor.obj", "--record", "a.mrec")
        verdict = json_lines(self.run_program(installed, "replay", "a.mrec", "--json").stdout)[-1]
        self.assertEqual((verdict["ticks"], verdict["verified"]), (5, True))


def manifest(name):
    return yaml.safe_load((SOURCE / "docker" / name).read_text())


class Manifests(Case):
    def check_flags_survive_a_crash(self, flags):
        flags = [*flags, "--public-address", "127.0.0.1"]
        crashed = self.host(*flags)
        self.run_program("ctl", "lock", crashed.invite)
        self.wait_for(lambda: self.status(crashed)["tick"] > 150, "the recording to have a start")
        crashed.process.kill()
        crashed.process.wait()
        room = self.host(*flags)
        self.assertTrue(self.status(room)["locked"])
        room.stop()
        self.assertIn("resumed at tick", room.log())

    def test_the_systemd_unit_carries_on_after_a_crash(self):
        unit = (SOURCE / "server/ops/package/moonroom.service").read_text()
        self.assertIn("\nRestart=on-failure\n", unit)
        flags = re.search(r"ExecStart=moonroom-server host (.*) \$MOONROOM_OPTIONS", unit)[1]
        self.check_flags_survive_a_crash(flags.replace("%S", "state").split())

    def test_compose_carries_on_after_a_crash(self):
        for name in ("east", "west"):
            room = manifest("compose.yaml")["services"][name]
            self.assertEqual(room["restart"], "unless-stopped")
            self.check_flags_survive_a_crash(
                word.replace("${PUBLIC_HOST:-127.0.0.1}", "a.example") for word in room["command"])

    def test_compose_runs_two_rooms_that_prometheus_scrapes(self):
        services = manifest("compose.yaml")["services"]
        rooms = {name: room for name, room in services.items() if name != "prometheus"}
        targets = manifest("prometheus.yml")["scrape_configs"][0]["static_configs"][0]["targets"]
        self.assertEqual(targets, [f"{name}:9815" for name in rooms])
        self.assertEqual(len({room["ports"][0] for room in rooms.values()}), 2)
        self.assertEqual(sum("build" in room for room in rooms.values()), 1)
        for room in rooms.values():
            udp, tcp = room["ports"]
            self.assertEqual(udp.replace("/udp", "/tcp"), tcp)

    def test_the_fleet_and_its_companions_agree(self):
        fleet = manifest("fleet.yaml")
        server = fleet["spec"]["template"]["spec"]
        flags = server["template"]["spec"]["containers"][0]["args"]
        self.assertEqual(int(flags[flags.index("--max-players") + 1]),
                         server["counters"]["players"]["capacity"])
        self.assertEqual(server["ports"][0]["protocol"], "TCPUDP")
        volume, = server["template"]["spec"]["volumes"]
        self.assertEqual(volume["persistentVolumeClaim"]["claimName"],
                         manifest("storage.yaml")["metadata"]["name"])
        flags.remove("--agones")
        self.run_program("server", "host", *flags, "--bind", "127.0.0.1", "--port", 0, "--ticks", 1)
        name = fleet["metadata"]["name"]
        self.assertEqual(manifest("autoscaler.yaml")["spec"]["fleetName"], name)
        self.assertEqual(manifest("allocation.yaml")["spec"]["selectors"][0]["matchLabels"],
                         {"agones.dev/fleet": name})


if __name__ == "__main__":
    unittest.main()
