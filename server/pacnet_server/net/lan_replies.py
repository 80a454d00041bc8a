"""Answers LAN searches. No I/O: the UDP listener hands in a query and sends back the result."""

from collections.abc import Callable
from typing import Final

from pacnet_server.lobby.addresses import Interface, parse_ip
from pacnet_shared.errors import BadData
from pacnet_shared.protocol.discovery import Listing, decode_query, encode_reply

REPLIES_PER_S: Final = 200
REPLIES_PER_S_TO_ONE: Final = 20


class Beacon:
    def __init__(
        self,
        describe: Callable[[], Listing],
        interfaces: list[Interface],
        now_s: Callable[[], float],
    ) -> None:
        self._describe = describe
        self._networks = [interface.network for interface in interfaces]
        self._now_s = now_s
        # All three start afresh each second, which bounds both memory and work.
        self._second = -1
        self._askers: list[str] = []
        self._listing: Listing | None = None

    def answer(self, data: bytes, host: str) -> bytes | None:
        try:
            token = decode_query(data)
        except BadData:
            return None
        if (second := int(self._now_s())) != self._second:
            self._second, self._askers, self._listing = second, [], None
        if len(self._askers) >= REPLIES_PER_S or self._askers.count(host) >= REPLIES_PER_S_TO_ONE:
            return None
        self._askers.append(host)
        if not self._is_nearby(host):
            return None
        self._listing = self._listing or self._describe()
        return encode_reply(token, self._listing)

    def _is_nearby(self, host: str) -> bool:
        """The internet at large has no business knowing who is playing."""
        ip = parse_ip(host)
        return not ip.is_global or any(ip in network for network in self._networks)
