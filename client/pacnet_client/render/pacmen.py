"""Each Pac-Man: chomping, big, blue, fallen or dying, as the state has him."""

from itertools import product
from typing import Final

import pygame

from pacnet_client.render import palette, sprites
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.sprites import blit_centred
from pacnet_shared.geometry import DIRECTIONS
from pacnet_shared.rules.state import (
    ABSENT,
    ACTIVE,
    CLEARED,
    DYING,
    FALLEN,
    OUT,
    PLAY,
    READY,
    ROUND_OVER,
    PacMan,
    State,
)
from pacnet_shared.rules.timing import BITE_TICKS, CAUGHT_FREEZE_TICKS, FALLEN_TICKS
from pacnet_shared.steps import Steps

_BIG: Final = 1.5
_TICKS_PER_DEATH_FRAME: Final = 3
_SAFE_BLINK_TICKS: Final = 8
_RESCUE_RING_SPRITES: Final = 1.35
_RESCUE_RING_STEPS: Final = 20


def prepare_pacmen(size_px: int, picture: Picture) -> Steps[None]:
    """What play will ask for, the likeliest first."""
    seats = [pacman.seat for pacman in picture.state.pacmen if pacman.status != ABSENT]
    looks: list[tuple[int, Colour | None]] = [(size_px, None)]
    if picture.mode.has_rivals and len(seats) > 1:
        looks += (size_px, palette.FRIGHTENED), (size_px, palette.WHITE)
        looks.append((round(_BIG * size_px), None))
    mouths = range(sprites.MOUTH_WIDEST + 1)
    for (look_px, body), seat, heading, mouth in product(looks, seats, DIRECTIONS, mouths):
        sprites.pacman(look_px, heading, mouth, seat, picture.colour_blind, body)
        yield
    for seat, frame in product(seats, range(sprites.DEATH_FRAMES)):
        sprites.dying_pacman(size_px, frame, seat)
        yield


def death_frame(picture: Picture) -> int:
    """Of the death that stops the game. Negative until it begins, which no prediction does."""
    if picture.state.phase != DYING or picture.confirmed.phase != DYING:
        return -1
    return (picture.state.phase_ticks - CAUGHT_FREEZE_TICKS) // _TICKS_PER_DEATH_FRAME


def shown_status(picture: Picture, pacman: PacMan) -> int:
    """A fall that is only predicted shows as a stop, so that undoing it looks like no revival."""
    is_sure = picture.confirmed.pacman_in(pacman.seat).status in (FALLEN, OUT)
    return ACTIVE if pacman.status in (FALLEN, OUT) and not is_sure else pacman.status


def draw_pacmen(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state, own_seats = picture.state, picture.steered_seats()
    # Whoever is big goes on top, and then whoever is at this screen.
    for pacman in sorted(state.pacmen, key=lambda each: (each.power_ticks, each.seat in own_seats)):
        status, centre = shown_status(picture, pacman), image.place(picture.positions[pacman.seat])
        if status == FALLEN:
            _draw_fallen(board, image, picture, pacman)
        elif status == OUT or death_frame(picture) >= 0:
            frame = _knock_out_frame(state, pacman) if status == OUT else death_frame(picture)
            if frame < sprites.DEATH_FRAMES:
                blit_centred(
                    board, sprites.dying_pacman(image.sprite_px, frame, pacman.seat), centre
                )
        elif status == ACTIVE and not (state.score_pause_ticks and state.phase == PLAY):
            blit_centred(board, _sprite(picture, pacman, image.sprite_px), centre)


def _knock_out_frame(state: State, pacman: PacMan) -> int:
    """He is gone soon after his catcher moves on. His own clock stops when the round ends."""
    ticks = pacman.status_ticks + (state.phase_ticks if state.phase == ROUND_OVER else 0)
    return max(ticks - BITE_TICKS // 2, 0)


def _sprite(picture: Picture, pacman: PacMan, size_px: int) -> pygame.Surface:
    state, body = picture.state, None
    if pacman.power_ticks:
        size_px = round(_BIG * size_px)
    elif state.is_prey(pacman):
        body = palette.WHITE if picture.is_flashing_white() else palette.FRIGHTENED
    mouth = _mouth(state, pacman)
    sprite = sprites.pacman(size_px, pacman.heading, mouth, pacman.seat, picture.colour_blind, body)
    blinks = picture.reduced_flashing or pacman.safe_ticks // _SAFE_BLINK_TICKS % 2 == 0
    return sprites.faded(sprite) if pacman.safe_ticks and blinks else sprite


def _draw_fallen(board: pygame.Surface, image: MazeImage, picture: Picture, pacman: PacMan) -> None:
    """The ring runs down until he restarts. With no life to spare he lies there, and it is red."""
    centre, colour, steps = image.place(picture.positions[pacman.seat]), palette.RED, 0
    if picture.state.lives > 1:
        colour, steps = palette.WHITE, _RESCUE_RING_STEPS * pacman.status_ticks // FALLEN_TICKS
    degrees = 360 * max(_RESCUE_RING_STEPS - steps, 1) // _RESCUE_RING_STEPS
    ring = sprites.ring(round(_RESCUE_RING_SPRITES * image.sprite_px), colour, 1.1, degrees)
    blit_centred(board, sprites.fallen_pacman(image.sprite_px, pacman.seat), centre)
    blit_centred(board, ring, centre)


def _mouth(state: State, pacman: PacMan) -> int:
    if state.phase in (READY, CLEARED):
        return 0
    walled = not state.maze.exits[pacman.tile] >> pacman.heading & 1
    # At rest it stays open, to show which way he faces.
    if walled and (pacman.x, pacman.y) == state.maze.centre(pacman.tile):
        return sprites.MOUTH_WIDEST - 1
    return sprites.chomp(pacman.odometer)
