"""Answers LAN searches. No I/O: the UDP listener hands in a query and sends back the result."""

from collections import defaultdict
from collections.abc import Callable
from typing import Final

from pacnet_server.lobby.addresses import parse_ip
from pacnet_server.net.interfaces import Interface
from pacnet_shared.errors import BadData
from pacnet_shared.protocol.discovery import Listing, decode_query, encode_reply
from pacnet_shared.rate_limit import Bucket

REPLIES_PER_S: Final = 256
REPLIES_PER_S_TO_ONE: Final = 20


class LanReplies:
    def __init__(
        self,
        describe: Callable[[], Listing],
        interfaces: list[Interface],
        now_s: Callable[[], float],
    ) -> None:
        self._describe = describe
        self._networks = [interface.network for interface in interfaces]
        self._now_s = now_s
        self._to_all = Bucket(REPLIES_PER_S, REPLIES_PER_S)
        # Both start afresh each second, which bounds memory and work.
        self._second = -1
        self._to_one = defaultdict[str, Bucket](lambda: Bucket(REPLIES_PER_S_TO_ONE, 1))
        self._listing: Listing | None = None

    def answer(self, data: bytes, host: str) -> bytes | None:
        try:
            token = decode_query(data)
        except BadData:
            return None
        now_s = self._now_s()
        if int(now_s) != self._second:
            self._second, self._listing = int(now_s), None
            self._to_one.clear()
        if self._to_all.is_empty(now_s) or not self._to_one[host].take(now_s):
            return None
        if not (self._to_all.take(now_s) and self._is_nearby(host)):
            return None
        self._listing = self._listing or self._describe()
        return encode_reply(token, self._listing)

    def _is_nearby(self, host: str) -> bool:
        """The internet at large has no business knowing who is playing."""
        ip = parse_ip(host)
        return not ip.is_global or any(ip in network for network in self._networks)
