"""Drawing a state, and asking what ended up where."""

import pygame

from pacnet_client.online.smoothing import positions_of
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.render.walls import border_tiles, size_tiles

SIZE = (680, 576)
# No colour of the game's, so that anything left undrawn shows.
UNDRAWN = (1, 254, 1)


def count(surface, colour, area=None):
    """The pixels of very nearly this colour."""
    if area is not None:
        surface = surface.subsurface(area.clip(surface.get_rect()))
    return pygame.mask.from_threshold(surface, colour, (6, 6, 6, 255)).count()


def pixels(surface, area=None):
    return pygame.image.tobytes(surface.subsurface(area or surface.get_rect()), "RGB")


class Shot:
    """A frame, drawn when the people at the screen have had their seats for `seated_s`."""

    def __init__(self, state, size=SIZE, view=None, seated_s=60, confirmed=None, **options):
        self.state = state
        self.view = view or GameView()
        self.surface = pygame.Surface(size)
        for now_s in (0, seated_s):
            self.surface.fill(UNDRAWN)
            picture = Picture(state, confirmed or state, positions_of(state), now_s, **options)
            self.view.draw(self.surface, picture)
        self.maze = self.view.maze_rect

    def square(self, x, y, tiles=2):
        """The part of the screen round a maze pixel."""
        maze = self.state.maze
        tile_px, border = self.maze.width / size_tiles(maze)[0], border_tiles(maze)
        area = pygame.Rect(0, 0, tiles * tile_px, tiles * tile_px)
        area.center = ((x + 1) / 8 + border) * tile_px, (y / 8 + border) * tile_px
        return area.move(self.maze.topleft)

    def around(self, seat, tiles=2):
        actor = self.state.actor(seat)
        return self.square(actor.x, actor.y, tiles)

    def cell(self, col, row):
        return self.square(col * 8 + 3, row * 8 + 4, 1)

    def count(self, colour, area=None):
        return count(self.surface, colour, area)

    def pixels(self, area=None):
        return pixels(self.surface, area)
