"""A match's log: commands and sticks go into it, and it goes out to every client's stream.

This is the server's hot path. Everything about people, rather than packets, is in the room.
"""

from typing import Final

from pacnet_server.stream.client_stream import NEVER, ClientStream
from pacnet_server.stream.quiet_ticks import LONG_TICKS, quiet_ticks
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol import packets
from pacnet_shared.protocol.packets import ENTRIES_PER_PACKET, MAX_STAMP_AHEAD_TICKS, NO_CHECKSUM
from pacnet_shared.rules.commands import Command, encode_command, stick_of
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.keyframe import checksum, encode_keyframe
from pacnet_shared.rules.seats import NO_SEAT
from pacnet_shared.rules.state import Actor, State

# A client that has said nothing for this long is sent nothing, so it cannot fill a buffer.
MUTE_AFTER_TICKS: Final = 3 * TICKS_PER_S
# A keyframe carries every entry whose tick is still to come, and at most 1,024. Past the first of
# these a player may have only one stick waiting, and past the second the room declines requests.
# What can still be added is a stick for each seat and tick, and everyone leaving or falling silent.
_BUSY_PENDING: Final = 256
_FULL_PENDING: Final = 700


class Relay:
    __slots__ = (
        "_due_tick", "_fault", "_is_audit_due", "_last_entry_tick", "_pending", "_recent",
        "entries", "match", "streams",
    )  # fmt: skip

    def __init__(self, match: Match) -> None:
        self.match = match
        self.streams: list[ClientStream] = []
        # The length of the log. Only as much of its tail is kept as a packet could carry.
        self.entries = 0
        self._pending = 0
        # As packets carry it: each entry's gap to the next, and then its command's code.
        self._recent: list[int] = []
        self._last_entry_tick = 0
        self._due_tick = 0
        self._is_audit_due = False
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
        match = self.match
        events = match.advance()
        if match.applied:
            self._pending -= len(match.applied)
        if match.planned:
            for tick, command in match.planned:
                self._log(tick, encode_command(command), tick, None)
        return events

    def append(self, command: Command) -> None:
        """For the next tick."""
        tick = self.match.append(command)
        self._log(tick, encode_command(command), tick, None)

    def is_full(self) -> bool:
        return self._pending >= _FULL_PENDING

    def hurry(self) -> None:
        """Something has happened that players are waiting to have confirmed."""
        self._expect(0, None)

    def _log(self, tick: int, code: int, effect_tick: int, but: ClientStream | None) -> None:
        recent = self._recent
        if recent:
            recent[-2] = tick - self._last_entry_tick
        recent.append(0)
        recent.append(code)
        self._last_entry_tick = tick
        self.entries += 1
        self._pending += 1
        if not self.entries % ENTRIES_PER_PACKET:
            del recent[: -2 * ENTRIES_PER_PACKET]
        self._expect(effect_tick, but)

    def _expect(self, effect_tick: int, but: ClientStream | None) -> None:
        for stream in self.streams:
            if effect_tick < stream.served_until_tick and stream is not but:
                stream.expect(effect_tick)
                if stream.due_tick < self._due_tick:
                    self._due_tick = stream.due_tick

    def receive(self, stream: ClientStream, payload: bytes) -> None:
        """An up packet that `stream.seal` has opened. BadData if malformed or one too many."""
        tick = self.match.state.tick
        stream.heard(tick, len(payload))
        if not stream.due_tick:
            self._due_tick = 0
        numbers = packets.read_numbers(payload, packets.UP_HEAD)
        had = numbers[packets.UP_ENTRIES_HAD]
        stream.acknowledge(had if had < self.entries else self.entries)
        known = stream.inputs_had - numbers[packets.UP_FIRST_INPUT]
        at = packets.UP_HEAD + 2 * known
        if known >= 0:
            while at < len(numbers) and self._accept(stream, numbers[at], numbers[at + 1], tick):
                at += 2

    def _accept(self, stream: ClientStream, stamp: int, code: int, tick: int) -> bool:
        """False leaves it unacknowledged, so the client sends it again."""
        stick = stick_of(code)
        steerer = None if stick is None else stream.players.get(stick.player)
        if stick is None or steerer is None:
            stream.count_input(late=False)
            return True
        steerer.has_moved = True
        state = self.match.state
        actor = state.driven_by(stick.player)
        entrant = actor or state.player(stick.player)
        if entrant is None:
            # They join on the next tick, and only then is it known whether they have a seat.
            return False
        if entrant.seat == NO_SEAT:
            # A stick in the queue steers nothing.
            stream.count_input(late=False)
            return True
        applied = self._tick_for_stick(stamp, steerer.stick_tick, tick)
        if not applied:
            return False
        quiet = 0 if steerer.stick_tick > tick else _quiet_ticks(state, actor, stick.value)
        effect_tick = tick + 1 + quiet if tick + quiet >= applied else applied
        steerer.stick_tick = self.match.append(stick, applied)
        # The sender has predicted a stick that was on time.
        self._log(applied, code, effect_tick, stream if applied == stamp else None)
        stream.count_input(late=applied > stamp)
        return True

    def _tick_for_stick(self, stamp: int, last_tick: int, tick: int) -> int:
        """0 if it must wait. A player has at most one stick a tick; their last had `last_tick`."""
        latest = tick + MAX_STAMP_AHEAD_TICKS
        if last_tick <= tick:
            last_tick = tick
        elif last_tick >= latest or self._pending >= _BUSY_PENDING:
            return 0
        return last_tick + 1 if stamp <= last_tick else stamp if stamp < latest else latest

    def flush(self) -> None:
        """After each step: send to the streams that are due."""
        tick = self.match.state.tick
        if tick < self._due_tick:
            return
        due_tick, check, send_before_tick = NEVER, NO_CHECKSUM, tick + 1
        if self._is_audit_due:
            self._is_audit_due = False
            check, send_before_tick = checksum(self.match.state), NEVER
        if self._recent:
            self._recent[-2] = tick - self._last_entry_tick
        for stream in self.streams:
            if stream.due_tick < send_before_tick:
                self._send(stream, tick, check)
            if stream.due_tick < due_tick:
                due_tick = stream.due_tick
        self._due_tick = due_tick

    def _send(self, stream: ClientStream, tick: int, check: int) -> None:
        if tick - stream.heard_tick > MUTE_AFTER_TICKS:
            stream.mute()
            return
        backlog = self.entries - stream.entries_had
        is_behind = backlog > ENTRIES_PER_PACKET or tick - stream.sent_tick > MUTE_AFTER_TICKS
        if is_behind or tick >= stream.keyframe_due_tick:
            stream.send_keyframe(self.keyframe_for(stream))
            backlog = 0
        stream.send(tick, check, self._recent[-2 * backlog :] if backlog else [])

    def keyframe_for(self, stream: ClientStream) -> m.Keyframe:
        """The stream counts it as delivered, so the caller must send it."""
        state = self.match.state
        stream.catch_up(state.tick, self.entries)
        pending = [m.Entry(at, encode_command(each)) for at, each in self.match.schedule.pending()]
        return m.Keyframe(encode_keyframe(state), self.entries, stream.inputs_had, pending)

    def audit(self) -> None:
        """Send everyone a checksum, once anyone is due a packet."""
        self._is_audit_due = True


def _quiet_ticks(state: State, actor: Actor | None, direction: int) -> int:
    return LONG_TICKS if actor is None else quiet_ticks(state, actor, direction)
