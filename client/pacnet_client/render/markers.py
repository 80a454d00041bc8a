"""What tells people who is who: names, and on your own actor a ring and your queued turn."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import Final

import pygame

from pacnet_client.render import labels, palette, sprites
from pacnet_client.render.actors import is_on_show
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture, Point
from pacnet_client.render.sprites import blit_centred
from pacnet_shared.geometry import DIRECTIONS, DX, DY, RELEASED
from pacnet_shared.rules import versus
from pacnet_shared.rules.ghosts import may_reverse
from pacnet_shared.rules.movement import wanted
from pacnet_shared.rules.seats import PACMAN, SEATS
from pacnet_shared.rules.state import PLAY, READY, Ghost, State
from pacnet_shared.rules.timing import REVERSE_COOLDOWN_TICKS

# Circles close in on a seat that has just been taken.
BEACON_S: Final = 2.0
_BEACON_PULSE_S: Final = 1.0
_BEACON_TILES: Final = 7

_RING_TILES: Final = 2.8
_RING_STEPS: Final = 20
_RING_TRACK: Final = palette.dim(palette.WHITE, 0.25)


def prepare_markers(tile_px: int) -> None:
    for step in range(1, _RING_STEPS + 1):
        _ring(tile_px, palette.WHITE, step)
    _ring(tile_px, _RING_TRACK, _RING_STEPS)
    for heading, draw in product(DIRECTIONS, (_turn_arrow, _hint_arrow)):
        draw(tile_px, heading)


def draw_own_marks(
    board: pygame.Surface, image: MazeImage, picture: Picture, seated_s: Mapping[int, float]
) -> None:
    """`seated_s` has how long each seat at this screen has been held."""
    state, tile_px = picture.state, image.tile_px
    if state.phase not in (READY, PLAY):
        return
    for seat, age_s in seated_s.items():
        if not is_on_show(picture, seat):
            continue
        centre = image.place(picture.positions[seat])
        if age_s < BEACON_S and not state.paused:
            _draw_beacon(board, centre, tile_px, palette.SEAT_COLOURS[seat], age_s)
        if seat != PACMAN:
            ghost = state.ghosts[seat - 1]
            _draw_reverse_ring(board, centre, tile_px, state, ghost)
            way = versus.hint_direction(state, ghost) if picture.has_limited_sight() else RELEASED
            if way != RELEASED:
                at = _beside(centre, way, 3.6 * tile_px)
                _blit_inside(board, _hint_arrow(tile_px, way), at)
        actor = state.actor(seat)
        turn = wanted(state, actor)
        if turn not in (RELEASED, actor.heading):
            blit_centred(board, _turn_arrow(tile_px, turn), _beside(centre, turn, 1.45 * tile_px))


def draw_names(
    board: pygame.Surface,
    image: MazeImage,
    picture: Picture,
    seated_s: Mapping[int, float],
    unit_px: int,
) -> None:
    state = picture.state
    placed: list[pygame.Rect] = []
    for seat in sorted(SEATS, key=lambda seat: seat not in seated_s):
        driver = picture.confirmed.actor(seat).driver
        if not driver or not is_on_show(picture, seat):
            continue
        own = seat in seated_s
        if seat == PACMAN and not _pacman_needs_name(picture, seated_s):
            continue
        text = "YOU" if own and len(picture.own_players) == 1 else picture.name_of(driver)
        tag = _tag(text, round(0.72 * unit_px), palette.SEAT_COLOURS[seat], own)
        x, y = image.place(picture.positions[seat])
        rise = (1.5 if own and seat != PACMAN else 1.05) * image.tile_px
        box = tag.get_rect(midbottom=(round(x), round(y - rise)))
        if box.top < 0:
            box.top = round(y + rise)
        box.clamp_ip(board.get_rect())
        # Names in the house would cover each other. In play they only brush past.
        while state.phase != PLAY and box.collidelist(placed) >= 0:
            box.y -= box.height + 1
        placed.append(box)
        board.blit(tag, box)


def _pacman_needs_name(picture: Picture, seated_s: Mapping[int, float]) -> bool:
    state = picture.state
    if PACMAN in seated_s:
        # There is only one of him, and his player needs to see the maze.
        return state.phase == READY or seated_s[PACMAN] < BEACON_S
    if state.phase == PLAY and picture.has_limited_sight():
        return any(versus.sees_pacman(state, ghost) for ghost in state.ghosts)
    return True


def _draw_beacon(
    board: pygame.Surface, centre: Point, tile_px: int, colour: Colour, age_s: float
) -> None:
    for offset in (0, 0.5):
        closed = (age_s / _BEACON_PULSE_S + offset) % 1
        radius = tile_px * (1.4 + _BEACON_TILES * (1 - closed) ** 2)
        shade = palette.dim(colour, 0.35 + 0.65 * closed)
        pygame.draw.aacircle(board, shade, centre, radius, max(1, tile_px // 7))


def _draw_reverse_ring(
    board: pygame.Surface, centre: Point, tile_px: int, state: State, ghost: Ghost
) -> None:
    """Whole when the ghost can reverse, and filling up until then."""
    steps = _RING_STEPS
    if state.settings.ghost_reversing == "cooldown" and not may_reverse(state, ghost):
        waited_ticks = REVERSE_COOLDOWN_TICKS - (ghost.reverse_ready - state.play_tick)
        steps = _RING_STEPS * waited_ticks // REVERSE_COOLDOWN_TICKS
        blit_centred(board, _ring(tile_px, _RING_TRACK, _RING_STEPS), centre)
    if steps > 0:
        blit_centred(board, _ring(tile_px, palette.WHITE, steps), centre)


def _ring(tile_px: int, colour: Colour, steps: int) -> pygame.Surface:
    return sprites.ring(round(_RING_TILES * tile_px), colour, 0.6, 360 * steps // _RING_STEPS)


def _turn_arrow(tile_px: int, heading: int) -> pygame.Surface:
    return sprites.arrow(round(1.1 * tile_px), palette.GREEN, heading)


def _hint_arrow(tile_px: int, heading: int) -> pygame.Surface:
    return sprites.arrow(2 * tile_px, palette.YELLOW, heading)


def _beside(centre: Point, heading: int, distance: float) -> Point:
    return centre[0] + DX[heading] * distance, centre[1] + DY[heading] * distance


def _blit_inside(board: pygame.Surface, sprite: pygame.Surface, centre: Point) -> None:
    board.blit(sprite, sprite.get_rect(center=centre).clamp(board.get_rect()))


@lru_cache(maxsize=32)
def _tag(text: str, size_px: int, colour: Colour, own: bool) -> pygame.Surface:
    label = labels.render_label(text, size_px, palette.BLACK if own else colour, 6 * size_px)
    tag = pygame.Surface((label.width + size_px * 2 // 3, label.height + 2), pygame.SRCALPHA)
    backing = (*colour, 235) if own else (*palette.BLACK, 170)
    pygame.draw.rect(tag, backing, tag.get_rect(), border_radius=size_px // 3)
    tag.blit(label, label.get_rect(center=(tag.width // 2, tag.height // 2 + 1)))
    return tag
