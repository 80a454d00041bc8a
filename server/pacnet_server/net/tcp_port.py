"""The TCP port: lets connections in, and tells TLS from HTTP by their first byte."""

import gc
import logging
import socket
import ssl
from functools import partial
from time import perf_counter
from typing import Any, Final, Protocol

from pacnet_server.lobby.addresses import household, parse_ip
from pacnet_server.lobby.connection import Arrival
from pacnet_server.lobby.hub import Hub
from pacnet_server.lobby.limits import GREETINGS, GREETINGS_PER_ADDRESS
from pacnet_server.net.accepted import Accepted
from pacnet_server.net.acceptor import Acceptor
from pacnet_server.net.process import most_connections
from pacnet_server.net.tls import TlsFraming
from pacnet_server.net.udp_port import UdpPort
from pacnet_server.net.waiting import Waiting
from pacnet_server.net.wires import Wires
from pacnet_shared import limits
from pacnet_shared.rate_limit import Bucket

log = logging.getLogger(__name__)

_TLS_HANDSHAKE: Final = 0x16
_COLLECT_EVERY_S: Final = 10


class WebServer(Protocol):
    waiting: Waiting
    # Where the tunnel's connections arrive, if there can be one.
    tunnel_socket: socket.socket | None

    def is_proxy(self, address: str) -> bool: ...
    def serve(self, connection: Accepted, first_bytes: bytes) -> None: ...
    def sweep(self, now_s: float) -> None: ...


class TcpPort:
    def __init__(
        self,
        reactor: Any,
        hub: Hub,
        tcp: socket.socket,
        udp: UdpPort,
        tls: ssl.SSLContext,
        web: WebServer | None,
    ) -> None:
        self.connections: set[Accepted] = set()
        self.wires = Wires(reactor, hub)
        self._hub = hub
        self._udp = udp
        self._tls_framing = partial(TlsFraming, tls)
        self._web = web
        self._silent = Waiting(GREETINGS_PER_ADDRESS, GREETINGS)
        self._most_connections = most_connections(reactor)
        self._warnings = Bucket(burst=1, per_s=1 / 60)
        self._uncollected = 0
        self._collections = Bucket(burst=1, per_s=1 / _COLLECT_EVERY_S)
        self._acceptors = [Acceptor(reactor, tcp, self._admit)]
        if web is not None and web.tunnel_socket is not None:
            self._acceptors.append(Acceptor(reactor, web.tunnel_socket, self._admit_from_tunnel))

    def sweep(self, now_s: float) -> None:
        """About once a second."""
        self._silent.drop_overdue(now_s)
        if self._web is not None:
            self._web.sweep(now_s)
        # Closed connections are cycles that hold OpenSSL's memory, which Python does not weigh.
        # A collection takes time in proportion to the open ones, and so is put off in proportion.
        is_due = self._uncollected > 20 + len(self.connections) // 50
        if is_due and self._collections.take(now_s):
            self._uncollected = 0
            gc.collect()

    def close(self) -> None:
        """Leaves only the hub's connections, which have goodbyes to hear."""
        for acceptor in self._acceptors:
            acceptor.close()
        for waiting in self._waiting_lists():
            waiting.drop_overdue(float("inf"))

    def connected(self, connection: Accepted) -> None:
        self.connections.add(connection)
        address = connection.address
        is_exempt = self._is_relay(connection) or self._hub.trusts(address)
        until_s = perf_counter() + limits.HELLO_S
        self._silent.keep(connection, None if is_exempt else household(address), until_s)

    def first_bytes(self, connection: Accepted, data: bytes) -> None:
        self._silent.forget(connection)
        if data[0] != _TLS_HANDSHAKE and self._web is not None:
            self._web.serve(connection, data)
        elif data[0] == _TLS_HANDSHAKE and self._may_speak_tls(connection):
            connection.become_wire(Arrival(connection.address), self._tls_framing, data)
        else:
            connection.abort()

    def disconnected(self, connection: Accepted) -> None:
        self.connections.discard(connection)
        self._uncollected += 1
        for waiting in self._waiting_lists():
            waiting.forget(connection)

    def _admit(self, peer: Any, dialled: Any) -> Accepted | None:
        connection = Accepted(self, str(parse_ip(peer[0])), tunnelled=False)
        if not self._is_relay(connection):
            if not self._hub.admits(connection.address, perf_counter()):
                return None
            self._udp.expect(peer, dialled)
        return connection if self._has_space() else None

    def _admit_from_tunnel(self, peer: Any, dialled: Any) -> Accepted | None:
        return Accepted(self, peer[0], tunnelled=True) if self._has_space() else None

    def _is_relay(self, connection: Accepted) -> bool:
        """It carries many people, who are counted once their requests say who they are."""
        web = self._web
        return connection.tunnelled or (web is not None and web.is_proxy(connection.address))

    def _may_speak_tls(self, connection: Accepted) -> bool:
        if not self._is_relay(connection):
            return True
        # A player on the proxy's own computer, who was not counted when accepted.
        return not connection.tunnelled and self._hub.admits(connection.address, perf_counter())

    def _has_space(self) -> bool:
        if len(self.connections) < self._most_connections:
            return True
        if waiting := max(self._waiting_lists(), key=len):
            waiting.drop_stillest()
            return True
        if self._warnings.take(perf_counter()):
            fields = {"connections": self._most_connections}
            log.warning("full: this system allows no more connections", extra={"fields": fields})
        return False

    def _waiting_lists(self) -> list[Waiting]:
        return [self._silent] if self._web is None else [self._silent, self._web.waiting]
