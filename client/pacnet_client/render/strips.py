"""A picture of a whole maze, kept as strips so that it can be made a little at a time.

Just getting the memory for one surface of that size can take half a frame.
"""

from collections.abc import Iterator
from itertools import count
from typing import Final

import pygame

from pacnet_shared.geometry import Cell

_STRIP_PIXELS: Final = 150_000


def strip_rows(cols: int, rows: int, tile_px: int) -> list[range]:
    """The rows of tiles in each strip, from the top."""
    each = max(1, _STRIP_PIXELS // (cols * tile_px**2))
    return [range(top, min(top + each, rows)) for top in range(0, rows, each)]


class Strips:
    def __init__(self, images: list[pygame.Surface], tile_px: int) -> None:
        """From the top. All but the last are of one height."""
        self.images = images
        self.tile_px = tile_px
        self._height_px = images[0].height

    def by_top(self) -> Iterator[tuple[int, pygame.Surface]]:
        return zip(count(0, self._height_px), self.images)

    def draw(self, surface: pygame.Surface) -> None:
        for top, image in self.by_top():
            surface.blit(image, (0, top))

    def tile(self, cell: Cell) -> pygame.Surface:
        """It shares its strip's pixels."""
        side = self.tile_px
        index, top = divmod(cell.row * side, self._height_px)
        return self.images[index].subsurface(cell.col * side, top, side, side)
