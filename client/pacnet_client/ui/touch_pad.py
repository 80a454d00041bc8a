"""Steering with a mouse or a finger: swipe anywhere, or hold an arm of the on-screen d-pad."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import pygame

from pacnet_client.input.actions import DIRECTION_OF, POINTER
from pacnet_client.input.events import Pointer, Press, Release, Touch
from pacnet_client.render import palette, sprites
from pacnet_client.ui.canvas import HIGHLIGHT
from pacnet_shared.geometry import DIRECTIONS, DOWN, DX, DY, LEFT, RELEASED, RIGHT, UP

# For a mouse, in page units.
PAD_SIZE: Final = 60
_SWIPE_UNITS: Final = 8
_ACTIONS: Final = {direction: frozenset({action}) for action, direction in DIRECTION_OF.items()}


@dataclass
class _Stroke:
    """One finger, from when it comes down until it lifts."""

    anchor: tuple[int, int]
    on_pad: bool
    direction: int = RELEASED


class TouchPad:
    """Turns the pointer into the presses and releases that a key would give."""

    def __init__(self) -> None:
        self.rect = pygame.Rect()
        self._direction = RELEASED
        # By finger. As with keys, the last to have chosen a direction wins, and comes last.
        self._strokes: dict[int, _Stroke] = {}

    def handle(self, pointer: Pointer, scale: float) -> Iterator[Press | Release]:
        if pointer.touch is Touch.DOWN:
            on_pad = self.rect.collidepoint(pointer.pos)
            self._strokes[pointer.finger] = _Stroke(
                self.rect.center if on_pad else pointer.pos, on_pad
            )
        if pointer.touch not in (Touch.DOWN, Touch.DRAG):
            self._strokes.pop(pointer.finger, None)
        elif pointer.finger in self._strokes:
            self._follow(pointer, _SWIPE_UNITS * scale)
        held = [each.direction for each in self._strokes.values() if each.direction != RELEASED]
        before, self._direction = self._direction, held[-1] if held else RELEASED
        if self._direction not in (before, RELEASED):
            yield Press(_ACTIONS[self._direction], POINTER)
        if before not in (self._direction, RELEASED):
            yield Release(_ACTIONS[before], POINTER)

    def release(self) -> None:
        """Another scene has come on top, and will hear of these fingers lifting."""
        self._strokes.clear()
        self._direction = RELEASED

    def draw(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        """`rect` is a square. An empty one puts the d-pad away, and leaves swiping."""
        self.rect = rect
        if rect:
            surface.blit(_picture(rect.width // 3, self._direction), rect)

    def _follow(self, pointer: Pointer, least_px: float) -> None:
        stroke = self._strokes[pointer.finger]
        dx, dy = pointer.pos[0] - stroke.anchor[0], pointer.pos[1] - stroke.anchor[1]
        if max(abs(dx), abs(dy)) < least_px:
            return
        across, along = RIGHT if dx > 0 else LEFT, DOWN if dy > 0 else UP
        direction = across if abs(dx) > abs(dy) else along
        if direction != stroke.direction:
            stroke.direction = direction
            self._strokes[pointer.finger] = self._strokes.pop(pointer.finger)
        # One stroke may turn many corners, so each leg starts where the last ended.
        if not stroke.on_pad:
            stroke.anchor = pointer.pos


@lru_cache(maxsize=len(DIRECTIONS) + 1)
def _picture(arm_px: int, held: int) -> pygame.Surface:
    image = pygame.Surface((3 * arm_px, 3 * arm_px))
    for bar in ((0, arm_px, 3 * arm_px, arm_px), (arm_px, 0, arm_px, 3 * arm_px)):
        pygame.draw.rect(image, HIGHLIGHT, bar, border_radius=arm_px // 4)
    for way in DIRECTIONS:
        arm = pygame.Rect((1 + DX[way]) * arm_px, (1 + DY[way]) * arm_px, arm_px, arm_px)
        if way == held:
            pygame.draw.rect(image, palette.BLUE, arm, border_radius=arm_px // 4)
        colour = palette.YELLOW if way == held else palette.WHITE
        sprites.blit_centred(image, sprites.arrow(arm_px * 3 // 5, colour, way), arm.center)
    return image
