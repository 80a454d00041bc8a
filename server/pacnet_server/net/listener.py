"""Puts a hub on the network."""

import gc
import socket
from collections.abc import Callable
from time import perf_counter
from typing import Any, Final

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall, deferLater

from pacnet_server.lobby.hub import Hub
from pacnet_server.net.ticker import Ticker
from pacnet_server.net.tls import TlsListener
from pacnet_shared.limits import DATAGRAM_BYTES
from pacnet_shared.protocol.discovery import MAGIC

# So that no flood can keep a tick waiting.
_MOST_PER_DRAIN: Final = 2000
# The smallest receive buffers hold about 250 datagrams. Past this, drain between ticks too.
_BUSY_DATAGRAMS: Final = 64
# Those drains are several to a tick, so each finds fewer.
_STILL_BUSY_DATAGRAMS: Final = 4

_COLLECT_EVERY_S: Final = 10

AnswerSearch = Callable[[bytes, Any], bytes | None]


class Listener:
    """TCP and UDP on one port, and the ticking.

    The reactor does not watch the UDP socket: nothing in a datagram matters before the next tick,
    and reading them in a batch then costs a fraction of being woken for each.
    """

    def __init__(
        self,
        reactor: Any,
        hub: Hub,
        tcp: socket.socket,
        udp: socket.socket,
        tls_options: Any,
        answer_search: AnswerSearch | None = None,
    ) -> None:
        self._udp = udp
        self.port: int = tcp.getsockname()[1]
        self._reactor = reactor
        self._hub = hub
        self._busy = False
        self._answer_search = answer_search
        self._tls = TlsListener(reactor, hub, tcp, tls_options)
        self._ticker = Ticker(reactor, self._drain, hub.tick, lambda: hub.is_deserted)
        self._collected = 0
        self._collector = LoopingCall(self._collect_closed_connections)
        self._collector.clock = reactor
        self._collector.start(_COLLECT_EVERY_S, now=False)

    def status(self) -> dict[str, Any]:
        return self._hub.status() | self._ticker.status()

    def _drain(self) -> bool:
        recvfrom, receive = self._udp.recvfrom, self._hub.router.receive
        for count in range(_MOST_PER_DRAIN):
            try:
                # One byte over, so that an oversized datagram shows as such.
                datagram, address = recvfrom(DATAGRAM_BYTES + 1)
            except BlockingIOError:
                self._busy = count > (_STILL_BUSY_DATAGRAMS if self._busy else _BUSY_DATAGRAMS)
                return self._busy
            except OSError:
                # Windows reports oversized datagrams, and earlier sends that bounced, here.
                continue
            search = self._answer_search if datagram.startswith(MAGIC) else None
            if search is not None and (answer := search(datagram, address)) is not None:
                self._hub.router.send(answer, address)
            else:
                receive(datagram, address)
        return True

    def _collect_closed_connections(self) -> None:
        """They are cycles that hold OpenSSL's memory, which Python does not weigh, so it waits.

        A collection takes time in proportion to the open ones, and so is put off in proportion.
        """
        living = len(self._tls.connections)
        closed = self._tls.accepted - living
        if closed - self._collected > 20 + living // 50:
            self._collected = closed
            gc.collect()

    def close(self) -> Deferred[None]:
        """Shut the hub down. Fires once everyone has been told, in about a second at most."""
        self._ticker.stop()
        if self._collector.running:
            self._collector.stop()
        self._tls.port.close()
        self._hub.shut_down()
        self._udp.close()
        return Deferred.fromCoroutine(self._wait_for_goodbyes(perf_counter() + 1.5))

    async def _wait_for_goodbyes(self, until_s: float) -> None:
        while self._tls.connections and perf_counter() < until_s:
            await deferLater(self._reactor, 0.01)
