"""Why each ghost goes where it goes: its mode, its target and its path."""

from functools import cache
from itertools import pairwise
from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import font, palette, sprites
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_shared.geometry import TILE_PX, centre_of, opposite
from pacnet_shared.rules.ghosts import look_ahead
from pacnet_shared.rules.seats import BLINKY, CLYDE, INKY
from pacnet_shared.rules.state import ENTERING, EYES, ROAMING, WAITING, Ghost, State
from pacnet_shared.rules.targeting import (
    ahead_of_pacman,
    decide,
    is_scattering,
    quarry_of,
    target_of,
)

_PATH_TILES: Final = 20


def mode_of(state: State, ghost: Ghost) -> str:
    if ghost.place in (EYES, ENTERING):
        return "EATEN"
    if ghost.blue:
        return "FRIGHT"
    if ghost.place != ROAMING:
        return "WAIT" if ghost.place == WAITING else "LEAVE"
    if ghost.driver:
        return "PERSON"
    if ghost.seat == BLINKY and state.elroy:
        return f"ELROY {state.elroy}"
    if is_scattering(state, ghost):
        return "SCATTER"
    shy = ghost.seat == CLYDE and target_of(state, ghost) == state.maze.scatter_targets[CLYDE - 1]
    return "SHY" if shy else "CHASE"


def planned_path(state: State, seat: int) -> list[int]:
    """The tiles that the ghost would take if nobody else moved, by the rules' own decisions."""
    state = state.copy()
    maze, ghost = state.maze, state.ghosts[seat - 1]
    if ghost.deciding:
        decide(state, ghost)
    back = opposite(ghost.heading)
    if ghost.must_reverse and maze.exits[ghost.decision_tile] >> back & 1:
        ghost.plan = back
    path = [ghost.decision_tile]
    while len(path) < _PATH_TILES and maze.cell_of(path[-1]) != _goal(state, ghost):
        ghost.heading = ghost.plan
        look_ahead(ghost, maze.neighbour(path[-1], ghost.heading))
        decide(state, ghost)
        path.append(ghost.decision_tile)
    return path


def draw_plans(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    """The part that goes under the actors."""
    state = picture.state
    for ghost in _predictable(state):
        colour = palette.SEAT_COLOURS[ghost.seat]
        _draw_path(board, image, picture, ghost.seat, colour)
        if ghost.place == ROAMING and not is_scattering(state, ghost):
            if ghost.seat == INKY:
                _draw_inkys_vector(board, image, state, colour)
            elif ghost.seat == CLYDE:
                radius = state.maze.clyde_radius_tiles * image.tile_px
                centre = image.place(centre_of(*ahead_of_pacman(quarry_of(state, ghost), 0)))
                pygame.draw.aacircle(board, colour, centre, radius, _thin(image))


def draw_targets(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    """The part that goes over them. A target beyond the maze is shown at its edge."""
    state, bounds = picture.state, board.get_rect()
    for ghost in _predictable(state):
        # Each has its own size, as several may share a tile.
        size_px = round(image.tile_px * (0.7 + 0.3 * ghost.seat))
        target = sprites.target(size_px, palette.SEAT_COLOURS[ghost.seat])
        centre = image.place(centre_of(*_goal(state, ghost)))
        board.blit(target, target.get_rect(center=centre).clamp(bounds))
    scale = max(image.least_text_scale, round(image.sprite_px / 28))
    tagged: list[pygame.Rect] = []
    for ghost in state.ghosts:
        mode = mode_of(state, ghost)
        x, y = image.place(picture.positions[ghost.seat])
        box = font.aligned(
            font.text_size(mode, scale), (x, y + image.sprite_px / 2 + scale), "centre"
        )
        box.clamp_ip(bounds)
        if any(box.colliderect(other) for other in tagged):
            continue
        tagged.append(box)
        board.fill(palette.BLACK, box.inflate(2 * scale, 2 * scale))
        font.draw_text(board, mode, box.topleft, scale, palette.SEAT_COLOURS[ghost.seat])


def _predictable(state: State) -> list[Ghost]:
    """People and frightened ghosts follow no target."""
    return [
        ghost
        for ghost in state.ghosts
        if ghost.place == EYES or (ghost.place == ROAMING and not ghost.blue and not ghost.driver)
    ]


def _goal(state: State, ghost: Ghost) -> tuple[int, int]:
    if ghost.place == EYES:
        x, y = state.maze.gates[ghost.seat - 1]
        return x // TILE_PX, y // TILE_PX
    return target_of(state, ghost)


def _draw_path(
    board: pygame.Surface, image: MazeImage, picture: Picture, seat: int, colour: Colour
) -> None:
    maze, width = image.maze, max(1, image.tile_px // 7)
    # Each ghost has its own lane, so that shared corridors show them all.
    lane = (seat - 2.5) * (width + 1) - width / 2
    corners = [picture.positions[seat], *map(maze.centre, planned_path(picture.state, seat))]
    stretches = pairwise(map(image.place, corners))
    for ((x0, y0), (x1, y1)), shade in zip(stretches, _fading(colour), strict=False):
        across, down = abs(x1 - x0), abs(y1 - y0)
        wraps = across + down > 2 * image.tile_px
        if not wraps:
            stretch = min(x0, x1) + lane, min(y0, y1) + lane, across + width, down + width
            pygame.draw.rect(board, shade, stretch)


@cache
def _fading(colour: Colour) -> list[Colour]:
    return [palette.dim(colour, 1 - 0.6 * index / _PATH_TILES) for index in range(_PATH_TILES)]


def _draw_inkys_vector(
    board: pygame.Surface, image: MazeImage, state: State, colour: Colour
) -> None:
    """From Blinky, through the tile ahead of Pac-Man, and as far again."""
    blinky = image.place(state.maze.centre(state.ghosts[BLINKY - 1].decision_tile))
    quarry = quarry_of(state, state.ghosts[INKY - 1])
    pivot = image.place(centre_of(*ahead_of_pacman(quarry, state.maze.inky_ahead_tiles)))
    target = image.place(centre_of(*target_of(state, state.ghosts[INKY - 1])))
    _line(board, image, palette.mix(palette.RED, colour, 0.35), blinky, pivot)
    _line(board, image, colour, pivot, target)
    sprites.blit_centred(board, sprites.disc(image.tile_px // 2, colour), pivot)


def _line(
    board: pygame.Surface, image: MazeImage, colour: Colour, start: Point, end: Point
) -> None:
    pygame.draw.aaline(board, colour, start, end, _thin(image))


def _thin(image: MazeImage) -> int:
    return max(1, round(image.tile_px / 14))
