"""A match on the air: inputs go into its log, and the log goes out to every feed.

This is the server's hot path. Everything about people, rather than packets, is in the room.
"""

from collections.abc import Callable
from typing import Any, Final

from pacnet_server.stream.client_stream import (
    NEVER,
    UP_BURST_BYTES,
    UP_BYTES_PER_TICK,
    UP_PACKET_BYTES,
    Feed,
)
from pacnet_server.stream.urgency import LONG_TICKS, quiet_ticks
from pacnet_shared.errors import BadData
from pacnet_shared.geometry import RELEASED, TICKS_PER_S
from pacnet_shared.match import Match
from pacnet_shared.protocol import packets
from pacnet_shared.protocol.packets import ENTRIES_PER_PACKET, MAX_STAMP_AHEAD_TICKS, NO_CHECKSUM
from pacnet_shared.rules.commands import STICK, Command, encode_command, split_stick
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.seats import NO_SEAT

# A client that has said nothing for this long is sent nothing, so it cannot fill a buffer.
MUTE_AFTER_TICKS: Final = 3 * TICKS_PER_S


class Hand:
    """A player's stick, as the relay knows it."""

    def __init__(self, feed: Feed | None) -> None:
        self.feed = feed
        # The tick of their last entry.
        self.last_tick = 0
        # The stick has moved since the room last looked.
        self.moved = False


class Relay:
    def __init__(
        self,
        match: Match,
        send_datagram: Callable[[bytes, Any], object],
        send_keyframe: Callable[[Feed], None],
    ) -> None:
        self.match = match
        self.feeds: list[Feed] = []
        # By player id.
        self.hands: dict[int, Hand] = {}
        # The length of the log. Only as much of its tail is kept as a packet could carry.
        self.entries = 0
        self._ticks: list[int] = []
        self._codes: list[int] = []
        self._send_datagram = send_datagram
        self._send_keyframe = send_keyframe
        self._due_tick = 0
        self._checksum = NO_CHECKSUM
        self._checksum_tick = -NEVER
        self._sender: Feed | None = None
        match.on_entry = self._entered

    def attach(self, feed: Feed) -> None:
        feed.heard_tick = self.match.state.tick
        feed.due_tick = NEVER
        self.feeds.append(feed)

    def hurry(self) -> None:
        """Something has happened that players are waiting to have confirmed."""
        self._expect(0)

    def _entered(self, tick: int, command: Command) -> None:
        self._ticks.append(tick)
        self._codes.append(encode_command(command))
        self.entries += 1
        if len(self._codes) > 2 * ENTRIES_PER_PACKET:
            del self._ticks[:-ENTRIES_PER_PACKET]
            del self._codes[:-ENTRIES_PER_PACKET]
        self._expect(max(tick, self._effect_tick(command)))

    def _effect_tick(self, command: Command) -> int:
        """The first tick that a client could draw wrongly for want of this command."""
        kind, player, direction = command
        state = self.match.state
        hand = self.hands.get(player)
        if kind != STICK or hand is None or hand.last_tick > state.tick:
            return 0
        if state.pacman.driver == player:
            return state.tick + 1 + quiet_ticks(state, state.pacman, direction)
        for ghost in state.ghosts:
            if ghost.driver == player:
                return state.tick + 1 + quiet_ticks(state, ghost, direction)
        return state.tick + LONG_TICKS

    def _expect(self, effect_tick: int) -> None:
        for feed in self.feeds:
            # The sender has predicted it already.
            if feed is not self._sender:
                self._due_tick = min(self._due_tick, feed.expect(effect_tick))

    def receive(self, feed: Feed, payload: bytes) -> None:
        """An up packet that `feed.seal` has opened. BadData if malformed or one too many."""
        tick = self.match.state.tick
        earned = (tick - feed.heard_tick) * UP_BYTES_PER_TICK
        allowed = min(feed.allowed_bytes + earned, UP_BURST_BYTES) - len(payload) - UP_PACKET_BYTES
        if allowed < 0:
            raise BadData("too many packets")
        feed.allowed_bytes, feed.heard_tick = allowed, tick
        numbers = packets.read_numbers(payload, packets.UP_HEAD)
        if feed.due_tick == NEVER:
            feed.due_tick = self._due_tick = 0
        # Never backwards: a keyframe may have moved it on.
        feed.entries_had = max(feed.entries_had, min(numbers[packets.UP_ENTRIES_HAD], self.entries))
        known = feed.inputs_had - numbers[packets.UP_FIRST_INPUT]
        if known >= 0:
            for at in range(packets.UP_HEAD + 2 * known, len(numbers), 2):
                if not self._accept(feed, numbers[at], numbers[at + 1], tick):
                    break
                feed.inputs_had += 1

    def _accept(self, feed: Feed, stamp: int, code: int, tick: int) -> bool:
        """False to leave it unacknowledged, which holds each player to one input a tick."""
        player, direction = split_stick(code)
        hand = self.hands.get(player)
        if hand is None or hand.feed is not feed or direction > RELEASED:
            return True
        entrant = self.match.state.player(player)
        if entrant is not None and entrant.seat == NO_SEAT:
            # It steers nothing, and a whole queue's sticks would overflow everyone's keyframes.
            hand.moved = True
            return True
        latest = tick + MAX_STAMP_AHEAD_TICKS
        if hand.last_tick >= latest:
            return False
        applied = max(min(stamp, latest), hand.last_tick + 1, tick + 1)
        self._sender = feed if applied == stamp else None
        self.match.append(Command(STICK, player, direction), applied)
        self._sender = None
        if applied > stamp:
            feed.late_inputs += 1
        hand.last_tick = applied
        hand.moved = True
        return True

    def flush(self) -> None:
        """After each step: send to the feeds that are due."""
        tick = self.match.state.tick
        if tick < self._due_tick:
            return
        due_tick = NEVER
        for feed in self.feeds:
            if feed.due_tick <= tick:
                self._send(feed, tick)
            due_tick = min(due_tick, feed.due_tick)
        self._due_tick = due_tick

    def _send(self, feed: Feed, tick: int) -> None:
        if tick - feed.heard_tick > MUTE_AFTER_TICKS:
            feed.due_tick = NEVER
            return
        backlog = self.entries - feed.entries_had
        if backlog > ENTRIES_PER_PACKET or tick - feed.sent_tick > MUTE_AFTER_TICKS:
            self._send_keyframe(feed)
            backlog = 0
        numbers = feed.head(tick, self._checksum if tick == self._checksum_tick else NO_CHECKSUM)
        for at in range(len(self._codes) - backlog, len(self._codes)):
            numbers.append(self._ticks[at] - tick)
            numbers.append(self._codes[at])
        datagram = feed.sealed(tick, numbers)
        if feed.by_udp:
            self._send_datagram(datagram, feed.udp_address)
        else:
            feed.tunnel(datagram)

    def audit(self) -> None:
        """Send everyone the checksum of this tick. Summing costs as much as several steps."""
        self._checksum = checksum(self.match.state)
        self._checksum_tick = self.match.state.tick
        self._due_tick = 0
        for feed in self.feeds:
            if feed.due_tick != NEVER:
                feed.due_tick = 0
