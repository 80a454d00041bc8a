"""Puts a hub on the network."""

import socket
import ssl
from collections.abc import Callable
from time import perf_counter
from typing import Any, Final

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall, deferLater

from pacnet_server.lobby.hub import Hub
from pacnet_server.net.tcp_port import TcpPort, WebServer
from pacnet_server.net.ticker import Ticker
from pacnet_server.net.udp_port import UdpPort

# The smallest receive buffers hold about 250 datagrams. Past this, drain between ticks too.
_BUSY_DATAGRAMS: Final = 64
# Those drains are several to a tick, so each finds fewer.
_STILL_BUSY_DATAGRAMS: Final = 4

AnswerSearch = Callable[[bytes, Any], bytes | None]


class Listener:
    """TCP and UDP on one port, and the ticking.

    The reactor does not watch the players' sockets: nothing in a packet matters before the next
    tick, and reading them in a batch then costs a fraction of being woken for each.
    """

    def __init__(
        self,
        reactor: Any,
        hub: Hub,
        tcp: socket.socket,
        udp: UdpPort,
        tls: ssl.SSLContext,
        answer_search: AnswerSearch | None = None,
        web: WebServer | None = None,
    ) -> None:
        self.port: int = tcp.getsockname()[1]
        self._reactor = reactor
        self._hub = hub
        self._udp = udp
        self._busy = False
        self._answer_search = answer_search
        self._tcp = TcpPort(reactor, hub, tcp, udp, tls, web)
        self._ticker = Ticker(reactor, self._drain, self._tick, lambda: hub.is_deserted)
        self._sweeper = LoopingCall(lambda: self._tcp.sweep(perf_counter()))
        self._sweeper.clock = reactor
        self._sweeper.start(1, now=False)

    def status(self) -> dict[str, Any]:
        return self._hub.status() | self._ticker.status()

    def close(self) -> Deferred[None]:
        """Shut the hub down. Fires once everyone has been told, in about a second at most."""
        self._ticker.stop()
        if self._sweeper.running:
            self._sweeper.stop()
        self._tcp.close()
        self._hub.shut_down()
        self._udp.close()
        return Deferred.fromCoroutine(self._wait_for_goodbyes(perf_counter() + 1.5))

    def _tick(self, now_s: float) -> None:
        self._hub.tick(now_s)
        self._tcp.wires.flush()

    def _drain(self) -> bool:
        self._tcp.wires.drain()
        count = self._udp.drain(self._hub.router.receive, self._searched)
        self._busy = count > (_STILL_BUSY_DATAGRAMS if self._busy else _BUSY_DATAGRAMS)
        return self._busy

    def _searched(self, query: bytes, address: Any) -> None:
        answer = self._answer_search(query, address) if self._answer_search else None
        if answer is None:
            self._hub.router.receive(query, address)
        else:
            self._hub.router.send(answer, address)

    async def _wait_for_goodbyes(self, until_s: float) -> None:
        while self._tcp.connections and perf_counter() < until_s:
            self._tcp.wires.drain()
            await deferLater(self._reactor, 0.01)
        self._tcp.wires.close()
