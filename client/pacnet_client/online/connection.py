"""Keeps a session connected: dials, checks who answered, and dials again after a drop.

It does no I/O and sets no timers, so the desktop and the browser share it. Each supplies a `Dial`,
and calls `poll`.
"""

import math
from collections.abc import Callable
from typing import Final, Protocol

from pacnet_client.online import failures
from pacnet_client.online.address import Endpoint, parse_fingerprint
from pacnet_client.online.failures import Failure, failure
from pacnet_client.online.person import new_secret, person_token
from pacnet_client.online.session import Line, Session, Status
from pacnet_shared.errors import BadData
from pacnet_shared.links import Site

POLL_S: Final = 1 / 120
# For the wire to open, and as long again for the server's welcome.
CONNECT_TIMEOUT_S: Final = 8
FIRST_RETRY_S: Final = 0.1
SLOWEST_RETRY_S: Final = 2.0
# Long enough for a host to restart their computer.
GIVE_UP_S: Final = 300
GOODBYE_S: Final = 0.5


class Wire(Protocol):
    """One attempt to reach a server, from dialling to closing."""

    def send_frame(self, data: bytes) -> None: ...
    def send_datagram(self, data: bytes) -> None: ...
    def close(self) -> None:
        """Once what is queued has gone."""

    def abort(self) -> None:
        """At once. It may tell its listener how far it had got."""


class WireListener(Protocol):
    def opened(self, fingerprint: str = "", private: bool = True, has_udp: bool = True) -> None:
        """A WebSocket has no fingerprint. A wire that is not private carries no password."""

    def frame_received(self, data: bytes) -> None: ...
    def datagram_received(self, data: bytes) -> None: ...
    def closed(self, reason: str) -> None:
        """`reason` is from `failures`."""


# It must not call the listener before it has returned.
Dial = Callable[[Endpoint, WireListener], Wire]


class SeatToken(Protocol):
    """Where one window keeps the token that gets its seats back after a crash or a reload."""

    def read(self) -> bytes: ...
    def write(self, token: bytes) -> None: ...
    def erase(self) -> None: ...
    def release(self) -> None: ...


class ServerMemory(Protocol):
    """What is remembered between runs."""

    def secret(self) -> bytes:
        """From `new_secret`, the first time that it is asked for."""

    def known_fingerprint(self, address: Endpoint) -> str | None: ...
    def remember_fingerprint(self, address: Endpoint, fingerprint: str) -> None: ...
    def claim_seat_token(self, server: str, name: str) -> SeatToken | None: ...


