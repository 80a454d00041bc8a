"""The server's end of one game stream: what this client has, and when it next needs a packet."""

from collections.abc import Callable
from typing import Any, Final

from pacnet_shared.packing import pack
from pacnet_shared.protocol.packets import (
    HEARTBEAT_TICKS,
    OPENING_PACKETS,
    OPENING_TICKS,
    WRAP,
)
from pacnet_shared.protocol.seal import Seal

# The least time between packets. Packets, more than bytes or rules, are what a room costs.
RELAY_GAP_TICKS: Final = 3
# On a lossy line, news is repeated after this long and the heartbeat is quicker.
REPEAT_TICKS: Final = 2
LOSSY_HEARTBEAT_TICKS: Final = 6
# A client's lead over its round trip, at most.
MARGIN_TICKS: Final = 3
NEVER: Final = 2**60
# What a client may send, which is several times what ours does with five people at the keys.
UP_BURST_BYTES: Final = 32 * 1024
UP_BYTES_PER_TICK: Final = 512
# A packet costs this much beyond its payload.
UP_PACKET_BYTES: Final = 64


class Feed:
    def __init__(self, stream_id: int, key: bytes, tunnel: Callable[[bytes], None]) -> None:
        self.stream_id = stream_id
        self.seal = Seal(stream_id, key, at_server=True)
        self.tunnel = tunnel
        # An address that has proved itself by a probe, and whether packets last came from it.
        self.udp_address: Any = None
        self.by_udp = False
        self.is_player = False

        self.entries_had = 0
        self.inputs_had = 0
        self.late_inputs = 0
        self.allowed_bytes = UP_BURST_BYTES
        # The room's last tick when a packet was last heard.
        self.heard_tick = 0
        self.sent_tick = 0
        self.due_tick = 0

        # How far past the room's tick this client will be when a packet sent now reaches it.
        self.lag_ticks = MARGIN_TICKS
        self.lossy = False
        self._repeats_left = 0

    def set_link(self, rtt_ticks: int, lossy: bool) -> None:
        # Jitter lengthens a lead, and grows with the line.
        self.lag_ticks = rtt_ticks + rtt_ticks // 2 + MARGIN_TICKS
        self.lossy = lossy

    def expect(self, effect_tick: int) -> int:
        """There is news that the client needs before it draws `effect_tick`. Returns when due."""
        if self.is_player:
            due_tick = effect_tick - self.lag_ticks
            if self.lossy:
                due_tick -= REPEAT_TICKS
                self._repeats_left = 1
            self.due_tick = min(self.due_tick, max(due_tick, self.sent_tick + RELAY_GAP_TICKS))
        return self.due_tick

    def head(self, tick: int, checksum: int) -> list[int]:
        """The start of a down packet. The entries from `entries_had` on go after it."""
        seal = self.seal
        return [
            tick,
            checksum,
            self.entries_had,
            self.inputs_had,
            seal.newest % WRAP,
            tick - self.heard_tick,
            seal.missed % WRAP,
            self.late_inputs % WRAP,
        ]

    def sealed(self, tick: int, numbers: list[int]) -> bytes:
        self.sent_tick = tick
        self.due_tick = tick + self._pause_ticks()
        return self.seal.seal(pack(numbers))

    def _pause_ticks(self) -> int:
        if self.by_udp:
            if self._repeats_left:
                self._repeats_left -= 1
                return REPEAT_TICKS
            if self.is_player and self.seal.sent < OPENING_PACKETS:
                return OPENING_TICKS
            if self.lossy:
                return LOSSY_HEARTBEAT_TICKS
        return HEARTBEAT_TICKS
