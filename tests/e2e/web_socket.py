"""A WebSocket client written from RFC 6455 and docs/transport.md, which can also misbehave."""

import socket
import struct

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
CONTROL, CONNECT, DISCONNECT = 0, 3, 4
CONNECT_CODE = 0x4D52 << 16 | 2
# The example in the RFC.
KEY, ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="


def frame(payload, opcode=BINARY, final=True, masked=True, size=None):
    size = len(payload) if size is None else size
    head = bytes([final << 7 | opcode, masked << 7 | (size if size < 126 else
                                                      126 if size < 65536 else 127)])
    if size >= 126:
        head += struct.pack(">H" if size < 65536 else ">Q", size)
    if not masked:
        return head + payload
    mask = b"moon"
    return head + mask + bytes(byte ^ mask[i % 4] for i, byte in enumerate(payload))


def connect_message(code=CONNECT_CODE):
    return struct.pack("<BI", CONNECT, code)


class WebSocket:
    def __init__(self, port, headers=(), early=b"", host="127.0.0.1"):
        self.socket = socket.create_connection((host, port), timeout=60)
        self.file = self.socket.makefile("rb")
        lines = [("Host", f"den:{port}"), ("Upgrade", "websocket"),
                 ("Connection", "keep-alive, Upgrade"), ("Sec-WebSocket-Key", KEY),
                 ("Sec-WebSocket-Version", "13")]
        replaced = {name for name, _ in headers}
        lines = [line for line in lines if line[0] not in replaced] + list(headers)
        head = "".join(f"{name}: {value}\r\n" for name, value in lines)
        self.socket.sendall(f"GET /ws HTTP/1.1\r\n{head}\r\n".encode() + early)
        self.status = int(self.file.readline().split()[1])
        self.headers = dict(line.decode().strip().split(": ", 1)
                            for line in iter(self.file.readline, b"\r\n"))

    def close(self):
        self.file.close()
        self.socket.close()

    def send(self, payload, **options):
        self.socket.sendall(frame(payload, **options))

    def read_frame(self):
        """The opcode and the payload, or None once the connection has ended."""
        try:
            head = self.file.read(2)
        except ConnectionResetError:
            return None
        if not head:
            return None
        size = head[1]
        if size >= 126:
            size = int.from_bytes(self.file.read(2 if size == 126 else 8), "big")
        return head[0] & 15, self.file.read(size)

    def expect(self, *kinds):
        """The next message of one of these kinds, as its kind and the rest."""
        while True:
            opcode, payload = self.read_frame()
            if opcode == BINARY and payload[0] in kinds:
                return payload[0], payload[1:]

    def frames_until_closed(self):
        return list(iter(self.read_frame, None))
