"""Finds whose stream a datagram belongs to, and proves UDP addresses before they are used."""

from collections.abc import Callable
from hashlib import blake2s
from typing import Any, Final

from pacnet_server.stream.client_stream import Feed
from pacnet_server.stream.relay import Relay
from pacnet_shared.errors import BadData
from pacnet_shared.packing import pack, unpack
from pacnet_shared.protocol.packets import COOKIE_BYTES
from pacnet_shared.protocol.seal import STREAM_ID_BYTES, stream_prefix

KEY_BYTES: Final = 16


class Line:
    def __init__(self, feed: Feed, relay: Relay, key: bytes) -> None:
        self.feed = feed
        self.relay = relay
        self.key = key


class Switchboard:
    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        # The listener puts its socket's method here.
        self.sendto: Callable[[bytes, Any], object] = lambda datagram, address: None
        # Called from an `except` block, when a bug in a relay has raised.
        self.on_fault: Callable[[Relay], None] = lambda relay: None
        # Datagrams that were forged, repeated, overtaken or malformed, and ones we could not send.
        self.dropped = 0
        self.unsent = 0
        self._random_bytes = random_bytes
        self._cookie_key = random_bytes(KEY_BYTES)
        self._lines: dict[bytes, Line] = {}

    def open(self, relay: Relay, tunnel: Callable[[bytes], None]) -> Line:
        prefix = bytes(STREAM_ID_BYTES)
        # Zero is LAN discovery's.
        while prefix in self._lines or not any(prefix):
            prefix = self._random_bytes(STREAM_ID_BYTES)
        key = self._random_bytes(KEY_BYTES)
        line = self._lines[prefix] = Line(Feed(int.from_bytes(prefix), key, tunnel), relay, key)
        relay.attach(line.feed)
        return line

    def close(self, feed: Feed) -> None:
        self._lines.pop(stream_prefix(feed.stream_id)).relay.feeds.remove(feed)

    def send(self, datagram: bytes, address: Any) -> None:
        try:
            self.sendto(datagram, address)
        except OSError:
            # A full buffer or a missing route is just loss.
            self.unsent += 1

    def receive(self, datagram: bytes, address: Any) -> bool:
        """`address` is None for one that came by TCP. False if it is for no stream of ours."""
        line = self._lines.get(datagram[:STREAM_ID_BYTES])
        if line is None:
            self.dropped += 1
            return False
        feed = line.feed
        payload = feed.seal.open(datagram)
        if payload is None:
            self.dropped += 1
            return True
        try:
            if feed.seal.was_probe:
                self._probed(feed, unpack(payload), address)
                return True
            line.relay.receive(feed, payload)
        except BadData:
            self.dropped += 1
            return True
        except Exception:
            self.on_fault(line.relay)
            return True
        if address is None or address == feed.udp_address:
            feed.by_udp = address is not None
        else:
            # The player has moved. The stream follows once the new address has answered.
            self._probed(feed, None, address)
        return True

    def _probed(self, feed: Feed, shown: object, address: Any) -> None:
        if address is None:
            return
        proof = pack([feed.stream_id, address[0], address[1]])
        cookie = blake2s(proof, key=self._cookie_key, digest_size=COOKIE_BYTES).digest()
        if shown == cookie:
            feed.udp_address = address
        self.send(feed.seal.seal_probe(pack([cookie, shown == cookie])), address)
