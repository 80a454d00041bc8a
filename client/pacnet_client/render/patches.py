"""Parts of a game's screen that seldom change: scores, cards, chat and buttons.

Placing their words anew in every frame would cost more than drawing the game, and in a browser
more than a frame can afford. So each keeps its picture until what it shows has changed.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, TypeVarTuple, cast

import pygame

from pacnet_client.render import labels, palette
from pacnet_client.render.rehearsal import note_new_thing

Result = TypeVar("Result")
Values = TypeVarTuple("Values")


class _Patch(NamedTuple):
    key: object
    image: pygame.Surface
    result: object


class Patches:
    """For one layout, in which no two patches start at the same place."""

    def __init__(self) -> None:
        self._by_place: dict[tuple[int, int], _Patch] = {}

    def show(
        self,
        surface: pygame.Surface,
        rect: pygame.Rect,
        paint: Callable[[pygame.Surface, *Values], Result],
        *values: *Values,
    ) -> Result:
        """Put at `rect` what `paint` draws on a black surface of that size, and return its result.

        What it draws must follow from `values` alone, and those must not be changed afterwards.
        """
        place, key = rect.topleft, (paint, values, labels.fonts_revision())
        patch = self._by_place.get(place)
        if patch is None or patch.key != key:
            note_new_thing()
            # It is taken out meanwhile, as a rehearsal may leave it half painted.
            image = pygame.Surface(rect.size) if patch is None else self._by_place.pop(place).image
            image.fill(palette.BLACK)
            patch = self._by_place[place] = _Patch(key, image, paint(image, *values))
        surface.blit(patch.image, place)
        return cast(Result, patch.result)
