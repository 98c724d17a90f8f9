"""Both ends of the link against another Noise implementation, following docs/transport.md."""

import base64
import struct
import unittest

from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

from harness import Case
from stock_enet import CONNECT, DISCONNECT, RECEIVE, Endpoint

VERSION = 2
MAGIC = 0x4D52 << 16
CONTROL, CLOSE = 0, 3
CLOSE_VERSION, CLOSE_PROTOCOL, CLOSE_WRONG_KEY, CLOSE_OTHER = 3, 8, 7, 19


def key_text(public_key):
    return base64.b32encode(public_key.data).decode().rstrip("=").lower()


def seal(cipher, lane, counter, message):
    cipher.set_nonce(lane << 56 | counter)
    header = counter | (0x8000 if lane == CLOSE else 0)
    return struct.pack("<H", header) + cipher.encrypt_with_ad(b"", message)


def unseal(cipher, frame):
    header, = struct.unpack_from("<H", frame)
    lane = CLOSE if header & 0x8000 else CONTROL
    cipher.set_nonce(lane << 56 | header & 0x7FFF)
    return lane, cipher.decrypt_with_ad(b"", frame[2:])


class Noise(Case):
    def setUp(self):
        super().setUp()
        self.enet = Endpoint()
        self.addCleanup(self.enet.close)
        self.protocol = NoiseProtocolFactory().get_noise_protocol(
            "Noise_XX_25519_ChaChaPoly_SHA256")
        self.keys = self.protocol.dh.generate_keypair()
        self.handshake = self.protocol.create_handshakestate()

    def begin(self, initiator, version=VERSION):
        self.handshake.initialize(self.protocol.pattern, initiator, b"Moonroom %d" % version,
                                  s=self.keys)

    def write_step(self):
        message = bytearray()
        ciphers = self.handshake.write_message(b"", message)
        self.enet.send(bytes(message))
        return ciphers

    def read_step(self):
        return self.handshake.read_message(self.enet.expect(RECEIVE), bytearray())

    def called_by_ctl(self, key):
        ctl = self.start_program("ctl", "status", f"moonroom://127.0.0.1:{self.enet.port}#{key}")
        self.assertEqual(self.enet.expect(CONNECT), MAGIC | VERSION)
        self.begin(initiator=False)
        self.read_step()
        return ctl

    def test_the_room_proves_the_key_in_its_invite(self):
        self.check_room_in(VERSION)

    def test_the_room_still_speaks_protocol_1(self):
        self.check_room_in(1)

    def check_room_in(self, version):
        room = self.host("--no-record")
        self.enet.connect(room.port, MAGIC | version)
        self.enet.expect(CONNECT)
        self.begin(initiator=True, version=version)
        self.write_step()
        self.read_step()
        self.assertEqual(key_text(self.handshake.rs), room.invite.split("#")[1])
        to_room, from_room = self.write_step()

        self.enet.send(seal(to_room, CONTROL, 0, b"\xff" * 9))
        lane, closing = unseal(from_room, self.enet.expect(RECEIVE))
        self.assertEqual((lane, closing[0]), (CLOSE, CLOSE_PROTOCOL))

    def test_a_client_talks_to_another_implementation(self):
        ctl = self.called_by_ctl(key_text(self.keys.public))
        self.write_step()
        from_client, to_client = self.read_step()
        lane, hello = unseal(from_client, self.enet.expect(RECEIVE))
        self.assertTrue(lane == CONTROL and hello)

        self.enet.send(seal(to_client, CLOSE, 0, bytes([CLOSE_OTHER]) + "月饼 sold out".encode()))
        self.assertEqual(ctl.wait(60), 1)
        self.assertIn("月饼 sold out", ctl.log.read_text())

    def test_a_client_tells_an_impostor_nothing(self):
        ctl = self.called_by_ctl(key_text(self.protocol.dh.generate_keypair().public))
        self.write_step()
        self.assertEqual(self.enet.expect(DISCONNECT), VERSION << 16 | CLOSE_WRONG_KEY)
        self.assertEqual(ctl.wait(60), 1)

    def test_the_room_names_its_version(self):
        self.enet.connect(self.host("--no-record").port, MAGIC | VERSION + 1)
        self.enet.expect(CONNECT)
        self.assertEqual(self.enet.expect(DISCONNECT), VERSION << 16 | CLOSE_VERSION)

    def test_a_client_explains_a_version_mismatch(self):
        ctl = self.called_by_ctl(key_text(self.keys.public))
        self.enet.disconnect(9 << 16 | CLOSE_VERSION)
        self.enet.expect(DISCONNECT)
        self.assertEqual(ctl.wait(60), 1)
        self.assertRegex(ctl.log.read_text(), "version mismatch.*version 9")


if __name__ == "__main__":
    unittest.main()
