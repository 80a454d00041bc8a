"""One TLS connection to a server, with a UDP socket beside it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Protocol

from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IHandshakeListener
from twisted.internet.protocol import DatagramProtocol, Factory
from twisted.internet.ssl import CertificateOptions, TLSVersion
from twisted.protocols.basic import Int16StringReceiver
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from zope.interface import implementer

from pacnet_client.online.address import Address
from pacnet_shared.limits import FRAME_BYTES

CONNECT_TIMEOUT_S = 6
# Between a name's addresses, so that a dead ::1 barely delays 127.0.0.1.
_NEXT_ADDRESS_S = 0.1


class Owner(Protocol):
    def wire_secured(self, fingerprint: str) -> None: ...
    def frame_received(self, data: bytes) -> None: ...
    def datagram_received(self, data: bytes) -> None: ...
    def wire_lost(self, wire: "TlsWire") -> None: ...


@cache
def _tls_options() -> CertificateOptions:
    # Servers sign their own certificates, so the owner checks the fingerprint instead.
    return CertificateOptions(verify=False, raiseMinimumTo=TLSVersion.TLSv1_3)


class _Endpoint(HostnameEndpoint):
    @staticmethod
    def _hostAsBytesAndText(host: bytes | str) -> tuple[bool, bytes, str]:
        """An Address is ASCII already, and Twisted would refuse a computer called JOE_PC."""
        assert isinstance(host, str)
        return False, host.encode(), host


@implementer(IHandshakeListener)
class TlsWire(Int16StringReceiver):
    MAX_LENGTH = FRAME_BYTES
    transport: Any

    def __init__(self, reactor: Any, owner: Owner) -> None:
        self._reactor = reactor
        self._owner = owner
        self._udp: Any = None
        self._server = ("", 0)

    def dial(self, address: Address) -> Any:
        """A Deferred that fires once TCP is up, by whichever of the name's addresses answers."""
        plain = Factory.forProtocol(lambda: self)
        plain.noisy = False
        factory = TLSMemoryBIOFactory(_tls_options(), True, plain, clock=self._reactor)
        # The default would hold small writes back for a turn of the reactor.
        factory.protocol = TLSMemoryBIOProtocol
        endpoint = _Endpoint(
            self._reactor, *address, timeout=CONNECT_TIMEOUT_S, attemptDelay=_NEXT_ADDRESS_S
        )
        return endpoint.connect(factory)

    def handshakeCompleted(self) -> None:
        # With no UDP socket, the game goes by TCP. If TCP has been reset, we hear of it next.
        with suppress(CannotListenError, OSError):
            self.transport.setTcpNoDelay(True)
            peer = self.transport.getPeer()
            self._server = (peer.host, peer.port)
            listener = _Datagrams(self._owner.datagram_received)
            self._udp = self._reactor.listenUDP(0, listener, self.transport.getHost().host)
        digest = self.transport.getPeerCertificate().digest("sha256")
        self._owner.wire_secured(digest.decode().replace(":", "").lower())

    def stringReceived(self, string: bytes) -> None:
        self._owner.frame_received(string)

    def connectionLost(self, reason: Any = None) -> None:
        if self._udp is not None:
            self._udp.stopListening()
            self._udp = None
        self._owner.wire_lost(self)

    def send_frame(self, data: bytes) -> None:
        self.sendString(data)  # type: ignore[no-untyped-call]

    def send_datagram(self, data: bytes) -> None:
        if self._udp is not None:
            # A full buffer or a missing route is just loss.
            with suppress(OSError):
                self._udp.socket.sendto(data, self._server)


class _Datagrams(DatagramProtocol):
    """Unconnected, since a host with several addresses may answer from another."""

    noisy = False

    def __init__(self, received: Callable[[bytes], None]) -> None:
        self._received = received

    def datagramReceived(self, datagram: bytes, addr: Any) -> None:
        self._received(datagram)
