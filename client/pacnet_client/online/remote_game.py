"""One room's game as this client follows it, from a Start message until the next."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from pacnet_client.online.clock import Clock
from pacnet_client.online.follower import Follower, Frame
from pacnet_client.online.last_catch import LastCatch
from pacnet_client.online.line_watch import unanswered_s
from pacnet_client.online.predictor import Predictor
from pacnet_client.online.route import Route
from pacnet_client.online.speed_limit import SpeedLimit
from pacnet_client.online.stream import Stream
from pacnet_shared.errors import BadData
from pacnet_shared.geometry import RELEASED, TICKS_PER_S
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.protocol.messages import Keyframe, Start
from pacnet_shared.protocol.seal import Seal
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.commands import Command, decode_command
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.keyframe import decode_keyframe
from pacnet_shared.rules.state import State

# A request that has brought no keyframe in this time is made again.
_KEYFRAME_WAIT_S: Final = 2.0

# Reconnecting then keeps the same Maze objects, and the walls already drawn from them.
_read_maze = lru_cache(maxsize=16)(read_maze)


class Link(NamedTuple):
    """How the line is doing."""

    transport: str
    rtt_ms: int
    loss_pct: float
    # How far the picture is ahead of the last confirmed tick; negative for a spectator.
    lead_ticks: int
    corrections: int
    # UDP is wanted but does not get through, while TCP does.
    udp_blocked: bool
    # The server has been silent for longer than the line explains.
    stalled: bool


class RemoteGame:
    def __init__(
        self,
        start: Start,
        route: Route,
        send: Callable[[bytes, bool], None],
        recorder: GameRecorder | None,
        rtt_s: float,
        now_s: float,
    ) -> None:
        if not start.mazes:
            raise BadData("the server sent no maze")
        self._mazes = tuple(_read_maze(text) for text in start.mazes)
        self._recorder = recorder
        self.last_catch = LastCatch()
        # Since the last keyframe came.
        self.keyframe_requests = 0
        self._ask_again_s = -math.inf
        state = decode_keyframe(start.keyframe.state, self._mazes)
        seal = Seal(start.stream_id, start.key, at_server=False)
        self.stream = Stream(seal, Clock(state.tick, rtt_s, now_s), route, send)
        self.stream.rtt_s = rtt_s
        self.follower = Follower(self.stream, self._restart(state, start.keyframe))

    def receive(self, datagram: bytes, limit: SpeedLimit, now_s: float) -> None:
        stream = self.stream
        tick, entries = stream.confirmed_tick, stream.entries_had
        numbers = stream.receive(datagram, now_s)
        if numbers is not None:
            limit.charge(stream.confirmed_tick - tick, stream.entries_had - entries, now_s)
            self.follower.absorb(numbers)

    def link(self, transport: str, now_s: float) -> Link:
        stream = self.stream
        return Link(
            transport="udp" if stream.route.by_udp else transport,
            rtt_ms=round(stream.rtt_s * 1000),
            loss_pct=stream.loss * 100,
            lead_ticks=self.follower.predictor.predicted.tick - stream.confirmed_tick,
            corrections=self.follower.glides.corrections,
            udp_blocked=stream.route.is_udp_blocked(stream.rtt_s, now_s),
            stalled=unanswered_s(stream, now_s) > 1.0,
        )

    def take_desync(self, now_s: float) -> int | None:
        """The tick at which our game went wrong, when it is time to ask for a keyframe."""
        tick = self.follower.predictor.desynced_at
        if tick is None or now_s < self._ask_again_s:
            return None
        self.keyframe_requests += 1
        self._ask_again_s = now_s + _KEYFRAME_WAIT_S
        return tick

    def load(self, keyframe: Keyframe) -> None:
        """Start again from a keyframe, after a gap in the log or a desync."""
        old = self.follower.predictor
        self.keyframe_requests, self._ask_again_s = 0, -math.inf
        state = decode_keyframe(keyframe.state, self._mazes)
        # UDP may have overtaken it, and the entries between are gone from both ends.
        # A desync that is left standing asks for another.
        if keyframe.entries < self.stream.entries_had:
            return
        if state.tick < old.server_tick and old.desynced_at is None:
            return
        self.follower.predictor = self._restart(state, keyframe)
        self.follower.predictor.own_players = old.own_players
        self.follower.predictor.checks = old.checks
        self.follower.predictor.hunches.records = old.hunches.records

    def _restart(self, state: State, keyframe: Keyframe) -> Predictor:
        predictor = Predictor(state, self._record)
        self.last_catch.interrupt()
        for tick, command in keyframe.pending:
            predictor.learn(tick, decode_command(command))
        self.stream.confirmed_tick = state.tick
        self.stream.entries_had = keyframe.entries
        self.stream.acknowledge(keyframe.inputs)
        if self._recorder is not None:
            self._recorder.restart(state)
        return predictor

    def _record(self, state: State, commands: Sequence[Command], events: list[Event]) -> None:
        self.last_catch.stepped(state, commands, events)
        if self._recorder is not None and (commands or events or state.tick % TICKS_PER_S == 0):
            self._recorder.stepped(state, commands, events)

    def set_own_players(self, players: tuple[int, ...]) -> None:
        self.follower.predictor.own_players = players
        self.stream.has_players = bool(players)
        self.stream.send_at_s = 0.0

    def frame(self, held: dict[int, int], now_s: float) -> Frame:
        """`held` is each own player's stick. A handover clears it, so it is sent again then."""
        frame = self.follower.frame(now_s)
        for actor in frame.predicted.actors():
            direction = held.get(actor.driver, RELEASED)
            is_ours = actor.driver in self.follower.predictor.own_players
            cleared = actor.stick == RELEASED != direction and not self.stream.unacknowledged
            if is_ours and cleared:
                self.follower.steer(actor.driver, direction, now_s)
        return frame
