"""Keeps a session connected: dials, checks who answered, and dials again after a drop."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, Final

from twisted.internet import error
from twisted.internet.task import LoopingCall

from pacnet_client.desktop.known_servers import Keyring, SeatFile
from pacnet_client.desktop.wire import CONNECT_TIMEOUT_S, TlsWire
from pacnet_client.online import failures
from pacnet_client.online.address import Address, parse_fingerprint
from pacnet_client.online.failures import Failure, failure
from pacnet_client.online.session import Session, Status
from pacnet_shared.errors import BadData
from pacnet_shared.protocol.messages import Welcome

POLL_S: Final = 1 / 120
FIRST_RETRY_S: Final = 0.1
SLOWEST_RETRY_S: Final = 2.0
# Long enough for a host to restart their computer.
GIVE_UP_S: Final = 300
GOODBYE_S: Final = 0.5


class Connection:
    """Starts dialling at once. Watch `session.status`; the session's time is `clock`.

    With a `fingerprint`, only that certificate will do. With a `keyring`, certificates and seats
    are remembered between runs. With `polls` off, the caller polls the session.
    """

    def __init__(
        self,
        reactor: Any,
        address: Address,
        session: Session,
        *,
        fingerprint: str | None = None,
        keyring: Keyring | None = None,
        polls: bool = True,
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        self.address = address
        self.session = session
        # Of the certificate last seen.
        self.fingerprint = ""
        self._reactor = reactor
        self._clock = clock
        self._pinned = parse_fingerprint(fingerprint) if fingerprint else None
        self._keyring = keyring
        self._trusted = keyring.known_fingerprint(address) if keyring else None
        self._seat_file: SeatFile | None = None
        self._token = b""
        self._wire: TlsWire | None = None
        self._dialling: Any = None
        self._timer: Any = None
        self._closed = False
        self._dropped_s = 0.0
        self._retry_s = FIRST_RETRY_S
        self._poller = LoopingCall(lambda: session.poll(self._clock()))
        self._poller.clock = reactor
        if polls:
            self._poller.start(POLL_S)
        self._dial()

    @property
    def is_open(self) -> bool:
        """Still true for a moment after `close`, while the goodbye goes out."""
        return self._wire is not None

    def retry(self) -> None:
        """After a failure; for a wrong password, once the session has another."""
        if self.session.status is Status.FAILED and not self._closed:
            self.session.retry()
            self._dropped_s = self._clock()
            self._dial()

    def trust_certificate(self) -> None:
        """The player has accepted the changed certificate."""
        self._trust()
        self.retry()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        # With no way to say goodbye, the seats are kept, and the next run needs the token.
        if self._seat_file is not None and self.session.status is Status.CONNECTED:
            self._seat_file.erase()
        self.session.leave()
        self._cancel_timer()
        if self._poller.running:
            self._poller.stop()
        if self._seat_file is not None:
            self._seat_file.release()
        if self._dialling is not None:
            self._dialling.cancel()
        elif self._wire is not None:
            self._wire.transport.loseConnection()
            self._after(GOODBYE_S, self.hang_up)

    # The session's wire.

    def send_frame(self, data: bytes) -> None:
        if self._wire is not None:
            self._wire.send_frame(data)

    def send_datagram(self, data: bytes) -> None:
        if self._wire is not None:
            self._wire.send_datagram(data)

    def hang_up(self) -> None:
        if self._wire is not None:
            wire = self._wire
            wire.transport.abortConnection()
            self.wire_lost(wire)

    def may_send_secret(self) -> bool:
        if self.fingerprint != self._trusted:
            self._fail(failure(failures.CERTIFICATE_CHANGED, self.address, self.fingerprint))
        return self.fingerprint == self._trusted

    # The wire's owner.

    def wire_secured(self, fingerprint: str) -> None:
        if self._wire is None or self._closed:
            return
        is_new = fingerprint != self.fingerprint
        self.fingerprint = fingerprint
        if self._pinned is not None and not fingerprint.startswith(self._pinned):
            self._fail(failure(failures.WRONG_FINGERPRINT, self.address, fingerprint))
            return
        if self._pinned is not None or self._trusted is None:
            self._trust()
        elif is_new and fingerprint != self._trusted:
            self.session.tell(failure(failures.CERTIFICATE_CHANGED, self.address, fingerprint).text)
        if is_new:
            self._load_token()
        self.session.opened(self, self._token, self._clock())

    def frame_received(self, data: bytes) -> None:
        if self._wire is None or self._closed:
            return
        welcome = self.session.welcome
        try:
            self.session.frame_received(data, self._clock())
        except BadData as fault:
            self._reject(fault)
        if self.session.status is Status.FAILED:
            self.hang_up()
        elif self.session.welcome is not None and self.session.welcome is not welcome:
            self._welcomed(self.session.welcome)

    def datagram_received(self, data: bytes) -> None:
        if self._closed:
            return
        try:
            self.session.datagram_received(data, self._clock())
        except BadData as fault:
            self._reject(fault)

    def wire_lost(self, wire: TlsWire) -> None:
        if wire is self._wire:
            self._wire = None
            self._cancel_timer()
            if self.session.status is Status.CONNECTED:
                self._dropped_s, self._retry_s = self._clock(), FIRST_RETRY_S
            self.session.closed()
            self._attempt_failed(failures.NOT_PACNET)

    def _dial(self) -> None:
        wire = TlsWire(self._reactor, self)
        self._dialling = wire.dial(self.address)
        # Looking up a name has no time limit of its own.
        self._after(2 * CONNECT_TIMEOUT_S, self._dialling.cancel)
        self._dialling.addCallbacks(lambda _: self._dialled(wire), self._dial_failed)

    def _dialled(self, wire: TlsWire) -> None:
        self._dialling, self._wire = None, wire
        self._after(CONNECT_TIMEOUT_S, self.hang_up)

    def _dial_failed(self, why: Any) -> None:
        self._dialling = None
        self._cancel_timer()
        if why.check(error.DNSLookupError):
            self._attempt_failed(failures.UNKNOWN_HOST)
        elif why.check(error.ConnectionRefusedError):
            self._attempt_failed(failures.REFUSED)
        else:
            self._attempt_failed(failures.TIMED_OUT)

    def _attempt_failed(self, reason: str) -> None:
        status = self.session.status
        if self._closed or status is Status.FAILED:
            return
        if status is Status.CONNECTING:
            self._fail(failure(reason, self.address))
        elif self._clock() - self._dropped_s > GIVE_UP_S:
            self._fail(failure(failures.LOST, self.address))
        else:
            self._after(self._retry_s, self._dial)
            self._retry_s = min(self._retry_s * 2, SLOWEST_RETRY_S)

    def _welcomed(self, welcome: Welcome) -> None:
        self._cancel_timer()
        self._token = welcome.token
        if self._seat_file is not None:
            self._seat_file.write(welcome.token)

    def _trust(self) -> None:
        if self._keyring is not None and self._trusted != self.fingerprint:
            self._keyring.remember_fingerprint(self.address, self.fingerprint)
        self._trusted = self.fingerprint

    def _load_token(self) -> None:
        """A token goes only to the certificate that issued it."""
        if self._seat_file is not None:
            self._seat_file.release()
        if self._keyring is not None:
            self._seat_file = self._keyring.claim_seat_file(self.fingerprint, self.session.name)
        self._token = self._seat_file.read() if self._seat_file else b""

    def _reject(self, fault: BadData) -> None:
        if self.session.welcome is None:
            self._fail(failure(failures.NOT_PACNET, self.address))
        else:
            text = f"{self.address} sent something unusable ({fault}). Tell its host."
            self._fail(Failure(failures.NOT_PACNET, text))

    def _fail(self, why: Failure) -> None:
        self.session.fail(why)
        self.hang_up()

    def _after(self, delay_s: float, call: Any) -> None:
        self._cancel_timer()
        self._timer = self._reactor.callLater(delay_s, call)

    def _cancel_timer(self) -> None:
        if self._timer is not None and self._timer.active():
            self._timer.cancel()
