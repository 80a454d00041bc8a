"""Clicks, taps and drags on whatever the last frame offered.

A mouse acts as its button goes down. A finger acts as it lifts, because until then it may be
about to drag a list, or to slide off a button that it touched by mistake.
"""

from dataclasses import dataclass
from math import exp
from typing import Final

import pygame

from pacnet_client.input.events import MOUSE, Pointer, Touch
from pacnet_client.render import palette
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.targets import DragArea, Hotspot

# A tap wobbles by about this much.
_SLOP_POINTS: Final = 10
# A list that is let go while it moves glides on, and loses two thirds of its speed in this time.
_GLIDE_S: Final = 0.3
_SLOWEST_GLIDE_POINTS_PER_S: Final = 40
# A finger's speed is taken over about this long, so one that has come to rest has none.
_SPEED_WINDOW_S: Final = 0.1


@dataclass
class _Contact:
    """A finger that came down on a hotspot or on a list."""

    spot: Hotspot | None
    area: DragArea | None
    # When it was where, down the screen.
    trail: list[tuple[float, int]]
    dragging: bool = False

    def speed_px_per_s(self, now_s: float) -> float:
        recent = [each for each in self.trail if now_s - each[0] <= _SPEED_WINDOW_S]
        if not recent or recent[0][0] == now_s:
            return 0.0
        return (recent[-1][1] - recent[0][1]) / (now_s - recent[0][0])


@dataclass
class _Glide:
    area: DragArea
    px_per_s: float
    slowest_px_per_s: float
    at_s: float


class Pointing:
    def __init__(self) -> None:
        # By finger.
        self._contacts: dict[int, _Contact] = {}
        self._glide: _Glide | None = None

    @property
    def is_gliding(self) -> bool:
        return self._glide is not None

    def handle(self, pointer: Pointer, canvas: Canvas, now_s: float) -> bool:
        """Whether it was used here. Otherwise it is the scene's, which may steer by it."""
        if pointer.finger == MOUSE:
            return _handle_mouse(pointer, canvas)
        if pointer.touch is Touch.DOWN:
            return self._begin(pointer, canvas, now_s)
        contact = self._contacts.get(pointer.finger)
        if contact is None:
            return False
        if pointer.touch is Touch.DRAG:
            _follow(contact, pointer, canvas.display.density, now_s)
        else:
            del self._contacts[pointer.finger]
            if pointer.touch is Touch.UP:
                self._lift(contact, canvas, now_s)
        return True

    def update(self, now_s: float) -> None:
        if glide := self._glide:
            kept = exp((glide.at_s - now_s) / _GLIDE_S)
            glide.area.drag(glide.px_per_s * _GLIDE_S * (1 - kept))
            glide.px_per_s, glide.at_s = glide.px_per_s * kept, now_s
            if abs(glide.px_per_s) < glide.slowest_px_per_s:
                self._glide = None

    def forget(self) -> None:
        """The screen has changed under any finger that is down."""
        self._contacts.clear()
        self._glide = None

    def draw(self, canvas: Canvas) -> None:
        """Outline whatever will act if its finger lifts now."""
        for contact in self._contacts.values():
            if contact.spot is not None:
                line, radius = max(1, canvas.px(1)), canvas.px(5)
                pygame.draw.rect(canvas.surface, palette.WHITE, contact.spot.rect, line, radius)

    def _begin(self, pointer: Pointer, canvas: Canvas, now_s: float) -> bool:
        spot = canvas.targets.hotspot_at(pointer.pos)
        area = canvas.targets.drag_area_at(pointer.pos)
        if spot is None and area is None:
            return False
        if spot is not None and spot.held:
            spot.click()
            return True
        if area is not None and self._glide is not None:
            # This touch only stops the list: nobody can aim at a row that is moving.
            spot = self._glide = None
        self._contacts[pointer.finger] = _Contact(spot, area, [(now_s, pointer.pos[1])])
        return True

    def _lift(self, contact: _Contact, canvas: Canvas, now_s: float) -> None:
        if contact.dragging and contact.area is not None:
            slowest = _SLOWEST_GLIDE_POINTS_PER_S * canvas.display.density
            self._glide = _Glide(contact.area, contact.speed_px_per_s(now_s), slowest, now_s)
        elif contact.spot is not None:
            # The screen may have changed since the finger came down, so it is asked afresh.
            spot = canvas.targets.hotspot_at(contact.spot.rect.center)
            if spot is not None and spot.rect == contact.spot.rect:
                spot.click()


def _handle_mouse(pointer: Pointer, canvas: Canvas) -> bool:
    spot = canvas.targets.hotspot_at(pointer.pos)
    if spot is None:
        return False
    if pointer.touch is Touch.MOVE and spot.hover is not None:
        spot.hover()
    elif pointer.touch is Touch.DOWN:
        spot.click()
    return pointer.touch is Touch.DOWN


def _follow(contact: _Contact, pointer: Pointer, density: float, now_s: float) -> None:
    slop, moved = round(_SLOP_POINTS * density), pointer.pos[1] - contact.trail[-1][1]
    if contact.area is not None and (contact.dragging or abs(moved) > slop):
        contact.dragging, contact.spot = True, None
        contact.area.drag(moved)
        contact.trail.append((now_s, pointer.pos[1]))
    elif contact.spot and not contact.spot.rect.inflate(slop, slop).collidepoint(pointer.pos):
        contact.spot = None
