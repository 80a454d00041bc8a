"""A remote game as one screen sees it: the stream, the predictor and the smoothing, joined up."""

from math import floor
from typing import NamedTuple

from pacnet_client.online.predictor import Predictor
from pacnet_client.online.smoothing import Glides, Point, interpolate, positions_of
from pacnet_client.online.stream import Stream
from pacnet_shared.errors import BadData
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.protocol import packets
from pacnet_shared.rules.commands import STICK, Command, decode_command
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.state import State


class Frame(NamedTuple):
    """What to draw now. The states are only good until the next frame; copy them to keep them."""

    # The board and the actors.
    predicted: State
    # Scores, lives and seats.
    confirmed: State
    # By seat, in maze pixels.
    positions: list[Point]
    # Each is given once, for sounds.
    events: list[Event]


class Follower:
    def __init__(self, stream: Stream, predictor: Predictor) -> None:
        self.stream = stream
        self.predictor = predictor
        self.glides = Glides()
        self._fraction = 1.0
        self._drawn_s = 0.0

    def absorb(self, numbers: list[int]) -> None:
        """Take in a packet from `Stream.receive`."""
        predictor = self.predictor
        tick, expected = numbers[packets.DOWN_TICK], numbers[packets.DOWN_CHECKSUM]
        for at in range(packets.DOWN_HEAD, len(numbers), 2):
            if numbers[at] > packets.MAX_STAMP_AHEAD_TICKS:
                raise BadData("the server stamped a command too far ahead")
            predictor.learn(tick + numbers[at], decode_command(numbers[at + 1]))
        predictor.confirm(tick, None if expected == packets.NO_CHECKSUM else expected)
        # Keeps memory and the next frame's work bounded while nothing is being drawn.
        predictor.step_confirmed(tick - 2 * TICKS_PER_S)

    def steer(self, player_id: int, direction: int, now_s: float) -> None:
        """The change is stamped with the tick being drawn, so the very next frame shows it."""
        self._correct()
        tick = self.predictor.reachable(floor(self.stream.present(now_s)) + 1)
        self.stream.push(Command(STICK, player_id, direction), tick, now_s)
        # A later tick is yet to be guessed, so the guess so far stands.
        if tick <= self.predictor.predicted.tick:
            # Our own turn is no correction, and does not glide.
            self.predictor.stale = True
            self._redo_last_frame()

    def frame(self, now_s: float) -> Frame:
        predictor = self.predictor
        self._correct()
        present = self.stream.present(now_s)
        tick = predictor.reachable(floor(present) + 1)
        predictor.advance(tick, self.stream.unacknowledged)
        self._fraction = min(max(present - (tick - 1), 0.0), 1.0)
        self._drawn_s = now_s
        positions = self.glides.apply(predictor.predicted.maze, self._positions(), now_s)
        return Frame(predictor.predicted, predictor.confirmed, positions, predictor.take_events())

    def _positions(self) -> list[Point]:
        predictor = self.predictor
        return interpolate(predictor.before, positions_of(predictor.predicted), self._fraction)

    def _correct(self) -> None:
        """Guess the last frame again with what has been learnt since, and glide out the change."""
        predictor = self.predictor
        if predictor.stale:
            guessed = self._positions()
            if self._redo_last_frame():
                maze = predictor.predicted.maze
                self.glides.correct(maze, guessed, self._positions(), self._drawn_s)

    def _redo_last_frame(self) -> bool:
        predictor = self.predictor
        tick = predictor.predicted.tick
        if tick <= predictor.confirmed.tick:
            return False
        predictor.advance(tick, self.stream.unacknowledged)
        return True
