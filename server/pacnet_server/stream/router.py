"""Finds whose stream a datagram belongs to, and proves UDP addresses before they are used."""

from collections.abc import Callable, Mapping
from hashlib import blake2s
from typing import Any, Final

from pacnet_server.stream.client_stream import ClientStream
from pacnet_server.stream.relay import Relay
from pacnet_server.stream.steerer import Steerer
from pacnet_shared.errors import BadData
from pacnet_shared.packing import pack, unpack
from pacnet_shared.protocol.packets import COOKIE_BYTES
from pacnet_shared.protocol.seal import STREAM_ID_BYTES, stream_prefix

KEY_BYTES: Final = 16

SendTo = Callable[[bytes, Any], object]


class Router:
    def __init__(self, sendto: SendTo, random_bytes: Callable[[int], bytes]) -> None:
        # Datagrams that were forged, repeated, overtaken or malformed, and ones we could not send.
        self.dropped = 0
        self.unsent = 0
        self._sendto = sendto
        self._outbox: list[tuple[bytes, Any]] = []
        self._random_bytes = random_bytes
        self._cookie_key = random_bytes(KEY_BYTES)
        self._routes: dict[bytes, tuple[ClientStream, Relay]] = {}

    def open(
        self, relay: Relay, players: Mapping[int, Steerer], send_frame: Callable[[bytes], None]
    ) -> ClientStream:
        prefix = bytes(STREAM_ID_BYTES)
        # Zero is LAN discovery's.
        while prefix in self._routes or not any(prefix):
            prefix = self._random_bytes(STREAM_ID_BYTES)
        key, tick = self._random_bytes(KEY_BYTES), relay.match.state.tick
        stream = ClientStream(int.from_bytes(prefix), key, players, send_frame, self._outbox, tick)
        self._routes[prefix] = (stream, relay)
        relay.attach(stream)
        return stream

    def close(self, stream: ClientStream) -> None:
        _, relay = self._routes.pop(stream_prefix(stream.stream_id))
        relay.detach(stream)

    def send(self, datagram: bytes, address: Any) -> None:
        self._outbox.append((datagram, address))
        self.flush()

    def flush(self) -> None:
        """After the rooms' tick. The system sends a run of datagrams quicker than odd ones."""
        sendto = self._sendto
        for datagram, address in self._outbox:
            try:
                sendto(datagram, address)
            except OSError:
                # A full buffer or a missing route is just loss.
                self.unsent += 1
        self._outbox.clear()

    def receive(self, datagram: bytes, address: Any) -> None:
        """`address` is None for one that came by TCP."""
        route = self._routes.get(datagram[:STREAM_ID_BYTES])
        payload = None if route is None else route[0].seal.open(datagram)
        if route is None or payload is None:
            self.dropped += 1
            return
        stream, relay = route
        try:
            if stream.seal.was_probe:
                self._probed(stream, unpack(payload), address)
                return
            relay.receive(stream, payload)
            if not stream.follow_route(address):
                # The player has moved. The stream follows once the new address has answered.
                self._probed(stream, None, address)
        except BadData:
            self.dropped += 1
        except Exception as fault:
            relay.fail(fault)

    def _probed(self, stream: ClientStream, shown: object, address: Any) -> None:
        if address is None:
            return
        proof = pack([stream.stream_id, address[0], address[1]])
        cookie = blake2s(proof, key=self._cookie_key, digest_size=COOKIE_BYTES).digest()
        if shown == cookie:
            stream.prove_address(address)
        self.send(stream.seal.seal_probe(pack([cookie, shown == cookie])), address)
