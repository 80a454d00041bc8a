"""The ghosts, energizers, fruit and points, as the state has them."""

from itertools import product
from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import font, palette, sprites
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.pacmen import death_frame, shown_status
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.sprites import blit_centred
from pacnet_shared.geometry import DIRECTIONS
from pacnet_shared.rules.levels import FRUIT_NAMES
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.scoring import FRUIT_POINTS, ghost_points
from pacnet_shared.rules.seats import GHOST_SEATS, is_pacman
from pacnet_shared.rules.state import (
    ACTIVE,
    CLEARED,
    DYING,
    ENTERING,
    EYES,
    IN_HOUSE,
    LOBBY,
    OVER,
    PLAY,
    Ghost,
    PacMan,
    State,
)
from pacnet_shared.rules.timing import (
    BITE_TICKS,
    CLEARED_STILL_TICKS,
    FRUIT_SCORE_TICKS,
    GHOST_SCORE_TICKS,
)
from pacnet_shared.steps import Steps

_BLINK_TICKS: Final = 10


def prepare_sprites(size_px: int, colour_blind: bool) -> Steps[None]:
    """All that play will ask for."""
    for seat, frame in product(GHOST_SEATS, range(sprites.RIPPLE_FRAMES)):
        mark = seat if colour_blind else 0
        for colour, heading in product((palette.SEAT_COLOURS[seat], palette.HARMLESS), DIRECTIONS):
            sprites.ghost(size_px, colour, heading, frame, mark)
            yield
        for white in (False, True):
            sprites.frightened_ghost(size_px, white, frame, mark)
            yield
    for kind in range(len(FRUIT_NAMES)):
        sprites.fruit(size_px, kind)
        yield


def is_on_show(picture: Picture, seat: int) -> bool:
    """Whether the actor is drawn as its usual self."""
    state = picture.state
    actor = state.actor(seat)
    if isinstance(actor, PacMan) and shown_status(picture, actor) != ACTIVE:
        return False
    if state.phase == PLAY:
        if isinstance(actor, Ghost):
            return not _points_shown(state, actor)
        return not state.score_pause_ticks
    if state.phase == DYING:
        return death_frame(picture) < 0
    if state.phase == CLEARED:
        return is_pacman(seat) or state.phase_ticks < CLEARED_STILL_TICKS
    return not is_cleared_away(state)


def is_cleared_away(state: State) -> bool:
    """After a game, the actors are wherever it left them."""
    return state.phase == OVER or (state.phase == LOBBY and state.games > 0)


def _points_shown(state: State, ghost: Ghost) -> int:
    """What a ghost that has just been eaten was worth, while that stands in for it; else 0."""
    if state.score_pause_ticks and ghost.seat == state.hit_seat:
        return ghost_points(state.ghosts_eaten)
    return ghost.worth if ghost.pause_ticks and ghost.place == EYES else 0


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
    if state.fruit_ticks and state.phase in (PLAY, DYING) and death_frame(picture) < 0:
        fruit = sprites.fruit(image.sprite_px, state.difficulty.fruit)
        blit_centred(board, fruit, image.place(state.maze.fruit))


def draw_ghosts(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state = picture.state
    # Blinky goes on top.
    for ghost in reversed(state.ghosts):
        if is_on_show(picture, ghost.seat):
            sprite = _ghost_sprite(picture, ghost, image.sprite_px)
            if state.maze.house is None and ghost.place in IN_HOUSE:
                sprite = sprites.faded(sprite)
            blit_centred(board, sprite, image.place(picture.positions[ghost.seat]))


def draw_fruit_points(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state = picture.state
    if state.fruit_score_ticks and state.phase == PLAY:
        age_ticks = FRUIT_SCORE_TICKS - state.fruit_score_ticks
        points = FRUIT_POINTS[state.difficulty.fruit]
        _draw_points(board, image, state.maze.fruit, points, palette.PINK, age_ticks)


def draw_ghost_points(board: pygame.Surface, image: MazeImage, picture: Picture) -> None:
    state = picture.state
    for ghost in state.ghosts if state.phase == PLAY else ():
        if points := _points_shown(state, ghost):
            age_ticks = BITE_TICKS - ghost.pause_ticks
            if state.score_pause_ticks:
                age_ticks = GHOST_SCORE_TICKS - state.score_pause_ticks
            at = picture.positions[ghost.seat]
            _draw_points(board, image, at, points, palette.CYAN, age_ticks)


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


def _ghost_sprite(picture: Picture, ghost: Ghost, size_px: int) -> pygame.Surface:
    state = picture.state
    if ghost.place in (EYES, ENTERING):
        return sprites.eyes(size_px, ghost.heading)
    frame = 0 if state.paused else sprites.ripple(picture.now_s)
    mark = picture.mark(ghost.seat)
    if ghost.blue:
        return sprites.frightened_ghost(size_px, picture.is_flashing_white(), frame, mark)
    return sprites.ghost(size_px, ghost_colour(state, ghost), ghost.heading, frame, mark)
