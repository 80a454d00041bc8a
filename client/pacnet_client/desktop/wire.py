"""One TCP connection to a server, with a UDP socket beside it; and that connection as plain TLS."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Final

from OpenSSL import SSL
from twisted.internet import error
from twisted.internet.endpoints import HostnameEndpoint, TCP4ClientEndpoint, TCP6ClientEndpoint
from twisted.internet.interfaces import IHandshakeListener
from twisted.internet.protocol import DatagramProtocol, Factory, Protocol
from twisted.internet.ssl import CertificateOptions, TLSVersion
from twisted.protocols.basic import Int16StringReceiver
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from zope.interface import implementer

from pacnet_client.online import failures
from pacnet_client.online.address import Endpoint
from pacnet_client.online.connection import WireListener
from pacnet_shared.limits import FRAME_BYTES

# Between a name's addresses, so that a dead ::1 barely delays 127.0.0.1.
_NEXT_ADDRESS_S: Final = 0.1
# What OpenSSL makes of an answer in plain HTTP, in its several versions.
_NOT_TLS_WORDS: Final = ("wrong version number", "packet length too long", "record layer failure")


def connect_tcp(reactor: Any, address: Endpoint, factory: Any) -> Any:
    """A Deferred that fires once TCP is up, by whichever of the name's addresses answers."""
    if "%" in address.host:
        # A link-local address needs its zone, which Twisted's resolver would drop.
        return TCP6ClientEndpoint(reactor, address.host, address.port).connect(factory)

    def by_ipv4(why: Any) -> Any:
        """Twisted takes a computer called JOE_PC for no host name, but the system may know it."""
        why.trap(ValueError)
        return TCP4ClientEndpoint(reactor, address.host, address.port).connect(factory)

    endpoint = HostnameEndpoint(reactor, address.host, address.port, attemptDelay=_NEXT_ADDRESS_S)
    return endpoint.connect(factory).addErrback(by_ipv4)


def reason_for(why: Any) -> str:
    """Of a failure of `connect_tcp`."""
    if why.check(error.DNSLookupError, OSError):
        return failures.UNKNOWN_HOST
    return failures.REFUSED if why.check(error.ConnectionRefusedError) else failures.TIMED_OUT


class TcpWire(Protocol):
    """A subclass cuts the bytes into frames, and tells the listener when it has opened."""

    transport: Any

    def __init__(self, reactor: Any, address: Endpoint, listener: WireListener) -> None:
        self._reactor = reactor
        self._listener = listener
        self._udp: Any = None
        self._udp_server: tuple[Any, ...] = ()
        self._dialling: Any = reactor.callLater(0, self._dial, address)

    def tls_options(self) -> Any:
        """None for no TLS."""
        raise NotImplementedError

    def why_closed(self, reason: Any) -> str:
        raise NotImplementedError

    def open_udp(self, port: int) -> bool:
        """Towards the address that TCP has reached. Without it, the game goes by TCP."""
        try:
            tcp = self.transport.getHandle()
            if isinstance(tcp, SSL.Connection):
                tcp = self.transport.transport.getHandle()
            host, _, *flow_and_zone = tcp.getpeername()
            self._udp_server = (host, port, *flow_and_zone)
            # Twisted cannot bind to an address with a zone.
            own_host = "::" if any(flow_and_zone[1:]) else tcp.getsockname()[0]
            datagrams = _Datagrams(self._listener.datagram_received)
            self._udp = self._reactor.listenUDP(0, datagrams, own_host)
        except (error.CannotListenError, OSError):
            return False
        return True

    def connectionMade(self) -> None:
        # If TCP has been reset already, we hear of it next.
        with suppress(OSError):
            self.transport.setTcpNoDelay(True)

    def connectionLost(self, reason: Any = None) -> None:
        if self._udp is not None:
            self._udp.stopListening()
            self._udp = None
        self._listener.closed(self.why_closed(reason))

    def send_datagram(self, data: bytes) -> None:
        if self._udp is not None:
            # A full buffer or a missing route is just loss.
            with suppress(OSError):
                self._udp.socket.sendto(data, self._udp_server)

    def close(self) -> None:
        self.transport.loseConnection()

    def abort(self) -> None:
        if self.transport is None:
            self._dialling.cancel()
        else:
            self.transport.abortConnection()
            self._listener.closed(failures.NOT_PACNET)

    def _dial(self, address: Endpoint) -> None:
        factory: Any = Factory.forProtocol(lambda: self)
        factory.noisy = False
        if (options := self.tls_options()) is not None:
            factory = TLSMemoryBIOFactory(options, True, factory, clock=self._reactor)
            # The default would hold small writes back for a turn of the reactor.
            factory.protocol = TLSMemoryBIOProtocol
        self._dialling = connect_tcp(self._reactor, address, factory)
        self._dialling.addErrback(lambda why: self._listener.closed(reason_for(why)))


@cache
def _unverified_options() -> CertificateOptions:
    # Servers sign their own certificates, so the listener checks the fingerprint instead.
    return CertificateOptions(verify=False, raiseMinimumTo=TLSVersion.TLSv1_3)


@implementer(IHandshakeListener)
class TlsWire(TcpWire, Int16StringReceiver):
    """Straight to a server's own port."""

    MAX_LENGTH = FRAME_BYTES

    def tls_options(self) -> Any:
        return _unverified_options()

    def why_closed(self, reason: Any) -> str:
        is_plain = reason.check(SSL.Error) and any(w in str(reason.value) for w in _NOT_TLS_WORDS)
        return failures.NOT_TLS if is_plain else failures.NOT_PACNET

    def handshakeCompleted(self) -> None:
        self.open_udp(self.transport.getPeer().port)
        digest = self.transport.getPeerCertificate().digest("sha256")
        self._listener.opened(digest.decode().replace(":", "").lower())

    def stringReceived(self, string: bytes) -> None:
        self._listener.frame_received(string)

    def send_frame(self, data: bytes) -> None:
        self.sendString(data)  # type: ignore[no-untyped-call]


class _Datagrams(DatagramProtocol):
    """Unconnected, since a host with several addresses may answer from another."""

    noisy = False

    def __init__(self, received: Callable[[bytes], None]) -> None:
        self._received = received

    def datagramReceived(self, datagram: bytes, addr: Any) -> None:
        self._received(datagram)
