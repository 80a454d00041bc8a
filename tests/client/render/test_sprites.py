from itertools import combinations

import pygame
import pytest

from pacnet_client.render import palette, sprites
from pacnet_client.render.maze_image import render_maze
from pacnet_shared.geometry import DIRECTIONS, DX, DY
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.rules.levels import FRUIT_NAMES
from pacnet_shared.rules.seats import GHOST_SEATS
from tests.client.pixels import count
from tests.shared.odd_mazes import odd_maze_text


def shape(sprite, colour=None):
    if colour is None:
        return pygame.mask.from_surface(sprite)
    return pygame.mask.from_threshold(sprite, colour, (6, 6, 6, 255))


def difference(one, other):
    return one.count() + other.count() - 2 * one.overlap_area(other, (0, 0))


def lit(sprite):
    """What is not black, on black."""
    ground = pygame.Surface(sprite.get_size())
    ground.blit(sprite, (0, 0))
    mask = pygame.mask.from_threshold(ground, palette.BLACK, (60, 60, 60, 255))
    mask.invert()
    return mask


@pytest.mark.parametrize("heading", DIRECTIONS)
def test_pacman_opens_and_ghosts_look_the_way_they_go(heading):
    dx, dy = DX[heading], DY[heading]
    pacman = sprites.pacman(64, heading, sprites.MOUTH_WIDEST)
    assert pacman.get_at((32 + 20 * dx, 32 + 20 * dy)).a == 0
    assert pacman.get_at((32 - 20 * dx, 32 - 20 * dy)).a > 250
    ghost = sprites.ghost(64, palette.RED, heading)
    whites = pygame.Vector2(shape(ghost, palette.WHITE).centroid())
    assert (shape(ghost, palette.PUPIL).centroid() - whites).dot((dx, dy)) > 2


def test_skirts_ripple():
    frames = [shape(sprites.ghost(64, palette.RED, frame=n)) for n in range(sprites.RIPPLE_FRAMES)]
    assert all(difference(*pair) > 50 for pair in combinations(frames, 2))


def test_the_fruits_differ_in_outline():
    fruits = [shape(sprites.fruit(48, kind)) for kind in range(len(FRUIT_NAMES))]
    assert all(difference(*pair) > 80 for pair in combinations(fruits, 2))


def test_marks_tell_ghosts_apart_with_no_colour_even_when_blue():
    for draw in (
        lambda seat: sprites.ghost(32, palette.GREY, mark=seat),
        lambda seat: sprites.frightened_ghost(32, mark=seat),
    ):
        shapes = [lit(draw(seat)) for seat in GHOST_SEATS]
        assert all(difference(*pair) > 25 for pair in combinations(shapes, 2))


def test_a_frightened_ghost_has_another_face():
    normal, frightened = sprites.ghost(32, palette.FRIGHTENED), sprites.frightened_ghost(32)
    assert difference(*(shape(each, palette.FRIGHTENED) for each in (normal, frightened))) > 80


@pytest.mark.parametrize("size_px", [8, 33, 200])
def test_edges_are_smooth_at_any_size(size_px):
    sprite = sprites.pacman(size_px)
    assert sprite.get_size() == (size_px, size_px)
    assert any(20 < alpha < 235 for alpha in pygame.image.tobytes(sprite, "RGBA")[3::4])


@pytest.mark.parametrize("name", [*shipped_names(), *range(8)])
def test_walls_part_exactly_the_tiles_that_the_rules_do(name):
    maze = shipped_maze(name) if isinstance(name, str) else read_maze(odd_maze_text(name))
    image = render_maze(maze, 3)
    border_px = (image.width - maze.width * 24) // 2
    line = palette.mix(maze.colour, palette.WHITE, 0.12)
    walls = pygame.mask.from_threshold(image, line, (70, 70, 70, 255))
    starts = (maze.pacman_start, *maze.ghost_starts)
    for tile, exits in enumerate(maze.exits):
        col, row = maze.cell_of(tile)
        x, y = maze.centre(tile)
        covered = any(abs(start.x - x) < 20 and abs(start.y - y) < 20 for start in starts)
        if not exits or covered or not (0 <= col < maze.width and 0 <= row < maze.height):
            continue
        x, y = border_px + col * 24 + 12, border_px + row * 24 + 12
        for way in DIRECTIONS:
            ray = [(x + DX[way] * px, y + DY[way] * px) for px in range(12, 32)]
            blocked = any(walls.get_at(at) for at in ray if image.get_rect().collidepoint(at))
            assert blocked == (not exits >> way & 1), (col, row, way)


def test_a_maze_picture_has_its_dots_and_all_five_actors():
    image = render_maze(shipped_maze("classic"), 2)
    assert image.get_size() == (448, 496)
    assert all(count(image, colour) > 200 for colour in (*palette.SEAT_COLOURS[:5], palette.DOT))
