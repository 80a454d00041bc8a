"""Pac-Man, the ghosts, energizers, fruit and points, as the state has them."""

from functools import lru_cache
from itertools import product
from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import font, palette, sprites
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.sprites import blit_centred
from pacnet_shared.geometry import DIRECTIONS
from pacnet_shared.rules.fright import FLASH_BELOW_PASSES
from pacnet_shared.rules.levels import FRUIT_NAMES, FRUIT_POINTS
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.scoring import ghost_points
from pacnet_shared.rules.seats import GHOST_SEATS, PACMAN
from pacnet_shared.rules.state import (
    CLEARED,
    DYING,
    ENTERING,
    EYES,
    IN_HOUSE,
    LOBBY,
    OVER,
    PLAY,
    READY,
    Ghost,
    State,
)
from pacnet_shared.rules.timing import (
    CAUGHT_FREEZE_TICKS,
    CLEARED_STILL_TICKS,
    FRUIT_SCORE_TICKS,
    GHOST_SCORE_TICKS,
)

_BLINK_TICKS: Final = 10
_TICKS_PER_DEATH_FRAME: Final = 3
_FADED_ALPHA: Final = 110


def prepare_sprites(size_px: int, colour_blind: bool) -> None:
    """Draw now all that play will ask for, so that no frame has to."""
    for heading, mouth in product(DIRECTIONS, range(sprites.MOUTH_WIDEST + 1)):
        sprites.pacman(size_px, heading, mouth)
    for seat, frame in product(GHOST_SEATS, range(sprites.RIPPLE_FRAMES)):
        mark = seat if colour_blind else 0
        for colour, heading in product((palette.SEAT_COLOURS[seat], palette.HARMLESS), DIRECTIONS):
            sprites.ghost(size_px, colour, heading, frame, mark)
        for white in (False, True):
            sprites.frightened_ghost(size_px, white, frame, mark)
    for kind in range(len(FRUIT_NAMES)):
        sprites.fruit(size_px, kind)


def is_on_show(picture: Picture, seat: int) -> bool:
    """Whether the actor is drawn as its usual self."""
    state = picture.state
    if state.phase == PLAY:
        return not (state.score_pause_ticks and seat in (PACMAN, state.hit_seat))
    if state.phase == DYING:
        return _death_frame(picture) < 0
    if state.phase == CLEARED:
        return seat == PACMAN or state.phase_ticks < CLEARED_STILL_TICKS
    # After a game, they are wherever it left them.
    return state.phase != OVER and not (state.phase == LOBBY and state.games)


def ghost_colour(state: State, ghost: Ghost) -> Colour:
    """In Versus a recruit wears the colour of the ghost that it catches for."""
    if mode_of(state.settings).is_harmless(state, ghost):
        return palette.HARMLESS
    leader = None if ghost.driver else state.player(ghost.ally)
    seat = leader.seat if leader is not None and leader.seat in GHOST_SEATS else ghost.seat
    return palette.SEAT_COLOURS[seat]


def energizers_are_dim(picture: Picture) -> bool:
    blinking = picture.state.phase == PLAY and not picture.reduced_flashing
    return blinking and picture.state.play_tick // _BLINK_TICKS % 2 == 1


def draw_energizers(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state = picture.state
    energizer = image.energizer_off if energizers_are_dim(picture) else image.energizer
    for tile in image.energizer_tiles:
        if state.food[tile]:
            blit_centred(board, energizer, image.place(state.maze.centre(tile)))


def draw_fruit(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state = picture.state
    if state.fruit_ticks and state.phase in (PLAY, DYING) and _death_frame(picture) < 0:
        fruit = sprites.fruit(image.sprite_px, state.difficulty.fruit)
        blit_centred(board, fruit, image.place(state.maze.fruit))


def draw_pacman(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state, centre = picture.state, image.place(picture.positions[PACMAN])
    if is_on_show(picture, PACMAN):
        sprite = sprites.pacman(image.sprite_px, state.pacman.heading, _mouth(state))
        blit_centred(board, sprite, centre)
    elif 0 <= (frame := _death_frame(picture)) < sprites.DEATH_FRAMES:
        blit_centred(board, sprites.dying_pacman(image.sprite_px, frame), centre)


def draw_ghosts(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state = picture.state
    # Blinky goes on top.
    for ghost in reversed(state.ghosts):
        if is_on_show(picture, ghost.seat):
            sprite = _ghost_sprite(picture, ghost, image.sprite_px)
            if state.maze.house is None and ghost.place in IN_HOUSE:
                sprite = _faded(sprite)
            blit_centred(board, sprite, image.place(picture.positions[ghost.seat]))


def draw_fruit_points(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state = picture.state
    if state.fruit_score_ticks and state.phase == PLAY:
        age_ticks = FRUIT_SCORE_TICKS - state.fruit_score_ticks
        points = FRUIT_POINTS[state.difficulty.fruit]
        _draw_points(board, image, state.maze.fruit, points, palette.PINK, age_ticks)


def draw_ghost_points(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state = picture.state
    if state.score_pause_ticks and state.phase == PLAY:
        age_ticks = GHOST_SCORE_TICKS - state.score_pause_ticks
        points = ghost_points(state.ghosts_eaten)
        _draw_points(
            board, image, picture.positions[state.hit_seat], points, palette.CYAN, age_ticks
        )


def _draw_points(
    board: pygame.Surface, image: MazeImage, at: Point, points: int, colour: Colour, age_ticks: int
) -> None:
    x, y = image.place(at)
    scale = max(image.least_text_scale, round(image.sprite_px / 22))
    # It springs up into place.
    y += image.tile_px * 0.5 * 0.8**age_ticks - font.CAP_HEIGHT * scale / 2
    box = font.aligned(font.text_size(str(points), scale), (x, y), "centre").clamp(board.get_rect())
    pygame.draw.rect(board, palette.BLACK, box.inflate(2 * scale, 4 * scale), 0, round(2 * scale))
    font.draw_text(board, str(points), box.topleft, scale, colour)


def _mouth(state: State) -> int:
    if state.phase in (READY, CLEARED):
        return 0
    pacman, maze = state.pacman, state.maze
    walled = not maze.exits[pacman.tile] >> pacman.heading & 1
    # At rest it stays open, to show which way he faces.
    if walled and (pacman.x, pacman.y) == maze.centre(pacman.tile):
        return sprites.MOUTH_WIDEST - 1
    return sprites.chomp(pacman.odometer)


def _ghost_sprite(picture: Picture, ghost: Ghost, size_px: int) -> pygame.Surface:
    state = picture.state
    if ghost.place in (EYES, ENTERING):
        return sprites.eyes(size_px, ghost.heading)
    frame = 0 if state.paused else sprites.ripple(picture.now_s)
    mark = picture.mark(ghost.seat)
    if ghost.blue:
        ending = state.fright_passes < FLASH_BELOW_PASSES
        white = ending if picture.reduced_flashing else state.flash_white
        return sprites.frightened_ghost(size_px, white, frame, mark)
    return sprites.ghost(size_px, ghost_colour(state, ghost), ghost.heading, frame, mark)


def _death_frame(picture: Picture) -> int:
    """Negative until the animation begins, which it never does on a mere prediction."""
    if picture.state.phase != DYING or picture.confirmed.phase != DYING:
        return -1
    return (picture.state.phase_ticks - CAUGHT_FREEZE_TICKS) // _TICKS_PER_DEATH_FRAME


@lru_cache(maxsize=64)
def _faded(sprite: pygame.Surface) -> pygame.Surface:
    faded = sprite.copy()
    faded.set_alpha(_FADED_ALPHA)
    return faded
