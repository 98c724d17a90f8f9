"""Stand-ins for a home router, after RFC 6886 and UPnP's WANIPConnection:1."""

import http.server
import re
import socket
import socketserver
import struct
import threading

from network_namespace import INSIDE

ADDRESS = "192.168.77.1"
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
DESCRIPTION = f"""<?xml version="1.0"?><root xmlns="urn:schemas-upnp-org:device-1-0"><device>
<deviceType>urn:schemas-upnp-org:device:InternetGatewayDevice:1</deviceType><serviceList><service>
<serviceType>urn:schemas-upnp-org:service:WANCommonInterfaceConfig:1</serviceType></service>
<service><serviceType>{SERVICE}</serviceType><controlURL>/control</controlURL></service>
</serviceList></device></root>"""


class Router:
    """`mappings` has the public port of each (protocol, private port)."""

    def __init__(self, case, public="203.0.113.9", forbids=False, taken=()):
        assert INSIDE
        self.case, self.public, self.forbids, self.taken = case, public, forbids, taken
        self.mappings, self.requests, self.grants = {}, 0, 0

    def serve(self, server):
        server.router = self
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        self.case.addCleanup(server.server_close)
        self.case.addCleanup(server.shutdown)
        return server

    def speak_natpmp(self):
        self.serve(socketserver.UDPServer((ADDRESS, 5351), NatPmp))
        return self

    def speak_upnp(self):
        self.control = self.serve(socketserver.TCPServer((ADDRESS, 0), Control))
        search = self.serve(socketserver.UDPServer(("239.255.255.250", 1900), Search))
        search.socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP,
                                 socket.inet_aton("239.255.255.250") + socket.inet_aton(ADDRESS))
        return self


class NatPmp(socketserver.BaseRequestHandler):
    LEASE_S = 1

    def handle(self):
        data, answers = self.request
        router, operation = self.server.router, data[1]
        router.requests += 1
        if operation == 0:
            result, body = 0, socket.inet_aton(router.public)
        else:
            private, public, lease = struct.unpack(">HHI", data[4:])
            key = ("UDP" if operation == 1 else "TCP", private)
            result = 2 if router.forbids else 0
            public += public in router.taken
            if lease == 0:
                router.mappings.pop(key, None)
            elif result == 0:
                router.mappings[key] = public
                router.grants += 1
            body = struct.pack(">HHI", private, public, min(lease, self.LEASE_S))
        answers.sendto(struct.pack(">BBHI", 0, 128 + operation, result, 1) + body,
                       self.client_address)


class Search(socketserver.BaseRequestHandler):
    def handle(self):
        data, answers = self.request
        router = self.server.router
        router.requests += 1
        target = re.search(r"ST: (\S+)", data.decode())[1]
        place = "%s:%d" % router.control.server_address
        answers.sendto(f"HTTP/1.1 200 OK\r\nST: {target}\r\nUSN: uuid:1::{target}\r\n"
                       f"LOCATION: http://{place}/root.xml\r\n\r\n".encode(), self.client_address)


class Control(http.server.BaseHTTPRequestHandler):
    """Like many routers, it grants only mappings that never end."""

    def answer(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.answer(200, DESCRIPTION)

    def add(self, router, fields):
        if router.forbids:
            return 606
        if fields["LeaseDuration"] != "0":
            return 725
        if int(fields["ExternalPort"]) in router.taken:
            return 718 if fields["Protocol"] == "UDP" else 729
        router.client = fields["InternalClient"]
        router.mappings[fields["Protocol"], int(fields["InternalPort"])] = int(
            fields["ExternalPort"])
        return 0

    def do_POST(self):
        router, action = self.server.router, self.headers["SOAPAction"].strip('"').split("#")[1]
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        fields = dict(re.findall(r"<New(\w+)>([^<]*)<", body))
        code = self.add(router, fields) if action == "AddPortMapping" else 0
        if action == "DeletePortMapping":
            router.mappings = {key: port for key, port in router.mappings.items() if
                               (key[0], str(port)) != (fields["Protocol"], fields["ExternalPort"])}
        result = (f"<errorCode>{code}</errorCode>" if code else
                  "<NewConnectionStatus>Connected</NewConnectionStatus>"
                  f"<NewExternalIPAddress>{router.public}</NewExternalIPAddress>")
        self.answer(500 if code else 200, f"<s:Envelope><s:Body>{result}</s:Body></s:Envelope>")

    def log_message(self, *_):
        pass
