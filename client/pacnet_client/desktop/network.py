"""A reactor of our own, turned by the caller's loop, so that SDL can keep the main thread.

Nothing is lost by this: packets are only of use at the start of a frame, and a frozen window going
silent is just what hands its seat to the computer for the moment.
"""

from functools import partial
from threading import Thread
from time import perf_counter
from typing import Any

from twisted.internet.selectreactor import SelectReactor

from pacnet_client.desktop.wire import TlsWire
from pacnet_client.online.address import Endpoint
from pacnet_client.online.connection import POLL_S, Connection, Wire, WireListener
from pacnet_shared.links import Site


class Network:
    def __init__(self, reactor: Any = None) -> None:
        reactor = reactor or SelectReactor()
        # Twisted's own is the wall clock, which can step.
        reactor.seconds = perf_counter
        # Name look-ups run in these threads, and one that hangs must not hold up quitting.
        reactor.getThreadPool().threadFactory = partial(Thread, daemon=True)
        reactor.startRunning(installSignalHandlers=False)
        self.reactor = reactor

    def dial(self, address: Endpoint, listener: WireListener) -> Wire:
        if isinstance(address, Site):
            # Most games need none of what it loads.
            from pacnet_client.desktop.websocket import WebSocketWire

            return WebSocketWire(self.reactor, address, listener)
        return TlsWire(self.reactor, address, listener)

    def pump(self, timeout_s: float = 0.0) -> None:
        """Send and receive for `timeout_s`, and at least once."""
        until_s = perf_counter() + timeout_s
        while True:
            self.reactor.runUntilCurrent()
            left_s = max(until_s - perf_counter(), 0.0)
            next_call_s = self.reactor.timeout()
            self.reactor.doIteration(left_s if next_call_s is None else min(left_s, next_call_s))
            if perf_counter() >= until_s:
                return

    def say_goodbye(self, *connections: Connection) -> None:
        """Close, and wait a moment for the server to hear of it. Call this before exiting."""
        for connection in connections:
            connection.close()
        while any(each.is_open for each in connections):
            self.pump(POLL_S)
            for connection in connections:
                connection.poll()
