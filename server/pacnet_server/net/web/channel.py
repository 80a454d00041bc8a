"""HTTP/1.1 on one connection: GET and HEAD, one at a time, each sent as fast as it is read."""

from http import HTTPStatus
from typing import Any, Final, Protocol

import h11
from twisted.internet import protocol
from twisted.internet.interfaces import IPullProducer
from zope.interface import implementer

from pacnet_server.lobby.connection import Arrival
from pacnet_server.net.accepted import Accepted
from pacnet_server.net.sockets import tune
from pacnet_server.net.web.responses import Response, refusal
from pacnet_server.net.web.visitors import Rejected
from pacnet_server.net.web.websocket import server_framing

# Browsers send us the cookies of everything else that has run on the same address.
MOST_REQUEST_BYTES: Final = 16 * 1024
_CHUNK_BYTES: Final = 64 * 1024
_SEND_BUFFER_BYTES: Final = 256 * 1024


class Answerer(Protocol):
    def answer(self, channel: "HttpChannel", request: h11.Request) -> None:
        """Calls the channel's `respond` or `upgrade`, now or later."""

    def progressed(self, channel: "HttpChannel", is_sending: bool) -> None:
        """A piece of a response has gone out, or the channel awaits a request."""


@implementer(IPullProducer)
class HttpChannel(protocol.Protocol):
    transport: Any

    def __init__(self, connection: Accepted, answerer: Answerer) -> None:
        self.connection = connection
        # Whom the limits count it against: behind a proxy, whoever sent the latest request.
        self.visitor_address = connection.address
        self.is_open = True
        self._answerer = answerer
        self._http = h11.Connection(h11.SERVER, MOST_REQUEST_BYTES)
        self._unread_bytes = 0
        self._request: h11.Request | None = None
        self._response: Response | None = None

    def connectionMade(self) -> None:
        tune(self.transport, _SEND_BUFFER_BYTES)
        self._answerer.progressed(self, is_sending=False)

    def connectionLost(self, reason: Any = None) -> None:
        self.is_open = False
        self.stopProducing()

    def dataReceived(self, data: bytes) -> None:
        is_busy = self._request is not None or self._response is not None
        self._unread_bytes += len(data)
        if self._unread_bytes <= MOST_REQUEST_BYTES:
            self._http.receive_data(data)
            if not is_busy:
                self._read_request()
        elif is_busy:
            self.connection.abort()
        else:
            self.reject(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The request is too long.")

    def respond(self, response: Response) -> None:
        self._response = response
        headers = [*response.headers.items(), ("Content-Length", str(response.length))]
        status = response.status
        self._write(h11.Response(status_code=status, reason=status.phrase, headers=headers))
        if self._request is not None and self._request.method == b"HEAD":
            response.body.close()
        self.transport.registerProducer(self, False)

    def reject(self, status: HTTPStatus, text: str) -> None:
        self.respond(refusal(Rejected(status, text)))

    def upgrade(self, acceptance: bytes, arrival: Arrival) -> None:
        unread = bytes(self._http.trailing_data[0])
        self.connection.become_wire(arrival, server_framing, unread, acceptance)

    def resumeProducing(self) -> None:
        """Twisted calls this when all that we have written has gone to the system."""
        if self._response is None:
            return
        body = self._response.body
        if not body.closed:
            chunk = body.read(_CHUNK_BYTES)
            if chunk:
                self._write(h11.Data(chunk))
            else:
                body.close()
            self._answerer.progressed(self, is_sending=True)
            if chunk:
                return
        self._finish_response()

    def stopProducing(self) -> None:
        if self._response is not None:
            self._response.body.close()
            self._response = None

    def _read_request(self) -> None:
        try:
            request = self._http.next_event()
            if not isinstance(request, h11.Request):
                return
            self._request = request
            has_body = not isinstance(self._http.next_event(), h11.EndOfMessage)
        except h11.RemoteProtocolError:
            self.reject(HTTPStatus.BAD_REQUEST, "The request is not HTTP.")
            return
        self._unread_bytes = len(self._http.trailing_data[0])
        if request.method not in (b"GET", b"HEAD"):
            self.reject(HTTPStatus.METHOD_NOT_ALLOWED, "This server takes only GET and HEAD.")
        elif has_body:
            self.reject(HTTPStatus.BAD_REQUEST, "A request to this server has no body.")
        else:
            self._answerer.answer(self, request)

    def _finish_response(self) -> None:
        self.transport.unregisterProducer()
        self._write(h11.EndOfMessage())
        if self._http.states != {h11.CLIENT: h11.DONE, h11.SERVER: h11.DONE}:
            self.transport.loseConnection()
            return
        self._request = self._response = None
        self._http.start_next_cycle()
        self._answerer.progressed(self, is_sending=False)
        self._read_request()

    def _write(self, event: h11.Event) -> None:
        self.transport.write(self._http.send(event))
