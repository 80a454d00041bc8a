"""The server's end of one game stream: what this client has, and when it next needs a packet."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from pacnet_server.stream.steerer import Steerer
from pacnet_shared.errors import BadData
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.packing import pack
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.protocol.packets import (
    HEARTBEAT_TICKS,
    OPENING_PACKETS,
    OPENING_TICKS,
    WRAP,
    as_frame,
)
from pacnet_shared.protocol.seal import Seal
from pacnet_shared.rate_limit import Bucket

# The least time between packets. Packets, more than bytes or rules, are what a room costs.
RELAY_GAP_TICKS: Final = 3
# On a lossy line, news is repeated after this long and the heartbeat is quicker.
REPEAT_TICKS: Final = 2
LOSSY_HEARTBEAT_TICKS: Final = 6
# A client's lead over its round trip, at most.
MARGIN_TICKS: Final = 3
NEVER: Final = 2**60
# However often a client asks for a keyframe, it gets at most one in this long.
KEYFRAME_GAP_TICKS: Final = TICKS_PER_S
# What a client may send, which is several times what ours does with five people at the keys.
UP_BURST_BYTES: Final = 32 * 1024
UP_BYTES_PER_TICK: Final = 512
# A packet costs this much beyond its payload.
UP_PACKET_BYTES: Final = 64


class ClientStream:
    """Others read its fields, and only its own methods change them."""

    __slots__ = (
        "_lag_ticks", "_lossy", "_next_keyframe_tick", "_outbox", "_repeats_left", "_send_frame",
        "_up_bytes", "by_udp", "due_tick", "entries_had", "heard_tick", "inputs_had", "key",
        "keyframe_due_tick", "late_inputs", "players", "seal", "sent_tick", "served_until_tick",
        "stream_id", "udp_address",
    )  # fmt: skip

    def __init__(
        self,
        stream_id: int,
        key: bytes,
        players: Mapping[int, Steerer],
        send_frame: Callable[[bytes], None],
        outbox: list[tuple[bytes, Any]],
        tick: int,
    ) -> None:
        self.stream_id = stream_id
        self.key = key
        self.seal = Seal(stream_id, key, at_server=True)
        # A live view of those whom this client may steer, by id.
        self.players = players
        # An address that has proved itself by a probe, and whether packets last came from it.
        self.udp_address: Any = None
        self.by_udp = False

        self.entries_had = 0
        self.inputs_had = 0
        self.late_inputs = 0
        # The room's last tick when a packet was last heard.
        self.heard_tick = tick
        self.sent_tick = 0
        self.due_tick = NEVER
        # News that takes effect on this tick or later needs no `expect`.
        self.served_until_tick = NEVER
        self.keyframe_due_tick = NEVER

        self._send_frame = send_frame
        self._outbox = outbox
        self._up_bytes = Bucket(UP_BURST_BYTES, UP_BYTES_PER_TICK)
        # How far past the room's tick this client will be when a packet sent now reaches it.
        self._lag_ticks = MARGIN_TICKS
        self._lossy = False
        self._repeats_left = 0
        self._next_keyframe_tick = 0

    def set_link(self, link: m.LinkReport) -> None:
        rtt_ticks = link.rtt_ms * TICKS_PER_S // 1000
        # Jitter lengthens a lead, and grows with the line.
        self._lag_ticks = rtt_ticks + rtt_ticks // 2 + MARGIN_TICKS + link.extra_lead_ticks
        self._lossy = link.loss_pct > 0
        self.served_until_tick = NEVER

    def prove_address(self, address: Any) -> None:
        self.udp_address = address

    def follow_route(self, address: Any) -> bool:
        """Answer by the way that a packet came: None is TCP. False for an unproved address."""
        if address is not None and address != self.udp_address:
            return False
        self.by_udp = address is not None
        return True

    def heard(self, tick: int, size_bytes: int) -> None:
        if not self._up_bytes.take(tick, size_bytes + UP_PACKET_BYTES):
            raise BadData("too many packets")
        self.heard_tick = tick
        if self.due_tick == NEVER:
            self.due_tick = 0

    def acknowledge(self, entries: int) -> None:
        # Never backwards: a keyframe may have moved it on.
        if entries > self.entries_had:
            self.entries_had = entries

    def count_input(self, late: bool) -> None:
        self.inputs_had += 1
        self.late_inputs += late

    def expect(self, effect_tick: int) -> None:
        """There is news that the client needs before it draws `effect_tick`."""
        if not self.players:
            return
        due_tick = effect_tick - self._lag_ticks
        if self._lossy:
            due_tick -= REPEAT_TICKS
            self._repeats_left = 1
        self.served_until_tick = effect_tick
        if due_tick <= self.sent_tick + RELAY_GAP_TICKS:
            due_tick, self.served_until_tick = self.sent_tick + RELAY_GAP_TICKS, 0
        if due_tick < self.due_tick:
            self.due_tick = due_tick

    def mute(self) -> None:
        """Until the client is next heard."""
        self.due_tick = self.served_until_tick = NEVER

    def want_keyframe(self) -> bool:
        """False if one is on its way already."""
        was_due_tick, self.keyframe_due_tick = self.keyframe_due_tick, self._next_keyframe_tick
        return was_due_tick == NEVER

    def catch_up(self, tick: int, entries: int) -> None:
        """The client is being sent a keyframe, which stands for all of the log so far."""
        self.sent_tick, self.entries_had = tick, entries

    def send_keyframe(self, keyframe: m.Keyframe) -> None:
        self.keyframe_due_tick = NEVER
        self._next_keyframe_tick = self.sent_tick + KEYFRAME_GAP_TICKS
        self._send_frame(encode(keyframe))

    def send(self, tick: int, checksum: int, entries: list[int]) -> None:
        """`entries` are those from `entries_had` on, as `packets` lays them out."""
        seal = self.seal
        numbers = [
            tick,
            checksum,
            self.entries_had,
            self.inputs_had,
            seal.newest % WRAP,
            tick - self.heard_tick,
            seal.missed % WRAP,
            self.late_inputs % WRAP,
            *entries,
        ]
        self.sent_tick = tick
        self.due_tick = tick + self._pause_ticks()
        self.served_until_tick = NEVER if self._lossy else self.due_tick + self._lag_ticks
        datagram = seal.seal(pack(numbers))
        if self.by_udp:
            self._outbox.append((datagram, self.udp_address))
        else:
            self._send_frame(as_frame(datagram))

    def _pause_ticks(self) -> int:
        if self.by_udp:
            if self._repeats_left:
                self._repeats_left -= 1
                return REPEAT_TICKS
            if self.seal.sent < OPENING_PACKETS and self.players:
                return OPENING_TICKS
            if self._lossy:
                return LOSSY_HEARTBEAT_TICKS
        return HEARTBEAT_TICKS
