"""Pictures that are drawn twice: with pygame, and on the page with its stand-in.

Between them they use every kind of drawing that the client does.
"""

import sys
from functools import partial

import pygame

from pacnet_client.online.smoothing import positions_of
from pacnet_client.render import font, palette, sprites
from pacnet_client.render.game_view import GameView
from pacnet_client.render.picture import Picture
from pacnet_client.ui.canvas import Canvas
from pacnet_shared.mazes.shipped import shipped_maze
from pacnet_shared.rules.fright import begin_fright
from pacnet_shared.rules.levels import FRUIT_NAMES
from pacnet_shared.rules.modes import MODES
from pacnet_shared.rules.seats import BLINKY, PACMAN
from pacnet_shared.rules.state import INTERMISSION
from tests.games import playing, run

SIZE = (800, 648)


class BarFont:
    """The two have different fonts, so a bar stands for the text, and the layout is compared."""

    def __init__(self, file, size):
        self._height = size * 11 // 16

    def get_height(self):
        return self._height

    def get_ascent(self):
        return self._height * 4 // 5

    def size(self, text):
        return len(text) * self._height // 2, self._height

    def render(self, text, antialias, colour):
        image = pygame.Surface(self.size(text), pygame.SRCALPHA)
        image.fill((*colour, 0))
        image.fill(colour, (0, self._height // 4, image.width, self._height // 2))
        return image


def _show(surface, state, **options):
    GameView().draw(surface, Picture(state, state, positions_of(state), 0.3, **options))


def _game(mode, own, surface):
    state = playing((PACMAN, BLINKY), mode=mode)
    run(state, 50)
    _show(surface, state, own_players=(own,), names={1: "Ann", 2: "Bob"}, pings_ms={2: 90})


def _plans(surface):
    state = playing()
    run(state, 200)
    _show(surface, state, overlay=True, colour_blind=True)


def _fright_in_another_maze(surface):
    state = playing(maze=shipped_maze("harbour"))
    begin_fright(state)
    _show(surface, state)


def _intermission(level, surface):
    state = playing(start_level=level)
    state.enter(INTERMISSION)
    state.phase_ticks = 150
    _show(surface, state)


def _sprites(surface):
    for row, size in enumerate((14, 40, 130)):
        images = [sprites.seat_icon(seat, size, colour_blind=True) for seat in range(5)]
        images += [sprites.fruit(size, kind) for kind in range(len(FRUIT_NAMES))]
        images += [sprites.dying_pacman(size, 4), sprites.ring(size, palette.PINK)]
        for index, image in enumerate(images):
            across = 6 if size > 100 else 15
            surface.blit(image, (index % across * size, 50 * row + index // across * size))
    for row, scale in enumerate((1, 1.5, 2, 3.4)):
        font.draw_text(surface, "READY? 1980 Pac-Man!", (8, 510 + 30 * row), scale)


def _widgets(surface):
    canvas = Canvas(surface)
    canvas.panel((6, 6, 370, 260))
    canvas.paragraph("A sentence that is long enough to be wrapped. " * 3, 20, 20, 200)
    canvas.dim()
    canvas.fill((40, 90, 120, 30), palette.BLUE, 6)
    canvas.outline((180, 90, 120, 30), palette.YELLOW)
    canvas.label("A label that is cut short", 44, 100, width=80)


def _edges(surface):
    """Clipping, parts of parts, see-through colours, and what overhangs."""
    surface.fill(palette.BLUE, (-20, -20, 300, 500))
    ghost = sprites.seat_icon(BLINKY, 80)
    part = surface.subsurface(100, 100, 400, 300).subsurface(40, 30, 300, 200)
    part.fill(palette.DARK_GREY)
    for corner in ((-40, -30), (260, 150), (110.7, 60.2), (900, 0)):
        part.blit(ghost, corner)
    part.blit(ghost, (10, 100), (-10, 20, 60, 200))
    part.blit(ghost.subsurface(20, 10, 40, 40), (200, 10))
    pygame.draw.circle(part, palette.GREEN, (0, 200), 45, 12)
    pygame.draw.aacircle(part, palette.PINK, (290, 0), 40, 6)
    surface.blit(part.copy(), (480, 420))

    surface.set_clip((520, 40, 200, 120))
    surface.fill(palette.ORANGE)
    surface.blit(ghost, (490, 10))
    pygame.draw.rect(surface, palette.WHITE, (640, 90, 150, 150), 5, 30)
    pygame.draw.aaline(surface, palette.BLUE, (400, 200), (800, 20), 3)
    surface.set_clip(None)

    glass = pygame.Surface((240, 160), pygame.SRCALPHA)
    glass.fill((*palette.YELLOW, 200))
    glass.fill((*palette.RED, 60), (10, 10, 80, 60))
    pygame.draw.rect(glass, (*palette.GREEN, 90), (60, 50, 150, 90), border_radius=20)
    surface.blit(glass, (160, 420))
    glass.set_alpha(100)
    surface.blit(glass, (10, 330))


PICTURES = {
    **{f"{mode} as Pac-Man": partial(_game, mode, 1) for mode in MODES},
    "versus as a ghost": partial(_game, "versus", 2),
    "ghosts' plans": _plans,
    "fright in another maze": _fright_in_another_maze,
    **{f"intermission after {level}": partial(_intermission, level) for level in (2, 5, 9)},
    "sprites": _sprites,
    "widgets": _widgets,
    "edges": _edges,
}


def draw(name, surface):
    surface.fill(palette.BLACK)
    real, pygame.font.Font = pygame.font.Font, BarFont
    _forget_drawings()
    try:
        PICTURES[name](surface)
    finally:
        pygame.font.Font = real
        _forget_drawings()


def _forget_drawings():
    """What was cached in one font must not be shown for the other."""
    for name, module in list(sys.modules.items()):
        if name.startswith("pacnet_client.render."):
            for each in vars(module).values():
                if hasattr(each, "cache_clear"):
                    each.cache_clear()
