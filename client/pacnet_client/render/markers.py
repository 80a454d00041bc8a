"""What tells people who is who: names, and on your own actor a ring and your queued turn."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import labels, palette, sprites
from pacnet_client.render.actors import is_on_show
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.sprites import blit_centred
from pacnet_shared.geometry import DIRECTIONS, DX, DY, RELEASED
from pacnet_shared.rules import sight
from pacnet_shared.rules.ghosts import may_reverse
from pacnet_shared.rules.movement import wanted
from pacnet_shared.rules.seats import is_ghost
from pacnet_shared.rules.state import PLAY, READY, WAITING, Ghost, State
from pacnet_shared.rules.timing import REVERSE_COOLDOWN_TICKS
from pacnet_shared.steps import Steps

# Circles close in on a seat that has just been taken.
BEACON_S: Final = 2.0
_BEACON_PULSE_S: Final = 1.0
# Sizes here are in an actor's radii.
_BEACON_RADII: Final = 7

_RING_RADII: Final = 2.8
# In label sizes. Any name of ordinary letters fits.
_WIDEST_TAG: Final = 10
_TALLEST_TAG_TILES: Final = 0.9
_RING_STEPS: Final = 20
_RING_TRACK: Final = palette.dim(palette.WHITE, 0.25)


def prepare_markers(image: MazeImage) -> Steps[None]:
    radius_px = image.sprite_px // 2
    for step in range(1, _RING_STEPS + 1):
        _ring(radius_px, palette.WHITE, step)
        yield
    _ring(radius_px, _RING_TRACK, _RING_STEPS)
    for heading, draw in product(DIRECTIONS, (_turn_arrow, _hint_arrow)):
        draw(radius_px, heading)
        yield


def draw_markers(
    board: pygame.Surface,
    image: MazeImage,
    picture: Picture,
    seated_s: Mapping[int, float],
    tag_px: int,
) -> None:
    """`seated_s` has how long each seat at this screen has been held."""
    state = picture.state
    steering = [s for s in seated_s if state.phase in (READY, PLAY) and is_on_show(picture, s)]
    for seat in steering:
        if seated_s[seat] < BEACON_S and not state.paused:
            centre, colour = image.place(picture.positions[seat]), palette.SEAT_COLOURS[seat]
            _draw_beacon(board, centre, image.sprite_px // 2, colour, seated_s[seat])
    _draw_names(board, image, picture, seated_s, tag_px)
    for seat in steering:
        _draw_steering(board, image, picture, seat)


def _draw_steering(board: pygame.Surface, image: MazeImage, picture: Picture, seat: int) -> None:
    state, radius_px = picture.state, image.sprite_px // 2
    centre = image.place(picture.positions[seat])
    if is_ghost(seat):
        ghost = state.ghosts[seat - 1]
        _draw_reverse_ring(board, centre, radius_px, state, ghost)
        way = sight.hint_direction(state, ghost) if picture.has_limited_sight() else RELEASED
        if way != RELEASED:
            _blit_inside(board, _hint_arrow(radius_px, way), _beside(centre, way, 3.6 * radius_px))
    elif len(state.pacmen) > 1 and not state.pacman_in(seat).power_ticks:
        blit_centred(board, _ring(radius_px, palette.WHITE, _RING_STEPS), centre)
    actor = state.actor(seat)
    turn = wanted(state, actor)
    if turn not in (RELEASED, actor.heading):
        _blit_inside(board, _turn_arrow(radius_px, turn), _beside(centre, turn, 1.45 * radius_px))


def _draw_names(
    board: pygame.Surface,
    image: MazeImage,
    picture: Picture,
    seated_s: Mapping[int, float],
    tag_px: int,
) -> None:
    # On small tiles a readable name would hide a corridor, so others' show only in a lull.
    running = picture.state.phase == PLAY and not picture.state.paused
    in_the_way = running and tag_px > _TALLEST_TAG_TILES * image.tile_px
    for seat in range(len(picture.positions)):
        own = seat in seated_s
        if (own or not in_the_way) and (text := _name_over(picture, seat, seated_s)):
            tag = _tag(text, tag_px, palette.SEAT_COLOURS[seat], own)
            x, y = image.place(picture.positions[seat])
            rise = (
                0.75 if own and (is_ghost(seat) or len(picture.state.pacmen) > 1) else 0.53
            ) * image.sprite_px
            box = tag.get_rect(midbottom=(round(x), round(y - rise)))
            # Above the house, it would seem to be Blinky's.
            if box.top < 0 or (is_ghost(seat) and picture.state.ghosts[seat - 1].place == WAITING):
                box.top = round(y + rise)
            board.blit(tag, box.clamp(board.get_rect()))


def _name_over(picture: Picture, seat: int, seated_s: Mapping[int, float]) -> str:
    """Empty when a name would only be in the way, or would give Pac-Man away."""
    state, driver = picture.state, picture.confirmed.actor(seat).driver
    if not driver or not is_on_show(picture, seat):
        return ""
    if seat in seated_s and len(picture.own_players) == 1:
        return "YOU" if state.phase == READY or seated_s[seat] < BEACON_S else ""
    if is_ghost(seat):
        crowded = state.ghosts[seat - 1].place == WAITING and seat not in seated_s
        return "" if crowded else picture.name_of(driver)
    dark = state.phase == PLAY and picture.has_limited_sight()
    seen = not dark or any(sight.sees_pacman(state, ghost) for ghost in state.ghosts)
    return picture.name_of(driver) if seen else ""


def _draw_beacon(
    board: pygame.Surface, centre: Point, radius_px: int, colour: Colour, age_s: float
) -> None:
    for offset in (0, 0.5):
        closed = (age_s / _BEACON_PULSE_S + offset) % 1
        radius = radius_px * (1.4 + _BEACON_RADII * (1 - closed) ** 2)
        shade = palette.dim(colour, 0.35 + 0.65 * closed)
        pygame.draw.aacircle(board, shade, centre, radius, max(1, radius_px // 7))


def _draw_reverse_ring(
    board: pygame.Surface, centre: Point, radius_px: int, state: State, ghost: Ghost
) -> None:
    """Whole when the ghost can reverse, and filling up until then."""
    steps = _RING_STEPS
    if state.settings.ghost_reversing == "cooldown" and not may_reverse(state, ghost):
        waited_ticks = REVERSE_COOLDOWN_TICKS - (ghost.reverse_ready - state.play_tick)
        steps = _RING_STEPS * waited_ticks // REVERSE_COOLDOWN_TICKS
        blit_centred(board, _ring(radius_px, _RING_TRACK, _RING_STEPS), centre)
    if steps > 0:
        blit_centred(board, _ring(radius_px, palette.WHITE, steps), centre)


def _ring(radius_px: int, colour: Colour, steps: int) -> pygame.Surface:
    return sprites.ring(round(_RING_RADII * radius_px), colour, 0.6, 360 * steps // _RING_STEPS)


def _turn_arrow(radius_px: int, heading: int) -> pygame.Surface:
    return sprites.arrow(round(1.1 * radius_px), palette.GREEN, heading)


def _hint_arrow(radius_px: int, heading: int) -> pygame.Surface:
    return sprites.arrow(2 * radius_px, palette.YELLOW, heading)


def _beside(centre: Point, heading: int, distance: float) -> Point:
    return centre[0] + DX[heading] * distance, centre[1] + DY[heading] * distance


def _blit_inside(board: pygame.Surface, sprite: pygame.Surface, centre: Point) -> None:
    board.blit(sprite, sprite.get_rect(center=centre).clamp(board.get_rect()))


def _tag(text: str, size_px: int, colour: Colour, own: bool) -> pygame.Surface:
    ink = palette.BLACK if own else colour
    label = labels.render_label(text, size_px, ink, _WIDEST_TAG * size_px)
    return _backed(label, size_px, (*colour, 235) if own else (*palette.BLACK, 170))


@lru_cache(maxsize=32)
def _backed(label: pygame.Surface, size_px: int, backing: tuple[int, ...]) -> pygame.Surface:
    # A label in another script has margins, of which its letters use about half.
    height = (label.height + labels.line_height(size_px)) // 2 + 2
    tag = pygame.Surface((label.width + size_px * 2 // 3, height), pygame.SRCALPHA)
    pygame.draw.rect(tag, backing, tag.get_rect(), border_radius=size_px // 3)
    tag.blit(label, label.get_rect(center=(tag.width // 2, tag.height // 2 + 1)))
    return tag
