"""Three short gags between levels. Each is a function of time, so any frame can be drawn alone."""

from collections.abc import Callable
from itertools import pairwise
from math import cos, pi, sin
from typing import Final

import pygame

from pacnet_client.online.smoothing import Point
from pacnet_client.render import font, palette, sprites
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, TICKS_PER_S, UP
from pacnet_shared.rules.levels import INTERMISSION_AFTER_LEVELS
from pacnet_shared.rules.seats import BLINKY, CLYDE, INKY, PINKY

_STAGE_UNITS: Final = 28
_SPRITE_UNITS: Final = 3
# Just out of view, either side of the middle.
_WINGS: Final = 16


class _Stage:
    """Places are in units from the middle of the stage."""

    def __init__(self, surface: pygame.Surface, picture: Picture) -> None:
        self.surface = surface
        self.picture = picture
        self.seconds = picture.state.phase_ticks / TICKS_PER_S
        self.unit_px = surface.width / _STAGE_UNITS
        self.sprite_px = round(_SPRITE_UNITS * self.unit_px)

    def track(self, *keys: Point) -> float:
        """The present value of something that moves through these (seconds, value) pairs."""
        for (start_s, start), (end_s, end) in pairwise(keys):
            if self.seconds < end_s:
                return start + (end - start) * max(0, self.seconds - start_s) / (end_s - start_s)
        return keys[-1][1]

    def hop(self, start_s: float, end_s: float, height: float) -> float:
        share = self.track((start_s, 0), (end_s, 1))
        return -4 * height * share * (1 - share)

    def place(self, x: float, y: float) -> Point:
        width, height = self.surface.get_size()
        return width / 2 + x * self.unit_px, height / 2 + y * self.unit_px

    def put(self, sprite: pygame.Surface, x: float, y: float = 0) -> None:
        sprites.blit_centred(self.surface, sprite, self.place(x, y))

    def say(self, text: str, x: float, y: float, colour: Colour, size: float = 1) -> None:
        scale = max(1, round(size * self.unit_px / 8))
        font.draw_text(self.surface, text, self.place(x, y), scale, colour, "centre")

    def pacman(self, x: float, y: float, heading: int, biting: bool = True) -> None:
        mouth = sprites.chomp(self.seconds * 50) if biting else 2
        self.put(sprites.pacman(self.sprite_px, heading, mouth), x, y)

    def ghost(self, seat: int, x: float, y: float, heading: int, frozen: bool = False) -> None:
        colour, frame = palette.SEAT_COLOURS[seat], 0 if frozen else sprites.ripple(self.seconds)
        self.put(
            sprites.ghost(self.sprite_px, colour, heading, frame, self.picture.mark(seat)), x, y
        )

    def frightened(self, seat: int, x: float, y: float) -> None:
        frame, mark = sprites.ripple(self.seconds), self.picture.mark(seat)
        self.put(sprites.frightened_ghost(self.sprite_px, False, frame, mark), x, y)


def _lag(stage: _Stage) -> None:
    """Blinky's connection stalls, and his waiting spinner turns out to be made of dots."""
    now = stage.seconds
    x = stage.track((0, -_WINGS), (1.7, 5), (2.6, 5), (3.0, 1.5), (3.9, -5.5), (4.5, -5.5))
    x += stage.track((4.5, 0), (5.6, _WINGS + 6))
    blinky_x = stage.track((0.4, -_WINGS), (1.5, -2), (4.2, -2), (5.2, _WINGS))
    if now < 4:
        stage.ghost(BLINKY, blinky_x, 0, RIGHT, frozen=now > 1.5)
    else:
        stage.frightened(BLINKY, blinky_x, 0)
    if 1.5 < now < 4:
        stage.say(f"{min(999, int(20 + (now - 1.5) * 900))}ms", -2, 2.2, palette.RED, 0.8)
        for index in range(8):
            dot_x, dot_y = -2 + 1.1 * cos(index * pi / 4), -4 + 1.1 * sin(index * pi / 4)
            colour = palette.dim(palette.DOT, 0.3 + 0.1 * ((index - int(now * 10)) % 8))
            if now < 3 or dot_x < x:
                stage.put(sprites.disc(round(stage.unit_px / 2), colour), dot_x, dot_y)
    heading = LEFT if 2.1 < now < 4.2 else RIGHT
    stage.pacman(x, stage.hop(3.0, 3.9, 4.3), heading, biting=not 1.7 < now < 2.6)


