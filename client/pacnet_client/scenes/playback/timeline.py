"""A replay's length as a bar, marked with its catches, knock-outs, bites and cleared mazes."""

from collections.abc import Sequence
from typing import Final

import pygame

from pacnet_client.render import palette, sprites
from pacnet_client.render.palette import Colour
from pacnet_client.ui.canvas import Box, Canvas
from pacnet_shared.replay.reader import Mark
from pacnet_shared.rules.events import ATE_GHOST, CAUGHT, FELL

_ICON: Final = 8
_CLIP_COLOUR: Final = palette.dim(palette.GREEN, 0.55)
# Where marks overlap, the highest is on top. So a knock-out shows who fell, and not who did it.
_RANKS: Final = {ATE_GHOST: 0, CAUGHT: 2, FELL: 3}


class Timeline:
    def __init__(self, length: int, marks: Sequence[Mark]) -> None:
        """`marks` may go on growing."""
        self._length = max(length, 1)
        self._marks = marks
        self._marks_placed = 0
        self.track = pygame.Rect(0, 0, 1, 1)
        self._reach = pygame.Rect()
        # One mark for each column of pixels, as a long game has thousands.
        self._columns: dict[int, Mark] = {}

    def covers(self, pos: tuple[int, int]) -> bool:
        return self._reach.collidepoint(pos)

    def position_at(self, x_px: int) -> int:
        return round((x_px - self.track.left) / self.track.width * self._length)

    def draw(self, canvas: Canvas, box: Box, position: int, clip: range | None) -> None:
        left, top, width, height = box
        middle = top + height / 2
        self._reach = canvas.rect((left - 4, top, width + 8, height))
        track = canvas.rect((left, middle - 1.5, max(width, 4), 3))
        if (track, len(self._marks)) != (self.track, self._marks_placed):
            self.track, self._marks_placed = track, len(self._marks)
            ranked = sorted(self._marks, key=lambda mark: _RANKS.get(mark.kind, 1))
            self._columns = {self._x_px(mark.position): mark for mark in ranked}
        if clip is not None:
            start, end = (width * each / self._length for each in (clip.start, clip.stop))
            canvas.fill((left + start - 1, middle - 6, end - start + 2, 12), _CLIP_COLOUR, 2)
        played = width * position / self._length
        canvas.fill((left, middle - 1.5, width, 3), palette.DARK_GREY, 1.5)
        canvas.fill((left, middle - 1.5, played, 3), palette.BLUE, 1.5)
        roomy = len(self._columns) * _ICON <= width
        # A crowd of them stands above the bar, or it would hide how far play has got.
        notch = canvas.rect((0, middle - 4, 1, 8) if roomy else (0, middle - 6, 0.5, 3.5))
        notch.width = max(notch.width, 1)
        for x_px, mark in self._columns.items():
            if roomy and (icon := _icon(mark, canvas.px(_ICON))):
                sprites.blit_centred(canvas.surface, icon, (x_px, track.centery))
            else:
                notch.centerx = x_px
                canvas.surface.fill(_colour(mark), notch)
        canvas.fill((left + played - 1.5, middle - 6, 3, 12), palette.YELLOW, 1.5)

    def _x_px(self, position: int) -> int:
        return self.track.left + self.track.width * position // self._length


def _icon(mark: Mark, size_px: int) -> pygame.Surface | None:
    if mark.kind == ATE_GHOST:
        return sprites.frightened_ghost(size_px)
    return sprites.seat_icon(mark.seat, size_px) if mark.kind in (CAUGHT, FELL) else None


def _colour(mark: Mark) -> Colour:
    if mark.kind == ATE_GHOST:
        return palette.FRIGHTENED
    return palette.SEAT_COLOURS[mark.seat] if mark.kind in (CAUGHT, FELL) else palette.WHITE
