"""One TLS connection to a server, with a UDP socket beside it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from twisted.internet import error
from twisted.internet.endpoints import HostnameEndpoint, TCP4ClientEndpoint
from twisted.internet.interfaces import IHandshakeListener
from twisted.internet.protocol import DatagramProtocol, Factory
from twisted.internet.ssl import CertificateOptions, TLSVersion
from twisted.protocols.basic import Int16StringReceiver
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from zope.interface import implementer

from pacnet_client.online import failures
from pacnet_client.online.address import Address
from pacnet_client.online.connection import WireListener
from pacnet_shared.limits import FRAME_BYTES

# Between a name's addresses, so that a dead ::1 barely delays 127.0.0.1.
_NEXT_ADDRESS_S = 0.1


def connect_tcp(reactor: Any, address: Address, factory: Any) -> Any:
    """A Deferred that fires once TCP is up, by whichever of the name's addresses answers."""

    def by_ipv4(why: Any) -> Any:
        """Twisted takes a computer called JOE_PC for no host name, but the system may know it."""
        why.trap(ValueError)
        return TCP4ClientEndpoint(reactor, address.host, address.port).connect(factory)

    endpoint = HostnameEndpoint(reactor, address.host, address.port, attemptDelay=_NEXT_ADDRESS_S)
    return endpoint.connect(factory).addErrback(by_ipv4)


def reason_for(why: Any) -> str:
    """Of a failure of `connect_tcp`."""
    if why.check(error.DNSLookupError):
        return failures.UNKNOWN_HOST
    return failures.REFUSED if why.check(error.ConnectionRefusedError) else failures.TIMED_OUT


@cache
def _tls_options() -> CertificateOptions:
    # Servers sign their own certificates, so the listener checks the fingerprint instead.
    return CertificateOptions(verify=False, raiseMinimumTo=TLSVersion.TLSv1_3)


@implementer(IHandshakeListener)
class TlsWire(Int16StringReceiver):
    MAX_LENGTH = FRAME_BYTES
    transport: Any

    def __init__(self, reactor: Any, address: Address, listener: WireListener) -> None:
        self._reactor = reactor
        self._listener = listener
        self._udp: Any = None
        self._server = ("", 0)
        self._dialling: Any = reactor.callLater(0, self._dial, address)

    def handshakeCompleted(self) -> None:
        # With no UDP socket, the game goes by TCP. If TCP has been reset, we hear of it next.
        with suppress(error.CannotListenError, OSError):
            self.transport.setTcpNoDelay(True)
            peer = self.transport.getPeer()
            self._server = (peer.host, peer.port)
            datagrams = _Datagrams(self._listener.datagram_received)
            self._udp = self._reactor.listenUDP(0, datagrams, self.transport.getHost().host)
        digest = self.transport.getPeerCertificate().digest("sha256")
        self._listener.opened(digest.decode().replace(":", "").lower())

    def stringReceived(self, string: bytes) -> None:
        self._listener.frame_received(string)

    def connectionLost(self, reason: Any = None) -> None:
        if self._udp is not None:
            self._udp.stopListening()
            self._udp = None
        self._listener.closed(failures.NOT_PACNET)

    def send_frame(self, data: bytes) -> None:
        self.sendString(data)  # type: ignore[no-untyped-call]

    def send_datagram(self, data: bytes) -> None:
        if self._udp is not None:
            # A full buffer or a missing route is just loss.
            with suppress(OSError):
                self._udp.socket.sendto(data, self._server)

    def close(self) -> None:
        self.transport.loseConnection()

    def abort(self) -> None:
        if self.transport is None:
            self._dialling.cancel()
        else:
            self.transport.abortConnection()
            self._listener.closed(failures.NOT_PACNET)

    def _dial(self, address: Address) -> None:
        plain = Factory.forProtocol(lambda: self)
        plain.noisy = False
        factory = TLSMemoryBIOFactory(_tls_options(), True, plain, clock=self._reactor)
        # The default would hold small writes back for a turn of the reactor.
        factory.protocol = TLSMemoryBIOProtocol
        self._dialling = connect_tcp(self._reactor, address, factory)
        self._dialling.addErrback(lambda why: self._listener.closed(reason_for(why)))


class _Datagrams(DatagramProtocol):
    """Unconnected, since a host with several addresses may answer from another."""

    noisy = False

    def __init__(self, received: Callable[[bytes], None]) -> None:
        self._received = received

    def datagramReceived(self, datagram: bytes, addr: Any) -> None:
        self._received(datagram)