def _bait(stage: _Stage) -> None:
    """Pinky goes fishing with an eye to the catch, and none to how hard it pulls."""
    now = stage.seconds
    rod_x = stage.track((0, -6), (0.9, -6), (2.2, 4))
    tug = stage.track((3.3, 0), (3.7, 6))
    pinky_x = rod_x + 3 + stage.track((4.5, 0), (5.3, 10))
    x = stage.track((0, -_WINGS), (0.9, -9), (2.2, 1), (2.7, 1), (3.3, 3.6), (4.7, 3.6))
    x += stage.track((4.7, 0), (5.7, 13))
    if now < 3.7:
        bait_y = stage.track((2.1, 0), (2.4, -3.4)) + tug * 0.57
        tip = stage.place(rod_x, -8 + tug)
        width = max(1, round(stage.unit_px / 6))
        pygame.draw.aaline(stage.surface, palette.GREY, tip, stage.place(rod_x, bait_y))
        pygame.draw.aaline(stage.surface, palette.ORANGE, tip, stage.place(pinky_x, tug - 6), width)
        if now < 3.3:
            stage.put(sprites.disc(round(1.3 * stage.unit_px)), rod_x, bait_y)
    if now < 3.7:
        stage.ghost(PINKY, pinky_x, tug - 6, DOWN if now > 2.2 else LEFT)
    else:
        stage.frightened(PINKY, pinky_x, stage.hop(3.7, 4, 0.8))
    if 3.9 < now < 4.5:
        stage.say("!", pinky_x, -3.6, palette.WHITE, 1.5)
    y = stage.track((2.7, 0), (3.0, -2.6), (3.3, -3.4), (3.7, 0))
    stage.pacman(x, y, UP if 2.3 < now < 2.9 else RIGHT, biting=not 2.2 < now < 2.7)


def _teamwork(stage: _Stage) -> None:
    """A perfect pincer, but for his jumping."""
    now = stage.seconds
    charge = stage.track((1.3, _WINGS), (2.7, 1.2))
    for seat, side, rank in ((BLINKY, -1, 0), (PINKY, 1, 0), (INKY, -1, 1), (CLYDE, 1, 1)):
        x = side * (charge + 2.6 * rank)
        if now < 2.7:
            stage.ghost(seat, x, 0, RIGHT if side < 0 else LEFT)
        else:
            x += side * stage.track((2.7, 0), (3.5, 2 + 2 * rank), (4.8, 2 + 2 * rank), (5.7, 14))
            dizzy = (int(now * 8) + seat) % 4 if now < 4.8 else (LEFT if side < 0 else RIGHT)
            stage.put(sprites.eyes(stage.sprite_px, dizzy), x, stage.hop(2.7, 3.5, 2 + rank))
    if 2.7 < now < 3.3:
        stage.say("BONK!", 0, 1.6, palette.WHITE, 1.4)
    looking_back = 1.4 < now < 2.3 and int(now / 0.3) % 2
    x = stage.track((0, -_WINGS), (1.2, 0))
    stage.pacman(x, stage.hop(2.3, 3.7, 7), LEFT if looking_back else RIGHT, not 1.2 < now < 3.7)


_ACTS: Final[tuple[tuple[str, Callable[[_Stage], None]], ...]] = (
    ("LAG", _lag),
    ("THE BAIT", _bait),
    ("TEAMWORK", _teamwork),
)


def draw_intermission(surface: pygame.Surface, picture: Picture) -> None:
    act = sum(level < picture.state.level for level in INTERMISSION_AFTER_LEVELS)
    title, play = _ACTS[act % len(_ACTS)]
    stage = _Stage(surface, picture)
    stage.say(f"ACT {act + 1}", 0, 6, palette.GREY, 0.7)
    stage.say(title, 0, 7.3, palette.WHITE, 1.3)
    play(stage)
