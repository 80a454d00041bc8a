"""Answers HTTP requests, with a file or a WebSocket, within each address's allowance."""

import logging
from collections import defaultdict
from http import HTTPStatus
from time import perf_counter
from typing import Any, Final, NamedTuple

import h11
from twisted.internet.threads import deferToThreadPool

from pacnet_server.lobby.addresses import household
from pacnet_server.lobby.connection import Arrival
from pacnet_server.lobby.hub import Hub
from pacnet_server.net.accepted import Accepted
from pacnet_server.net.tunnel import Tunnel
from pacnet_server.net.waiting import Waiting
from pacnet_server.net.web.bundle import Bundle, load_bundle
from pacnet_server.net.web.channel import HttpChannel
from pacnet_server.net.web.responses import Page, respond
from pacnet_server.net.web.visitors import Headers, Rejected, Visitor, VisitorRules
from pacnet_server.net.web.websocket import handshake
from pacnet_shared import limits
from pacnet_shared.protocol import websocket
from pacnet_shared.rate_limit import Bucket

log = logging.getLogger(__name__)

# A browser opens up to six, and a party may share one address.
HTTP_CONNECTIONS_PER_ADDRESS: Final = 96
HTTP_CONNECTIONS: Final = 512
# For each piece of a response. A line of 3 kB/s is quick enough.
STALL_S: Final = 30
# About 30 first visits at once, and then one every few seconds.
BURST_BYTES: Final = 256 << 20
BYTES_PER_S: Final = 2 << 20
# However short its answer, a request counts as this much.
LEAST_REQUEST_BYTES: Final = 256 << 10

_BUSY: Final = "Your address has asked for too much at once. Wait a minute, then reload."


class WebOptions(NamedTuple):
    page: Page
    visitors: VisitorRules
    tunnel: Tunnel | None = None


class WebSite:
    def __init__(self, reactor: Any, hub: Hub, options: WebOptions, udp_port: int) -> None:
        self.waiting = Waiting(HTTP_CONNECTIONS_PER_ADDRESS, HTTP_CONNECTIONS)
        self.tunnel_socket = options.tunnel.socket if options.tunnel else None
        self._reactor = reactor
        self._hub = hub
        self._options = options
        self._udp_port = udp_port
        self._allowances = defaultdict[str, Bucket](lambda: Bucket(BURST_BYTES, BYTES_PER_S))
        self._warnings = Bucket(burst=1, per_s=1 / 3600)
        # Loaded for the first visitor, so a server that has none pays nothing for it.
        self._bundle: Bundle | None = None
        self._held: list[tuple[HttpChannel, h11.Request]] = []

    def is_proxy(self, address: str) -> bool:
        return self._options.visitors.is_proxy(address)

    def serve(self, connection: Accepted, first_bytes: bytes) -> None:
        connection.become(HttpChannel(connection, self), first_bytes)

    def sweep(self, now_s: float) -> None:
        self.waiting.drop_overdue(now_s)
        for key in [key for key, bucket in self._allowances.items() if bucket.is_full(now_s)]:
            del self._allowances[key]

    def progressed(self, channel: HttpChannel, is_sending: bool) -> None:
        until_s = perf_counter() + (STALL_S if is_sending else limits.HELLO_S)
        self.waiting.keep(channel.connection, self._limited(channel), until_s)

    def answer(self, channel: HttpChannel, request: h11.Request) -> None:
        connection, headers = channel.connection, _headers(request)
        tunnel = self._options.tunnel
        tunnel_site = tunnel.site if tunnel and connection.tunnelled else None
        path = request.target.decode("latin-1").partition("?")[0]
        try:
            if connection.tunnelled and tunnel_site is None:
                raise Rejected(HTTPStatus.SERVICE_UNAVAILABLE, "The host has stopped sharing.")
            visitor = self._options.visitors.identify(connection.address, headers, tunnel_site)
            channel.visitor_address = visitor.address
            if "x-forwarded-for" in headers and not visitor.proxied:
                self._warn_of_proxy(connection.address)
            if path == f"/{websocket.PATH}" and request.method == b"GET":
                self._open_websocket(channel, request, visitor, headers)
            elif self._bundle is None:
                self._hold(channel, request)
            else:
                self._charge(channel, LEAST_REQUEST_BYTES)
                response = respond(self._bundle, self._options.page, visitor, path, headers)
                try:
                    self._charge(channel, max(response.length - LEAST_REQUEST_BYTES, 0))
                except Rejected:
                    response.body.close()
                    raise
                channel.respond(response)
        except Rejected as rejected:
            channel.reject(rejected.status, rejected.text)
        except OSError as error:
            self._cannot_serve(error, channel)

    def _open_websocket(
        self, channel: HttpChannel, request: h11.Request, visitor: Visitor, headers: Headers
    ) -> None:
        self._options.visitors.check_origin(visitor, headers)
        # A direct connection was counted when it was accepted.
        if visitor.proxied and not self._hub.admits(visitor.address, perf_counter()):
            raise Rejected(HTTPStatus.TOO_MANY_REQUESTS, _BUSY)
        acceptance = handshake(request, None if visitor.tunnelled else self._udp_port)
        encrypted = visitor.site.scheme == "https"
        arrival = Arrival(visitor.address, "websocket", encrypted, visitor.tunnelled)
        self.waiting.forget(channel.connection)
        channel.upgrade(acceptance, arrival)

    def _warn_of_proxy(self, address: str) -> None:
        if self._warnings.take(perf_counter()):
            fields = {"address": address, "hint": "if the proxy is yours, name it with --proxy"}
            log.warning("an unknown proxy's visitors count as one", extra={"fields": fields})

    def _limited(self, channel: HttpChannel) -> str | None:
        """The household that is answerable for it, unless there is none or it is trusted."""
        address, connection = channel.visitor_address, channel.connection
        is_unknown = connection.tunnelled and address == connection.address
        is_exempt = is_unknown or self.is_proxy(address) or self._hub.trusts(address)
        return None if is_exempt else household(address)

    def _charge(self, channel: HttpChannel, cost_bytes: int) -> None:
        key = self._limited(channel)
        if key is not None and not self._allowances[key].take(perf_counter(), cost_bytes):
            raise Rejected(HTTPStatus.TOO_MANY_REQUESTS, _BUSY)

    def _hold(self, channel: HttpChannel, request: h11.Request) -> None:
        self._held.append((channel, request))
        if len(self._held) == 1:
            loading = deferToThreadPool(self._reactor, self._reactor.getThreadPool(), load_bundle)
            loading.addCallbacks(self._loaded, self._not_loaded)

    def _loaded(self, bundle: Bundle) -> None:
        self._bundle, held, self._held = bundle, self._held, []
        for channel, request in held:
            if channel.is_open:
                self.answer(channel, request)

    def _not_loaded(self, failure: Any) -> None:
        held, self._held = self._held, []
        self._cannot_serve(failure.value, *(channel for channel, _ in held if channel.is_open))

    def _cannot_serve(self, error: Exception, *channels: HttpChannel) -> None:
        log.warning("the web page cannot be served", extra={"fields": {"reason": str(error)}})
        # The next visitor gets whatever is on the disk by then.
        self._bundle = None
        for channel in channels:
            channel.reject(
                HTTPStatus.INTERNAL_SERVER_ERROR,
                "The game's files cannot be read. The host will find the reason in the log.",
            )


def _headers(request: h11.Request) -> Headers:
    headers: dict[str, str] = {}
    for raw_name, raw_value in request.headers:
        name, value = raw_name.decode(), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    return headers
