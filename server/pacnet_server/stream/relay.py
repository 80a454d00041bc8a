"""A match's log: commands and sticks go into it, and it goes out to every client's stream.

This is the server's hot path. Everything about people, rather than packets, is in the room.
"""

from typing import Final

from pacnet_server.stream.client_stream import NEVER, ClientStream
from pacnet_server.stream.quiet_ticks import LONG_TICKS, quiet_ticks
from pacnet_shared.geometry import RELEASED, TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol import packets
from pacnet_shared.protocol.packets import ENTRIES_PER_PACKET, MAX_STAMP_AHEAD_TICKS, NO_CHECKSUM
from pacnet_shared.rules.commands import STICK, Command, encode_command, split_stick
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.keyframe import checksum, encode_keyframe
from pacnet_shared.rules.seats import NO_SEAT

# A client that has said nothing for this long is sent nothing, so it cannot fill a buffer.
MUTE_AFTER_TICKS: Final = 3 * TICKS_PER_S
# A keyframe carries every entry whose tick is still to come, and at most 1,024. Past the first of
# these a player may have only one stick waiting, and past the second the room declines requests.
# What can still be added is a stick for each seat and tick, and everyone leaving or falling silent.
_BUSY_PENDING: Final = 256
_FULL_PENDING: Final = 700


