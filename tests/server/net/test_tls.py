import ssl
from contextlib import suppress

import pytest

from pacnet_server.net.tls import TlsFraming
from pacnet_server.storage.certificate import temporary_identity
from pacnet_shared.errors import BadData
from pacnet_shared.protocol.framing import Closed


class Pair:
    """The server's framing, and a TLS client that has shaken hands with it."""

    def __init__(self):
        self.heard = []
        self._up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self.client = context.wrap_bio(down, self._up)
        self.server = TlsFraming(temporary_identity().context, down.write, 100)
        for _ in range(2):
            with suppress(ssl.SSLWantReadError):
                self.client.do_handshake()
            self.carry()

    def carry(self, piece_bytes=8192):
        while self._up.pending:
            data = self._up.read(piece_bytes)
            self.server.receive(data, 0.0, lambda frame, _: self.heard.append(frame))


@pytest.mark.parametrize("piece_bytes", [1, 7, 8192])
def test_frames_arrive_however_they_are_cut_and_before_a_goodbye(piece_bytes):
    pair = Pair()
    pair.server.send(b"down")
    assert pair.client.read() == b"\0\4down"
    for record in (b"\0", b"\2hi\0\0\0\x64", bytes(100)):
        pair.client.write(record)
    with suppress(ssl.SSLWantReadError):
        pair.client.unwrap()
    with pytest.raises(Closed):
        pair.carry(piece_bytes)
    assert pair.heard == [b"hi", b"", bytes(100)]


def test_a_long_frame_is_refused_by_its_length():
    pair = Pair()
    pair.client.write(b"\0\x65")
    with pytest.raises(BadData, match="too long"):
        pair.carry()


def test_records_that_carry_next_to_nothing_are_limited():
    pair = Pair()
    for _ in range(4000):
        pair.client.write(b"\0")
    with pytest.raises(BadData, match="not frames"):
        pair.carry()
