"""One search for servers on the LAN. Nothing is sent until a `Search` is made."""

import contextlib
import ipaddress
import secrets
import socket
import threading
import time
from collections.abc import Sequence
from typing import Final

import ifaddr

from pacnet_client.online.address import Found
from pacnet_shared.errors import BadData
from pacnet_shared.limits import DATAGRAM_BYTES, DEFAULT_PORT
from pacnet_shared.protocol.discovery import TOKEN_BYTES, decode_reply, encode_query

SEARCH_S: Final = 1.2
# Wi-Fi does not retry a broadcast, and a server reads only once a tick: the best try is the ping.
_ROUNDS: Final = 7
_MOST_SERVERS: Final = 64


def lan_targets() -> list[tuple[str, int]]:
    """This machine, and the broadcast address of each IPv4 network that it is on."""
    hosts = ["127.0.0.1"]
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if ip.is_IPv4:
                network = ipaddress.IPv4Network((ip.ip, ip.network_prefix), strict=False)
                if not network.is_loopback and network.num_addresses > 2:
                    hosts.append(str(network.broadcast_address))
    return [(host, DEFAULT_PORT) for host in dict.fromkeys(hosts)]


class Search:
    """Starts at once and ends by itself. Read `servers` and `finished` whenever you like.

    It listens on a thread, so that a ping does not include the wait for the next frame.
    """

    def __init__(
        self, targets: Sequence[tuple[str, int]] | None = None, seconds: float = SEARCH_S
    ) -> None:
        # Nearest first. Replaced whole, so that a reader needs no lock.
        self.servers: tuple[Found, ...] = ()
        self._asked_at_s: dict[bytes, float] = {}
        self._thread = threading.Thread(target=self._run, args=(targets, seconds), daemon=True)
        self._thread.start()

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    def wait(self) -> tuple[Found, ...]:
        self._thread.join()
        return self.servers

    def _run(self, targets: Sequence[tuple[str, int]] | None, seconds: float) -> None:
        targets = lan_targets() if targets is None else targets
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            for _ in range(_ROUNDS):
                for target in targets:
                    self._ask(sock, target)
                self._listen(sock, until_s=time.perf_counter() + seconds / _ROUNDS)

    def _ask(self, sock: socket.socket, target: tuple[str, int]) -> None:
        token = secrets.token_bytes(TOKEN_BYTES)
        self._asked_at_s[token] = time.perf_counter()
        # An interface that is down must not hide the servers on the others.
        with contextlib.suppress(OSError):
            sock.sendto(encode_query(token), target)

    def _listen(self, sock: socket.socket, until_s: float) -> None:
        while (left_s := until_s - time.perf_counter()) > 0:
            sock.settimeout(left_s)
            try:
                data, (host, port) = sock.recvfrom(DATAGRAM_BYTES)
                token, listing = decode_reply(data)
            except (OSError, BadData):  # Windows reports a closed port here
                continue
            if token in self._asked_at_s:
                ping_ms = (time.perf_counter() - self._asked_at_s[token]) * 1000
                self._note(Found(host, port, ping_ms, listing))

    def _note(self, found: Found) -> None:
        """Keep each server once, by the way that answered soonest."""
        nearest: dict[int, Found] = {}
        for server in sorted((*self.servers, found), key=lambda server: server.ping_ms):
            nearest.setdefault(server.listing.server_id, server)
        self.servers = tuple(nearest.values())[:_MOST_SERVERS]