class Relay:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.streams: list[ClientStream] = []
        # The length of the log. Only as much of its tail is kept as a packet could carry.
        self.entries = 0
        self._pending = 0
        self._ticks: list[int] = []
        self._codes: list[int] = []
        # By player id: the tick of their last stick in the log.
        self._stick_ticks: dict[int, int] = {}
        self._moved: set[int] = set()
        self._due_tick = 0
        self._checksum = NO_CHECKSUM
        self._checksum_tick = -NEVER
        self._fault: Exception | None = None

    def attach(self, stream: ClientStream) -> None:
        self.streams.append(stream)

    def detach(self, stream: ClientStream) -> None:
        self.streams.remove(stream)

    def fail(self, fault: Exception) -> None:
        """A bug showed while a packet was read. The next tick raises it, for the room to end."""
        self._fault = fault

    def advance(self) -> list[Event]:
        if self._fault is not None:
            raise self._fault
        events = self.match.advance()
        if self.match.applied:
            self._pending -= len(self.match.applied)
        for tick, command in self.match.planned:
            self._log(tick, command, tick, None)
        return events

    def append(self, command: Command) -> None:
        """For the next tick."""
        tick = self.match.append(command)
        self._log(tick, command, tick, None)

    def is_full(self) -> bool:
        return self._pending >= _FULL_PENDING

    def hurry(self) -> None:
        """Something has happened that players are waiting to have confirmed."""
        self._expect(0, None)

    def take_moved(self) -> set[int]:
        """The players whose sticks have moved since the last call."""
        moved, self._moved = self._moved, set()
        return moved

    def _log(self, tick: int, command: Command, effect_tick: int, but: ClientStream | None) -> None:
        self._ticks.append(tick)
        self._codes.append(encode_command(command))
        self.entries += 1
        self._pending += 1
        if len(self._codes) > 2 * ENTRIES_PER_PACKET:
            del self._ticks[:-ENTRIES_PER_PACKET]
            del self._codes[:-ENTRIES_PER_PACKET]
        self._expect(effect_tick, but)

    def _expect(self, effect_tick: int, but: ClientStream | None) -> None:
        for stream in self.streams:
            if stream is not but:
                self._due_tick = min(self._due_tick, stream.expect(effect_tick))

    def receive(self, stream: ClientStream, payload: bytes) -> None:
        """An up packet that `stream.seal` has opened. BadData if malformed or one too many."""
        tick = self.match.state.tick
        stream.heard(tick, len(payload))
        if not stream.due_tick:
            self._due_tick = 0
        numbers = packets.read_numbers(payload, packets.UP_HEAD)
        stream.acknowledge(min(numbers[packets.UP_ENTRIES_HAD], self.entries))
        known = stream.inputs_had - numbers[packets.UP_FIRST_INPUT]
        if known >= 0:
            for at in range(packets.UP_HEAD + 2 * known, len(numbers), 2):
                if not self._accept(stream, numbers[at], numbers[at + 1], tick):
                    break

    def _accept(self, stream: ClientStream, stamp: int, code: int, tick: int) -> bool:
        """False leaves it unacknowledged, so the client sends it again."""
        player, direction = split_stick(code)
        applied = stamp
        if player in stream.players and direction <= RELEASED:
            self._moved.add(player)
            entrant = self.match.state.player(player)
            if entrant is None:
                # They join on the next tick, and only then is it known whether they have a seat.
                return False
            # A stick in the queue steers nothing.
            if entrant.seat != NO_SEAT:
                applied = self._enter_stick(stream, player, direction, stamp, tick)
                if not applied:
                    return False
        stream.count_input(applied > stamp)
        return True

    def _enter_stick(
        self, stream: ClientStream, player: int, direction: int, stamp: int, tick: int
    ) -> int:
        """The tick that it got, or 0 if it must wait. A player has at most one stick a tick."""
        last_tick = self._stick_ticks.get(player, 0)
        latest = tick + MAX_STAMP_AHEAD_TICKS
        if last_tick >= latest or (last_tick > tick and self._pending >= _BUSY_PENDING):
            return 0
        applied = self._stick_ticks[player] = max(min(stamp, latest), last_tick + 1, tick + 1)
        command = Command(STICK, player, direction)
        self.match.append(command, applied)
        effect_tick = 0 if last_tick > tick else self._effect_tick(player, direction)
        # The sender has predicted a stick that was on time.
        self._log(applied, command, max(applied, effect_tick), stream if applied == stamp else None)
        return applied

    def _effect_tick(self, player: int, direction: int) -> int:
        """The first tick that a client could draw wrongly for want of this stick."""
        state = self.match.state
        actor = state.driven_by(player)
        if actor is None:
            return state.tick + LONG_TICKS
        return state.tick + 1 + quiet_ticks(state, actor, direction)

    def flush(self) -> None:
        """After each step: send to the streams that are due."""
        tick = self.match.state.tick
        if tick < self._due_tick:
            return
        due_tick = NEVER
        for stream in self.streams:
            if stream.due_tick <= tick:
                self._send(stream, tick)
            due_tick = min(due_tick, stream.due_tick)
        self._due_tick = due_tick

    def _send(self, stream: ClientStream, tick: int) -> None:
        if tick - stream.heard_tick > MUTE_AFTER_TICKS:
            stream.mute()
            return
        backlog = self.entries - stream.entries_had
        is_behind = backlog > ENTRIES_PER_PACKET or tick - stream.sent_tick > MUTE_AFTER_TICKS
        if is_behind or stream.is_keyframe_due(tick):
            stream.send_keyframe(self.keyframe_for(stream))
            backlog = 0
        numbers = stream.head(tick, self._checksum if tick == self._checksum_tick else NO_CHECKSUM)
        for at in range(len(self._codes) - backlog, len(self._codes)):
            numbers.append(self._ticks[at] - tick)
            numbers.append(self._codes[at])
        stream.send(tick, numbers)

    def keyframe_for(self, stream: ClientStream) -> m.Keyframe:
        """The stream counts it as delivered, so the caller must send it."""
        state = self.match.state
        stream.catch_up(state.tick, self.entries)
        pending = [m.Entry(at, encode_command(each)) for at, each in self.match.schedule.pending()]
        return m.Keyframe(encode_keyframe(state), self.entries, stream.inputs_had, pending)

    def audit(self) -> None:
        """Send everyone the checksum of this tick. Summing costs as much as several steps."""
        self._checksum = checksum(self.match.state)
        self._checksum_tick = self.match.state.tick
        self._due_tick = 0
        for stream in self.streams:
            stream.fall_due()