class Connection:
    """Starts dialling at once. Watch `session.status`; the session's time is `clock`.

    With a `fingerprint`, only that certificate will do. Without `remember`, `memory` gives only
    the player's secret.
    """

    def __init__(
        self,
        dial: Dial,
        address: Endpoint,
        session: Session,
        clock: Callable[[], float],
        *,
        fingerprint: str | None = None,
        memory: ServerMemory | None = None,
        remember: bool = True,
    ) -> None:
        self.address = address
        self.session = session
        # Of the wire last opened.
        self.fingerprint = ""
        self._is_private = False
        self._dial = dial
        self._clock = clock
        self._pinned = parse_fingerprint(fingerprint) if fingerprint else None
        self._secret = memory.secret() if memory else new_secret()
        self._memory = memory if remember else None
        self._trusted = self._memory.known_fingerprint(address) if self._memory else None
        # Whom the token belongs to: a certificate, or for want of one an address.
        self._server = ""
        self._token = b""
        self._saved_token: SeatToken | None = None
        self._attempt: _Attempt | None = None
        # When to give up on the attempt or, between two, to make the next.
        self._deadline_s = math.inf
        self._retry_s = FIRST_RETRY_S
        self._dropped_s = 0.0
        self._closed = False
        self._try()

    @property
    def is_open(self) -> bool:
        """Still true for a moment after `close`, while the goodbye goes out."""
        return self._attempt is not None

    def poll(self) -> None:
        now_s = self._clock()
        if now_s < self._deadline_s:
            if not self._closed:
                self.session.poll(now_s)
        elif self._attempt is None:
            self._try()
        else:
            self.hang_up()

    def retry(self) -> None:
        """After a failure; for a wrong password, once the session has another."""
        if self.session.status is Status.FAILED and not self._closed:
            self.session.retry()
            self._dropped_s = self._clock()
            self._try()

    def trust_certificate(self) -> None:
        """The player has accepted the changed certificate."""
        self._trust()
        self.retry()

    def close(self) -> None:
        if self._closed:
            return
        self._closed, self._deadline_s = True, math.inf
        connected = self.session.status is Status.CONNECTED
        if self._saved_token is not None:
            # With no way to say goodbye, the seats are kept, and the next run needs the token.
            if connected:
                self._saved_token.erase()
            self._saved_token.release()
        self.session.leave()
        if connected and self._attempt is not None:
            self._deadline_s = self._clock() + GOODBYE_S
            self._attempt.wire.close()
        else:
            self.hang_up()

    # The session's channel.

    def send_frame(self, data: bytes) -> None:
        if self._attempt is not None:
            self._attempt.wire.send_frame(data)

    def send_datagram(self, data: bytes) -> None:
        if self._attempt is not None:
            self._attempt.wire.send_datagram(data)

    def hang_up(self) -> None:
        if attempt := self._attempt:
            attempt.wire.abort()
            attempt.closed(failures.NOT_PACNET if attempt.is_open else failures.TIMED_OUT)

    def may_send_secret(self) -> bool:
        if not self._is_private:
            self._fail(failure(failures.NOT_PRIVATE, self.address))
        elif self.fingerprint and self.fingerprint != self._trusted:
            self._fail(failure(failures.CERTIFICATE_CHANGED, self.address, self.fingerprint))
        return self.session.status is not Status.FAILED

    # The current attempt's events.

    def _opened(self, fingerprint: str, private: bool, has_udp: bool) -> None:
        self.fingerprint, self._is_private = fingerprint, private
        self._deadline_s = self._clock() + CONNECT_TIMEOUT_S
        if self._pinned is not None and not fingerprint.startswith(self._pinned):
            self._fail(failure(failures.WRONG_FINGERPRINT, self.address, fingerprint))
            return
        if self._pinned is not None or self._trusted is None:
            self._trust()
        server = fingerprint or str(self.address)
        if server != self._server:
            self._meet(server)
        transport = "tcp" if fingerprint else "websocket"
        line = Line(person_token(self._secret, server), private, has_udp, transport)
        self.session.opened(self, self._token, self._clock(), line)

    def _received(self, take: Callable[[bytes, float], None], data: bytes) -> None:
        session, welcome = self.session, self.session.welcome
        if self._closed:
            return
        try:
            take(data, self._clock())
        except BadData as fault:
            self._reject(fault)
        if session.status is Status.FAILED:
            self.hang_up()
        elif session.welcome is not None and session.welcome is not welcome:
            self._deadline_s, self._token = math.inf, session.welcome.token
            if self._saved_token is not None:
                self._saved_token.write(self._token)

    def _lost(self, reason: str) -> None:
        now_s, session = self._clock(), self.session
        self._attempt, self._deadline_s = None, math.inf
        if session.status is Status.CONNECTED:
            self._dropped_s, self._retry_s = now_s, FIRST_RETRY_S
        session.closed()
        if self._closed or session.status is Status.FAILED:
            return
        if reason == failures.NOT_TLS and not (self._trusted or self._pinned):
            # A reverse proxy with no HTTPS. A server that we know never sinks to that.
            self.address = Site("http", self.address.host, self.address.port)
            self._try()
        elif session.status is Status.CONNECTING:
            session.fail(failure(reason, self.address))
        elif now_s - self._dropped_s > GIVE_UP_S:
            session.fail(failure(failures.LOST, self.address))
        else:
            self._deadline_s = now_s + self._retry_s
            self._retry_s = min(self._retry_s * 2, SLOWEST_RETRY_S)

    def _try(self) -> None:
        self._deadline_s = self._clock() + CONNECT_TIMEOUT_S
        self._attempt = _Attempt(self)

    def _trust(self) -> None:
        if self.fingerprint and self.fingerprint != self._trusted:
            self._trusted = self.fingerprint
            if self._memory is not None:
                self._memory.remember_fingerprint(self.address, self.fingerprint)

    def _meet(self, server: str) -> None:
        """A token goes only to the server that issued it."""
        self._server = server
        if self.fingerprint and self.fingerprint != self._trusted:
            self.session.distrust(
                failure(failures.CERTIFICATE_CHANGED, self.address, self.fingerprint)
            )
        if self._saved_token is not None:
            self._saved_token.release()
        if self._memory is not None:
            self._saved_token = self._memory.claim_seat_token(server, self.session.name)
        self._token = self._saved_token.read() if self._saved_token else b""

    def _reject(self, fault: BadData) -> None:
        if self.session.welcome is None:
            self._fail(failure(failures.NOT_PACNET, self.address))
        else:
            text = f"{self.address} sent something unusable ({fault}). Tell its host."
            self._fail(Failure(failures.NOT_PACNET, text))

    def _fail(self, why: Failure) -> None:
        self.session.fail(why)
        self.hang_up()


class _Attempt:
    """Listens to one wire. Whatever the wire says after it has been given up is ignored."""

    def __init__(self, owner: Connection) -> None:
        self._owner = owner
        self._is_over = self.is_open = False
        self.wire = owner._dial(owner.address, self)

    def opened(self, fingerprint: str = "", private: bool = True, has_udp: bool = True) -> None:
        if not self._is_over:
            self.is_open = True
            self._owner._opened(fingerprint, private, has_udp)

    def frame_received(self, data: bytes) -> None:
        if not self._is_over:
            self._owner._received(self._owner.session.frame_received, data)

    def datagram_received(self, data: bytes) -> None:
        if not self._is_over:
            self._owner._received(self._owner.session.datagram_received, data)

    def closed(self, reason: str) -> None:
        if not self._is_over:
            self._is_over = True
            self._owner._lost(reason)
