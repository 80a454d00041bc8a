"""The client's end of the game stream: inputs go up, the log comes down, and the line is timed."""

from collections.abc import Callable
from typing import Final, NamedTuple

from pacnet_client.online.clock import Clock
from pacnet_client.online.hitches import Hitches
from pacnet_client.online.holds import Holds
from pacnet_client.online.route import Route
from pacnet_client.online.tcp_loss import TcpLoss
from pacnet_shared.errors import BadData
from pacnet_shared.geometry import TICK_S, TICKS_PER_S
from pacnet_shared.packing import pack, unpack
from pacnet_shared.protocol import packets
from pacnet_shared.protocol.packets import (
    HEARTBEAT_TICKS,
    INPUTS_PER_PACKET,
    WRAP,
)
from pacnet_shared.protocol.seal import Seal
from pacnet_shared.rules.commands import Command, encode_command

# Signs of life. The computer takes a seat after 0.8 s without one, so a lossy line needs more.
KEEPALIVE_S: Final = 0.27
LOSSY_KEEPALIVE_S: Final = 0.1
SPECTATOR_KEEPALIVE_S: Final = 1.0
LATE_RESEND_TICKS: Final = 4
# Loss is averaged over about this many packets.
LOSS_MEMORY: Final = 400
LOSSY: Final = 0.004
# Below this an input is sent once. A single loss lifts the average above it for half a minute.
SPOTLESS: Final = 0.0005
PACKETS_TO_JUDGE: Final = 100
LOSSY_TCP_COPIES: Final = 3
# A server that wants more stepping than this at once has sent a keyframe, by TCP.
MOST_TICKS_AT_ONCE: Final = 20 * TICKS_PER_S


class Input(NamedTuple):
    stamp: int
    command: Command


