"""A stretch of a replay, drawn with no window."""

from typing import Final, NamedTuple

import pygame

from pacnet_client.online.smoothing import positions_of
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import TICK_S, TICKS_PER_S
from pacnet_shared.replay.playhead import Playhead
from pacnet_shared.replay.reader import Replay
from pacnet_shared.replay.verify import clock_text

USUAL_CLIP_TICKS: Final = 10 * TICKS_PER_S
LONGEST_CLIP_TICKS: Final = 120 * TICKS_PER_S

# The arcade's screen at twice its size, and that with room for the players' cards.
_BOARD_SIZE: Final = (448, 576)
_WIDE_SIZE: Final = (672, 576)


class Clip(NamedTuple):
    """`start` and `end` are positions in the replay."""

    replay: Replay
    start: int
    end: int
    colour_blind: bool = False
    reduced_flashing: bool = False

    @property
    def ticks(self) -> int:
        return self.end - self.start

    def checked(self) -> "Clip":
        """An end beyond the replay's is taken to mean the replay's."""
        length = self.replay.contents.ticks
        if self.start >= length:
            raise PacnetError(f"The replay ends at {clock_text(length)}; start the clip sooner.")
        if self.end <= self.start:
            raise PacnetError("The clip must end after it starts.")
        if min(self.end, length) - self.start > LONGEST_CLIP_TICKS:
            raise PacnetError(f"A clip lasts at most {clock_text(LONGEST_CLIP_TICKS)}; shorten it.")
        return self._replace(end=min(self.end, length))


class Camera:
    def __init__(self, clip: Clip) -> None:
        self._clip = clip
        self._playhead = Playhead(clip.replay)
        self._playhead.seek(clip.start)
        self._view = GameView()
        state = self._playhead.state
        self._cards = len(state.players) > 1 or len(state.pacmen) > 1
        wide = self._cards or state.maze.width > state.maze.height
        self._surface = pygame.Surface(_WIDE_SIZE if wide else _BOARD_SIZE)

    def frame_at(self, position: int) -> pygame.Surface:
        """It is drawn over the one before."""
        clip = self._clip
        self._playhead.seek(position)
        state = self._playhead.state
        picture = Picture(
            state,
            state,
            positions_of(state),
            position * TICK_S,
            clip.replay.contents.names_at(position),
            high_score=None,
            colour_blind=clip.colour_blind,
            reduced_flashing=clip.reduced_flashing,
            side_panel=self._cards,
        )
        self._view.draw(self._surface, picture)
        return self._surface
