"""Where a game's parts go, for every shipped maze and number of seats."""

from itertools import combinations

import pygame
import pytest

from pacnet_client.render.display import Display
from pacnet_client.render.layout import lay_out
from pacnet_client.render.walls import size_tiles
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names

MAZES = [size_tiles(shipped_maze(name)) for name in shipped_names()]
PHONES = [(390, 844), (390, 664), (360, 600), (320, 548), (820, 1180)]
WINDOWS = [(1366, 768), (1152, 864), (768, 576), (390, 844), (844, 390), (2560, 1440)]


def layouts(size, density, touch):
    pixels = size[0] * density, size[1] * density
    for tiles in (*MAZES, (66, 66), (64, 19), (19, 64)):
        for cards in (5, 8, 12):
            yield lay_out(pixels, *tiles, cards, Display(density, touch))


def assert_apart(layout, window):
    parts = [layout.top, layout.maze, layout.bottom, layout.free, *layout.cards, *layout.buttons]
    parts += [layout.pad] if layout.pad else []
    assert all(part and window.contains(part) for part in parts), layout
    assert not any(one.colliderect(other) for one, other in combinations(parts, 2)), layout


@pytest.mark.parametrize("density", [1, 2, 3])
@pytest.mark.parametrize("size", PHONES + [size[::-1] for size in PHONES], ids=str)
def test_a_phone_has_room_for_everything_and_for_thumbs(size, density):
    for layout in layouts(size, density, touch=True):
        assert_apart(layout, pygame.Rect(0, 0, size[0] * density, size[1] * density))
        assert len(layout.buttons) == 4
        assert min(min(button.size) for button in layout.buttons) >= 44 * density
        assert layout.pad.width == layout.pad.height >= 3 * 44 * density
        assert layout.free.height >= 2 * layout.least_label_px


@pytest.mark.parametrize("size", WINDOWS, ids=str)
def test_a_window_has_room_for_everything_and_for_chat(size):
    for layout in layouts(size, 1, touch=False):
        assert_apart(layout, pygame.Rect((0, 0), size))
        assert layout.free.height >= 5 * layout.least_label_px
        assert min(card.height for card in layout.cards) >= layout.least_label_px


@pytest.mark.parametrize("density", [1, 2, 3])
@pytest.mark.parametrize("tiles", MAZES, ids=shipped_names())
def test_on_an_upright_phone_the_maze_fills_the_width(tiles, density):
    for cards in (5, 12):
        layout = lay_out((390 * density, 844 * density), *tiles, cards, Display(density, True))
        assert layout.tile_px == 390 * density // tiles[0]


def test_the_arcades_maze_still_fills_the_width_between_a_browsers_bars():
    assert lay_out((1170, 1992), 28, 31, 5, Display(3, True)).tile_px == 1170 // 28


def test_on_a_sideways_phone_the_arcades_maze_fills_the_height():
    assert lay_out((1688, 780), 28, 31, 5, Display(2, True)).tile_px == 780 // 31
