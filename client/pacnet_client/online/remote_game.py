"""One room's game as this client follows it, from a Start message until the next."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pacnet_client.online.clock import Clock
from pacnet_client.online.follower import Follower, Frame
from pacnet_client.online.predictor import Predictor
from pacnet_client.online.route import Route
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

# Reconnecting then keeps the same Maze objects, and the walls already drawn from them.
_read_maze = lru_cache(maxsize=16)(read_maze)


class GameFeed:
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
        state = decode_keyframe(start.keyframe.state, self._mazes)
        seal = Seal(start.stream_id, start.key, at_server=False)
        self.stream = Stream(seal, Clock(state.tick, rtt_s, now_s), route, send)
        self.stream.rtt_s = rtt_s
        self.follower = Follower(self.stream, self._restart(state, start.keyframe))

    def load(self, keyframe: Keyframe) -> None:
        """Start again from a keyframe, after a gap in the log or a desync."""
        old = self.follower.predictor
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

    def _restart(self, state: State, keyframe: Keyframe) -> Predictor:
        predictor = Predictor(state, self._record if self._recorder else None)
        for tick, command in keyframe.pending:
            predictor.learn(tick, decode_command(command))
        self.stream.confirmed_tick = state.tick
        self.stream.entries_had = keyframe.entries
        self.stream.acknowledge(keyframe.inputs)
        if self._recorder is not None:
            self._recorder.restart(state)
        return predictor

    def _record(self, state: State, commands: Sequence[Command], events: list[Event]) -> None:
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
