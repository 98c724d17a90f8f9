"""Reaching a room through a router or a proxy, over IPv6, and among several adapters."""

import json
import shutil
import ssl
import unittest
import urllib.request

import network_namespace
from fake_router import ADDRESS, Router
from harness import Case, Room
from network_namespace import add_adapter, ip, needs_namespace


class Home(Case):
    def setUp(self):
        super().setUp()
        self.env["MOONROOM_PAGE_DIR"] = str(self.write("page/index.html", "mooncake").parent)

    def open_room(self, *arguments):
        return Room(self.start_program("server", "host", "--json", "--no-record", *arguments))

    def places(self, line):
        return [line[key].split("#")[0] for key in ("invite", "web")]


@needs_namespace
class OpenPort(Home):
    def setUp(self):
        super().setUp()
        add_adapter(self, "lan0", "192.168.77.5/24", f"{ADDRESS}/24")
        ip(f"route add default via {ADDRESS} dev lan0")

    def test_natpmp_is_renewed_follows_the_address_and_is_removed(self):
        router = Router(self, taken=[7815]).speak_natpmp()
        room = self.open_room("--open-port", "--web-port", 8000)
        self.assertEqual(room.listening["open_port"], "open")
        self.assertEqual(self.places(room.listening),
                         ["moonroom://203.0.113.9:7816", "http://203.0.113.9:8000/"])
        self.assertEqual(room.listening["addresses"][0]["address"], "192.168.77.5")
        self.wait_for(lambda: router.grants >= 4, "a renewal")
        self.assertEqual(router.mappings, {("UDP", 7815): 7816, ("TCP", 8000): 8000})

        router.public = "198.51.100.4"
        changed = json.loads(room.process.stdout.readline())
        self.assertEqual((changed["event"], self.places(changed)[1]),
                         ("links", "http://198.51.100.4:8000/"))
        room.stop()
        self.assertEqual(router.mappings, {})

    def test_upnp_is_tried_next_and_its_mappings_are_removed(self):
        router = Router(self, taken=[7815]).speak_upnp()
        Router(self, forbids=True).speak_natpmp()
        room = self.open_room("--open-port", "--bind", "192.168.77.5")
        self.assertEqual(self.places(room.listening),
                         ["moonroom://203.0.113.9:7816", "http://203.0.113.9:7816/"])
        self.assertEqual((router.client, router.mappings),
                         ("192.168.77.5", {("UDP", 7815): 7816, ("TCP", 7815): 7816}))
        room.stop()
        self.assertEqual(router.mappings, {})

    def check_failure(self, state, words):
        room = self.open_room("--open-port")
        self.assertEqual(room.listening["open_port"], state)
        self.assertEqual(self.places(room.listening)[1], "http://192.168.77.5:7815/")
        self.assertRegex(room.log(), f"{words}.*same Wi-Fi.*rented server.*tunnel")
        room.stop()

    def test_a_shared_address_is_explained_and_nothing_is_mapped(self):
        router = Router(self, public="100.72.1.2").speak_natpmp()
        self.check_failure("shared", "100.72.1.2.*shared by the provider")
        self.assertEqual(router.grants, 0)

    def test_a_refusal_is_explained(self):
        Router(self, forbids=True).speak_upnp()
        self.check_failure("refused", "606")

    def test_the_lack_of_a_router_is_explained(self):
        ip("route delete default")
        self.check_failure("no_router", "no router answered")

    def test_the_router_is_never_asked_unbidden(self):
        router = Router(self).speak_natpmp().speak_upnp()
        self.run_program("server", "host", "--ticks", 30, "--no-record")
        self.run_program("server", "host", "--open-port", "--bind", "127.0.0.1", status=1)
        self.assertEqual(router.requests, 0)


@needs_namespace
class Adapters(Home):
    def test_the_likeliest_adapter_is_named_and_another_can_be_chosen(self):
        add_adapter(self, "docker0", "192.168.200.1/24")
        add_adapter(self, "wg0", "10.9.0.2/24")
        add_adapter(self, "wlan0", "10.1.0.7/16", "2001:db8::7/64")
        room = self.open_room()
        self.assertEqual(self.places(room.listening)[1], "http://10.1.0.7:7815/")
        self.assertEqual([self.places(entry)[1] for entry in room.listening["addresses"]],
                         [f"http://{host}:7815/" for host in
                          ("10.1.0.7", "[2001:db8::7]", "10.9.0.2")])
        self.run_program("ctl", "status", room.listening["addresses"][1]["web"])
        room.stop()
        self.assertEqual(self.places(self.open_room("--bind", "wg0").listening)[0],
                         "moonroom://10.9.0.2:7815")

    def test_a_ban_over_ipv6_covers_the_subscribers_network(self):
        add_adapter(self, "lan0", "2001:db8:0:1::7/64", "2001:db8:0:1::8/64", "2001:db8:0:2::7/64")
        self.write("d/bans.txt", f"{'ab' * 32} 2001:db8:0:1::99 Hou Yi\n")
        key = self.open_room("--data-dir", "d").invite.split("#")[1]

        def join(host, status=0):
            return self.run_program("ctl", "bots", f"http://[{host}]:7815/#{key}", "--seconds", 0.1,
                                    status=status)

        self.assertIn("banned", join("2001:db8:0:1::8", status=1).stderr)
        join("2001:db8:0:2::7")

    def test_a_room_bound_to_ipv6_has_only_its_socket(self):
        room = self.open_room("--bind", "::1", "--port", 0)
        self.assertTrue(room.invite.startswith(f"moonroom://[::1]:{room.port}#"), room.invite)
        self.assertEqual(self.status(room)["players"], [])


CADDYFILE = """{
    admin off
    local_certs
    skip_install_trust
}

localhost, 192.168.77.5 {
    handle_path /east/* {
        reverse_proxy 127.0.0.1:7815
    }
}
"""


@needs_namespace
@unittest.skipUnless(shutil.which("caddy"), "caddy is not installed")
class Proxy(Home):
    def test_https_behind_caddy_carries_the_page_the_socket_and_the_guests_address(self):
        add_adapter(self, "lan0", "192.168.77.5/24")
        self.write("d/bans.txt", f"{'ab' * 32} 192.168.77.5 Hou Yi\n")
        room = self.open_room("--data-dir", "d", "--bind", "127.0.0.1", "--trusted-proxy",
                              "127.0.0.1", "--public-url", "https://localhost/east/")
        caddy = self.start_program("caddy", "run", "--config", self.write("Caddyfile", CADDYFILE))
        self.wait_for(lambda: caddy.log.read_text().count("certificate obtained") == 2, "caddy")
        authority = str(self.folder / "data/caddy/pki/authorities/local/root.crt")
        browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=authority)))
        link = room.listening["web"]
        with browser.open(link, timeout=60) as page:
            self.assertEqual(page.read(), b"mooncake")
            self.assertIn("wss://localhost", page.headers["Content-Security-Policy"])

        def join(link, status, **env):
            return self.run_program("ctl", "bots", link, "--count", 2, "--seconds", 1,
                                    status=status, env=env).stderr

        self.assertIn("certificate", join(link, 1))
        join(link, 0, SSL_CERT_FILE=authority)
        self.assertIn("banned", join(link.replace("localhost", "192.168.77.5"), 1,
                                     SSL_CERT_FILE=authority))


if __name__ == "__main__":
    network_namespace.main()
