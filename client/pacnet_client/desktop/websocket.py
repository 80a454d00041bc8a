"""A WebSocket to a server that is behind a reverse proxy or a tunnel."""

import ssl
from functools import cache
from time import perf_counter
from typing import Any, Final

import certifi
from OpenSSL import SSL
from service_identity import CertificateError, VerificationError
from twisted.internet.ssl import Certificate, optionsForClientTLS, trustRootFromCertificates
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, RejectConnection, Request
from wsproto.utilities import ProtocolError

from pacnet_client.desktop.wire import TcpWire
from pacnet_client.online import failures
from pacnet_client.online.connection import WireListener
from pacnet_shared import RELEASE
from pacnet_shared.errors import BadData
from pacnet_shared.limits import FRAME_BYTES
from pacnet_shared.links import Site
from pacnet_shared.protocol.framing import Closed
from pacnet_shared.protocol.websocket import PATH, UDP_PORT_HEADER, WebSocketFraming

_MOST_HEAD_BYTES: Final = 16 * 1024
_END_OF_HEAD: Final = b"\r\n\r\n"


@cache
def _trust_root() -> Any:
    """The system's authorities and Mozilla's, as Python on a Mac often knows of none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    authorities = context.get_ca_certs(binary_form=True)
    return trustRootFromCertificates([Certificate.load(each) for each in authorities])


class WebSocketWire(TcpWire):
    def __init__(self, reactor: Any, site: Site, listener: WireListener) -> None:
        super().__init__(reactor, site, listener)
        self._site = site
        self._handshake = WSConnection(ConnectionType.CLIENT)
        self._head = b""
        self._framing: WebSocketFraming | None = None

    def tls_options(self) -> Any:
        if self._site.scheme != "https":
            return None
        return optionsForClientTLS(self._site.host, trustRoot=_trust_root())

    def why_closed(self, reason: Any) -> str:
        is_refused = reason.check(SSL.Error) and "certificate verify failed" in str(reason.value)
        is_another = reason.check(VerificationError, CertificateError)
        return failures.UNVERIFIED if is_refused or is_another else failures.NOT_PACNET

    def connectionMade(self) -> None:
        super().connectionMade()
        agent = (b"user-agent", f"pacnet/{RELEASE}".encode())
        request = Request(self._site.authority, self._site.path + PATH, extra_headers=[agent])
        self.transport.write(self._handshake.send(request))

    def dataReceived(self, data: bytes) -> None:
        try:
            if self._framing is None:
                data = self._read_head(data)
            if self._framing is not None:
                self._framing.receive(data, perf_counter(), self._deliver)
        except (BadData, Closed, ProtocolError, UnicodeError):
            self.abort()

    def _deliver(self, frame: bytes, now_s: float) -> None:
        self._listener.frame_received(frame)

    def send_frame(self, data: bytes) -> None:
        if self._framing is not None:
            self._framing.send(data)

    def close(self) -> None:
        if self._framing is not None:
            self._framing.close()
        super().close()

    def _read_head(self, data: bytes) -> bytes:
        """Returns whatever has come after the answer to the handshake."""
        self._head += data
        head, end, rest = self._head.partition(_END_OF_HEAD)
        if len(head) > _MOST_HEAD_BYTES:
            raise BadData("the answer to the handshake is too long")
        if not end:
            return b""
        self._handshake.receive_data(head + end)
        answer = next(self._handshake.events(), None)
        if isinstance(answer, RejectConnection) and answer.status_code >= 500:
            self._listener.closed(failures.NOBODY_BEHIND)
        if not isinstance(answer, AcceptConnection):
            raise BadData("the handshake was refused")
        self._framing = WebSocketFraming(self.transport.write, True, FRAME_BYTES)
        port = dict(answer.extra_headers).get(UDP_PORT_HEADER, b"")[:6]
        has_udp = port.isdigit() and 0 < int(port) < 1 << 16 and self.open_udp(int(port))
        self._listener.opened(private=self._site.scheme == "https", has_udp=has_udp)
        return rest