class Stream:
    """`send` takes a datagram, and whether it should go by UDP."""

    def __init__(
        self, seal: Seal, clock: Clock, route: Route, send: Callable[[bytes, bool], None]
    ) -> None:
        self.seal = seal
        self.clock = clock
        self.route = route
        self._send = send
        self.has_players = False

        self.confirmed_tick = 0
        self.entries_had = 0
        self.unacknowledged: list[Input] = []
        self.inputs_acknowledged = 0
        self._last_stamps: dict[int, int] = {}

        self.send_at_s = 0.0
        self._copies_left = 0
        self._sent_s = [0.0] * WRAP
        self._sent_by_udp = [False] * WRAP
        self._echoed = 0
        self._echoed_by_udp = False
        # When the oldest packet that has had no answer was sent.
        self.waiting_since_s: float | None = None

        self.rtt_s = 0.0
        self.loss = 0.0
        self.late_inputs = 0
        self._packets_counted = 0
        self._missed_up = 0
        self._missed_down = 0
        self._tcp_loss = TcpLoss()
        self._holds = Holds()
        self._hitches = Hitches()

    @property
    def _is_lossy_tcp(self) -> bool:
        return self._tcp_loss.is_lossy and not self.route.by_udp

    @property
    def extra_lead_ticks(self) -> float:
        """The part of the lead that allows for holds, or for TCP's resends."""
        if self._is_lossy_tcp:
            return self._tcp_loss.margin_ticks(self.rtt_s)
        return self._holds.ticks

    def margin_ticks(self) -> float:
        """The lead beyond the line's delay: room for more copies of an input to be in time."""
        if not self.has_players:
            return 2.0 if self.seal.newest > 4 else float(HEARTBEAT_TICKS)
        if self._is_lossy_tcp:
            return self._tcp_loss.margin_ticks(self.rtt_s)
        # Until there has been time to count, a long line is taken for a lossy one.
        counted = min(self._packets_counted / LOSS_MEMORY * 2, 1.0)
        loss = self.loss * counted + 1.5 * self.rtt_s * self.rtt_s * (1 - counted)
        # Two copies up to 1% loss, three at 5% and four at 15%, with no steps to jolt the clock.
        return 1 + min(max(loss - 0.01, 0.0) / 0.03, 1.0) + min(max(loss - 0.05, 0.0) / 0.1, 1.0)

    def present(self, now_s: float) -> float:
        return self.clock.present(now_s, self.has_players, self.margin_ticks())

    def push(self, command: Command, tick: int, now_s: float) -> None:
        """Send a stick change for `tick`, or just after this player's last one."""
        stamp = max(tick, self._last_stamps.get(command.player, 0) + 1)
        self._last_stamps[command.player] = stamp
        self.unacknowledged.append(Input(stamp, command))
        is_spotless = self.loss < SPOTLESS and self._packets_counted > PACKETS_TO_JUDGE
        if self.route.by_udp:
            self._copies_left = 1 if is_spotless else round(self.margin_ticks()) + 1
        else:
            self._copies_left = LOSSY_TCP_COPIES if self._is_lossy_tcp else 1
        self._send_packet(now_s)

    def acknowledge(self, inputs_had: int) -> None:
        """These inputs are in the log now, so they no longer need predicting or resending."""
        newly = min(inputs_had - self.inputs_acknowledged, len(self.unacknowledged))
        if newly > 0:
            del self.unacknowledged[:newly]
            self.inputs_acknowledged += newly

    def poll(self, now_s: float) -> None:
        """Send whatever is due. Call this each frame, or at `next_poll_s`."""
        self._hitches.note_poll(now_s)
        if self.waiting_since_s is not None:
            was_by_udp = self.route.by_udp
            self.route.note_silence(now_s - self.waiting_since_s, self.rtt_s, now_s)
            if was_by_udp and not self.route.by_udp:
                self.send_at_s = now_s
        if self.route.take_probe(now_s):
            self._send(self.seal.seal_probe(pack(self.route.cookie)), True)
        if now_s >= self.send_at_s or self._is_overdue(now_s):
            self._send_packet(now_s)

    def next_poll_s(self) -> float:
        return min(self.send_at_s, self.route.probe_at_s)

    def _send_packet(self, now_s: float) -> None:
        numbers = [self.entries_had, self.inputs_acknowledged]
        for stamp, command in self.unacknowledged[:INPUTS_PER_PACKET]:
            numbers.append(stamp)
            numbers.append(encode_command(command))
        datagram = self.seal.seal(pack(numbers))
        self._sent_s[self.seal.sent % WRAP] = now_s
        self._sent_by_udp[self.seal.sent % WRAP] = self.route.by_udp
        if self.waiting_since_s is None:
            self.waiting_since_s = now_s
        self._copies_left = max(self._copies_left - 1, 0)
        self.send_at_s = now_s + self._pause_s()
        self._send(datagram, self.route.by_udp)

    def _pause_s(self) -> float:
        """Until the next packet. A little under whole ticks, so as not to miss a frame."""
        keepalive_s = KEEPALIVE_S if self.has_players else SPECTATOR_KEEPALIVE_S
        if self.unacknowledged and self._copies_left:
            return 0.7 * TICK_S
        if not self.route.by_udp:
            # TCP resends for itself, and costs a server that is struggling ten times as much.
            return LOSSY_KEEPALIVE_S if self._is_lossy_tcp and self.has_players else keepalive_s
        if self.seal.sent < packets.OPENING_PACKETS and self.has_players:
            return (packets.OPENING_TICKS - 0.3) * TICK_S
        if self.loss <= LOSSY:
            return keepalive_s
        if self.unacknowledged:
            return (LATE_RESEND_TICKS - 0.3) * TICK_S
        return LOSSY_KEEPALIVE_S if self.has_players else KEEPALIVE_S

    def _is_overdue(self, now_s: float) -> bool:
        """Ask again before one lost keepalive can be taken for a dead route."""
        if self.waiting_since_s is None or not self.route.by_udp:
            return False
        unanswered = now_s - self.waiting_since_s > self.rtt_s + (HEARTBEAT_TICKS + 4) * TICK_S
        return unanswered and now_s - self._sent_s[self.seal.sent % WRAP] > LOSSY_KEEPALIVE_S

    def receive(self, datagram: bytes, now_s: float) -> list[int] | None:
        """A down packet's head, and its new entries with their offsets. None if it has no news."""
        payload = self.seal.open(datagram)
        if payload is None:
            return None
        if self.seal.was_probe:
            self._read_probe(payload, now_s)
            return None
        numbers = packets.read_numbers(payload, packets.DOWN_HEAD)
        self._time_line(numbers, now_s)
        known = self.entries_had - numbers[packets.DOWN_FIRST_ENTRY]
        new = (len(numbers) - packets.DOWN_HEAD) // 2 - known
        ticks = numbers[packets.DOWN_TICK] - self.confirmed_tick
        if known < 0 or new < 0 or not 0 <= ticks <= MOST_TICKS_AT_ONCE:
            # It has crossed with a keyframe.
            return None
        del numbers[packets.DOWN_HEAD : packets.DOWN_HEAD + 2 * known]
        packets.gaps_to_offsets(numbers)
        self.entries_had += new
        self.clock.note_refill(self.confirmed_tick, now_s)
        self.confirmed_tick = numbers[packets.DOWN_TICK]
        self.acknowledge(numbers[packets.DOWN_INPUTS_HAD])
        return numbers

    def _read_probe(self, payload: bytes, now_s: float) -> None:
        answer = unpack(payload)
        shaped = type(answer) is list and len(answer) == 2 and type(answer[0]) is bytes
        if not shaped or len(answer[0]) != packets.COOKIE_BYTES:
            raise BadData("a probe's answer is malformed")
        self.route.probe_answered(answer[0], answer[1] is True, now_s)
        if self.route.by_udp:
            # The server follows the route of our packets, so tell it at once.
            self.send_at_s = now_s

    def _begin_on_new_route(self, numbers: list[int]) -> None:
        """What was measured of the old route, and lost in the changeover, says nothing of it."""
        self._echoed_by_udp = not self._echoed_by_udp
        self.clock.forget_lead()
        self.loss, self._packets_counted, self._tcp_loss = 0.0, 0, TcpLoss()
        self._holds = Holds()
        self._missed_up, self._missed_down = numbers[packets.DOWN_MISSED], self.seal.missed

    def _time_line(self, numbers: list[int], now_s: float) -> None:
        lag_ticks = now_s * TICKS_PER_S - numbers[packets.DOWN_TICK]
        may_have_waited = self._hitches.may_have_waited(now_s)
        if not may_have_waited:
            self._holds.note_down(lag_ticks, now_s)
        sent = self.seal.sent
        echo = sent - (sent - numbers[packets.DOWN_ECHO]) % WRAP
        newly_echoed = max(echo - self._echoed, 0)
        if newly_echoed:
            held_ticks = numbers[packets.DOWN_HELD_TICKS]
            sent_s = self._sent_s[echo % WRAP]
            if self._sent_by_udp[echo % WRAP] != self._echoed_by_udp:
                self._begin_on_new_route(numbers)
            offset = numbers[packets.DOWN_TICK] - held_ticks + 1 - sent_s * TICKS_PER_S
            steady = self._tcp_loss.without_stalls(offset)
            held = self._holds.allow_for(offset, now_s)
            self.clock.note_heard(steady if self._is_lossy_tcp else held, now_s)
            # On average a packet lands half-way through a tick.
            rtt_s = max(now_s - sent_s - (held_ticks - 0.5) * TICK_S, 0.0)
            if self._is_lossy_tcp or self._holds.is_holding:
                # A stall is no measure of the line.
                rtt_s = min(rtt_s, 1.25 * self.rtt_s + TICK_S)
            if rtt_s < 2.0:
                self.rtt_s += (rtt_s - self.rtt_s) * (0.15 if self._echoed else 1.0)
            self._echoed = echo
            self.waiting_since_s = None if echo == sent else self._sent_s[(echo + 1) % WRAP]
            self.route.note_answer(now_s)

        if newly_late := (numbers[packets.DOWN_LATE] - self.late_inputs) % WRAP:
            self.late_inputs += newly_late
            self._holds.note_late_input()
        missed_up = (numbers[packets.DOWN_MISSED] - self._missed_up) % WRAP
        missed_down = self.seal.missed - self._missed_down
        self._missed_up += missed_up
        self._missed_down += missed_down
        if self._echoed_by_udp:
            self._count_loss(missed_up + missed_down, newly_echoed + missed_down + 1)
        else:
            was_resent = self._tcp_loss.was_resent(lag_ticks, self.rtt_s)
            self._count_loss(was_resent and not may_have_waited, 1)
            self._tcp_loss.judge(self.loss)

    def _count_loss(self, missed: int, packets_seen: int) -> None:
        self._packets_counted = min(self._packets_counted + packets_seen, LOSS_MEMORY)
        share = min(packets_seen / self._packets_counted, 1.0)
        self.loss += (min(missed / packets_seen, 1.0) - self.loss) * share
