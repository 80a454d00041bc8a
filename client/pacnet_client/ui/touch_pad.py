"""Steering with a mouse or a finger: swipe anywhere, or hold an arm of the on-screen d-pad."""

from collections.abc import Iterator
from typing import Final

import pygame

from pacnet_client.input.actions import DIRECTION_OF, POINTER
from pacnet_client.input.events import Pointer, Press, Release, Touch
from pacnet_client.render import palette, sprites
from pacnet_client.ui.canvas import HIGHLIGHT, Canvas
from pacnet_shared.geometry import DIRECTIONS, DOWN, DX, DY, LEFT, RELEASED, RIGHT, UP

PAD_SIZE: Final = 60
_SWIPE_UNITS: Final = 8
_ACTIONS: Final = {direction: frozenset({action}) for action, direction in DIRECTION_OF.items()}


class TouchPad:
    """Turns the pointer into the presses and releases that a key would give."""

    def __init__(self) -> None:
        self.rect = pygame.Rect()
        self._direction = RELEASED
        self._anchor: tuple[int, int] | None = None
        self._on_pad = False

    def handle(self, pointer: Pointer, scale: float) -> Iterator[Press | Release]:
        direction = self._direction
        if pointer.touch is Touch.DOWN:
            self._on_pad = self.rect.collidepoint(pointer.pos)
            self._anchor = self.rect.center if self._on_pad else pointer.pos
        if pointer.touch in (Touch.UP, Touch.MOVE):
            self._anchor, direction = None, RELEASED
        elif self._anchor is not None:
            dx, dy = pointer.pos[0] - self._anchor[0], pointer.pos[1] - self._anchor[1]
            if max(abs(dx), abs(dy)) >= _SWIPE_UNITS * scale:
                across, along = RIGHT if dx > 0 else LEFT, DOWN if dy > 0 else UP
                direction = across if abs(dx) > abs(dy) else along
                # One stroke may turn many corners, so each leg starts where the last ended.
                if not self._on_pad:
                    self._anchor = pointer.pos
        before, self._direction = self._direction, direction
        if direction not in (before, RELEASED):
            yield Press(_ACTIONS[direction], POINTER)
        if before not in (direction, RELEASED):
            yield Release(_ACTIONS[before], POINTER)

    def draw(self, canvas: Canvas, x: float, y: float, hollow: bool = False) -> None:
        """Centred on the point. `hollow` lets the maze show through."""
        arm = PAD_SIZE / 3
        self.rect = canvas.rect((x - PAD_SIZE / 2, y - PAD_SIZE / 2, PAD_SIZE, PAD_SIZE))
        for direction in DIRECTIONS:
            arm_x, arm_y = x + DX[direction] * arm, y + DY[direction] * arm
            held = direction == self._direction
            box = (arm_x - arm / 2, arm_y - arm / 2, arm, arm)
            if hollow:
                canvas.outline(box, palette.GREY, 5)
            else:
                canvas.fill(box, palette.BLUE if held else HIGHLIGHT, 5)
            colour = palette.YELLOW if held else palette.WHITE
            canvas.sprite(sprites.arrow(canvas.px(12), colour, direction), arm_x, arm_y)
