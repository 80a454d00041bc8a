"""A replay's length as a bar: a ghost for each catch, and a notch for each cleared maze."""

from collections.abc import Sequence
from typing import Final

import pygame

from pacnet_client.render import palette, sprites
from pacnet_client.ui.canvas import Box, Canvas
from pacnet_shared.replay.reader import Mark
from pacnet_shared.rules.events import CAUGHT

_ICON: Final = 8


class Timeline:
    def __init__(self, length: int, marks: Sequence[Mark]) -> None:
        self._length = max(length, 1)
        # Catches come last, so that they win a shared column.
        self._marks = sorted(marks, key=lambda mark: mark.kind == CAUGHT)
        self.track = pygame.Rect(0, 0, 1, 1)
        self._reach = pygame.Rect()
        # One mark for each column of pixels, as a long game has thousands.
        self._columns: dict[int, Mark] = {}

    def covers(self, pos: tuple[int, int]) -> bool:
        return self._reach.collidepoint(pos)

    def position_at(self, x_px: int) -> int:
        return round((x_px - self.track.left) / self.track.width * self._length)

    def draw(self, canvas: Canvas, box: Box, position: int) -> None:
        left, top, width, height = box
        middle = top + height / 2
        self._reach = canvas.rect((left - 4, top, width + 8, height))
        track = canvas.rect((left, middle - 1.5, max(width, 4), 3))
        if track != self.track:
            self.track = track
            self._columns = {self._x_px(mark.position): mark for mark in self._marks}
        played = width * position / self._length
        canvas.fill((left, middle - 1.5, width, 3), palette.DARK_GREY, 1.5)
        canvas.fill((left, middle - 1.5, played, 3), palette.BLUE, 1.5)
        roomy = len(self._columns) * _ICON * 2 <= width
        # A crowd of them stands above the bar, or it would hide how far play has got.
        notch = canvas.rect((0, middle - 4, 1, 8) if roomy else (0, middle - 6, 0.5, 3.5))
        notch.width = max(notch.width, 1)
        for x_px, mark in self._columns.items():
            if mark.kind == CAUGHT and roomy:
                icon = sprites.seat_icon(mark.seat, canvas.px(_ICON))
                sprites.blit_centred(canvas.surface, icon, (x_px, track.centery))
            else:
                notch.centerx = x_px
                colour = palette.SEAT_COLOURS[mark.seat] if mark.kind == CAUGHT else palette.WHITE
                canvas.surface.fill(colour, notch)
        canvas.fill((left + played - 1.5, middle - 6, 3, 12), palette.YELLOW, 1.5)

    def _x_px(self, position: int) -> int:
        return self.track.left + self.track.width * position // self._length
