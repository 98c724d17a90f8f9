"""One connection over the system's ENet with its default settings, on 127.0.0.1."""

import ctypes
import socket
import struct
import time
from ctypes import POINTER, byref, c_int, c_size_t, c_uint8, c_uint16, c_uint32, c_void_p

CONNECT, DISCONNECT, RECEIVE = 1, 2, 3
RELIABLE = 1
CHANNELS = 3
LOOPBACK = struct.unpack("=I", socket.inet_aton("127.0.0.1"))[0]


class Address(ctypes.Structure):
    _fields_ = [("host", c_uint32), ("port", c_uint16)]


class Packet(ctypes.Structure):
    _fields_ = [("references", c_size_t), ("flags", c_uint32), ("data", c_void_p),
                ("size", c_size_t)]


class Event(ctypes.Structure):
    _fields_ = [("kind", c_int), ("peer", c_void_p), ("channel", c_uint8), ("word", c_uint32),
                ("packet", POINTER(Packet))]


class Host(ctypes.Structure):
    _fields_ = [("socket", c_int), ("address", Address)]


enet = ctypes.CDLL("libenet.so.7")
enet.enet_host_create.restype = POINTER(Host)
enet.enet_host_connect.restype = POINTER(c_uint8)
enet.enet_packet_create.restype = POINTER(Packet)


class Endpoint:
    def __init__(self):
        self.host = enet.enet_host_create(byref(Address(LOOPBACK, 0)), c_size_t(1),
                                          c_size_t(CHANNELS), 0, 0)
        self.port = self.host.contents.address.port
        self.peer = None

    def close(self):
        enet.enet_host_destroy(self.host)

    def connect(self, port, word):
        enet.enet_host_connect(self.host, byref(Address(LOOPBACK, port)), c_size_t(CHANNELS), word)

    def send(self, data):
        packet = enet.enet_packet_create(data, c_size_t(len(data)), RELIABLE)
        assert enet.enet_peer_send(self.peer, 0, packet) == 0
        enet.enet_host_flush(self.host)

    def disconnect(self, word):
        enet.enet_peer_disconnect_later(self.peer, word)

    def expect(self, kind):
        """The next event must be of this kind. Returns its control packet, or its word."""
        event, deadline = Event(), time.monotonic() + 60
        while enet.enet_host_service(self.host, byref(event), 100) <= 0:
            assert time.monotonic() < deadline, "nothing came"
        assert event.kind == kind and event.channel == 0, (event.kind, event.channel, event.word)
        self.peer = c_void_p(event.peer)
        if kind != RECEIVE:
            return event.word
        data = ctypes.string_at(event.packet.contents.data, event.packet.contents.size)
        enet.enet_packet_destroy(event.packet)
        return data
