"""The rows above and below the maze: scores, lives and fruit."""

from math import ceil
from typing import Final

import pygame

from pacnet_client.render import font, palette, sprites
from pacnet_client.render.layout import Layout
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_shared.geometry import LEFT
from pacnet_shared.rules.levels import level_row
from pacnet_shared.rules.state import LOBBY, OVER, State

_MOST_FRUIT: Final = 7
_MOST_LIVES: Final = 5
# A label of this size has capitals as tall as the pixel font's at a scale of one.
_LABEL_PX_PER_SCALE: Final = 11.2


def text_scale(layout: Layout, units: float = 1.0) -> float:
    """For a character about this many units wide. Whole, and so sharp, unless it is small."""
    scale = layout.unit_px * units / 8
    least = ceil(4 * layout.least_label_px / _LABEL_PX_PER_SCALE) / 4
    return max(1, least, round(scale) if scale > 2.5 else round(2 * scale) / 2)


def label_px(layout: Layout, units: float) -> int:
    """The size of a label this many units tall, or the least that can be read."""
    return max(layout.least_label_px, round(units * layout.unit_px))


def draw_hud(surface: pygame.Surface, layout: Layout, picture: Picture) -> None:
    state, top, unit = picture.confirmed, layout.top, layout.unit_px
    columns = _versus_columns(picture) if picture.mode.has_rivals else _classic_columns(picture)
    places: list[tuple[int, font.Align]] = [
        (top.left + unit, "left"),
        (top.centerx, "centre"),
        (top.right - unit, "right"),
    ]
    for (heading, value, colour), (x, align) in zip(columns, places, strict=True):
        small, large = text_scale(layout, 0.62), text_scale(layout)
        font.draw_text(surface, heading, (x, top.top + 0.55 * unit), small, palette.GREY, align)
        font.draw_text(surface, value, (x, top.top + 1.55 * unit), large, colour, align)
    if not picture.mode.has_rivals:
        _draw_lives(surface, layout, state)
        _draw_fruit_row(surface, layout, state)
    elif state.winner and state.phase not in (OVER, LOBBY):
        at = layout.bottom.centerx, layout.bottom.top + 0.6 * unit
        scale = text_scale(layout, 0.7)
        font.draw_text(surface, "LAST TURNS AS PAC-MAN", at, scale, palette.YELLOW, "centre")


def _classic_columns(picture: Picture) -> list[tuple[str, str, Colour]]:
    state = picture.confirmed
    high_score = "", "", palette.WHITE
    if picture.high_score is not None:
        # What the computer earns as Pac-Man is nobody's high score.
        best = max((player.pacman_score for player in state.players), default=0)
        colour = palette.YELLOW if 0 < picture.high_score < best else palette.WHITE
        high_score = "HIGH SCORE", str(max(picture.high_score, best)), colour
    return [
        ("SCORE", str(state.score), palette.WHITE),
        high_score,
        ("LEVEL", str(state.level), palette.WHITE),
    ]


def _versus_columns(picture: Picture) -> list[tuple[str, str, Colour]]:
    state = picture.confirmed
    best = max((player.score for player in state.players), default=0)
    own = [player for player in state.players if player.id in picture.own_players]
    return [
        ("YOU", str(own[0].score), palette.WHITE)
        if len(own) == 1
        else ("PLAYERS", str(len(state.players)), palette.WHITE),
        ("FIRST TO", str(picture.mode.target_points(state)), palette.YELLOW),
        ("LEADER", str(best), palette.WHITE),
    ]


def _draw_lives(surface: pygame.Surface, layout: Layout, state: State) -> None:
    """The one in play is not shown."""
    unit, row, spare = layout.unit_px, layout.bottom, state.lives - 1
    icon = sprites.pacman(round(1.7 * unit), LEFT, 3)
    for index in range(spare if spare <= _MOST_LIVES else 1):
        sprites.blit_centred(surface, icon, (row.left + (1.8 + 1.8 * index) * unit, row.centery))
    if spare > _MOST_LIVES:
        scale = text_scale(layout)
        at = row.left + 3 * unit, row.centery - font.CAP_HEIGHT * scale / 2
        font.draw_text(surface, f"x{spare}", at, scale, palette.YELLOW)


def _draw_fruit_row(surface: pygame.Surface, layout: Layout, state: State) -> None:
    unit, row = layout.unit_px, layout.bottom
    for index, level in enumerate(range(max(1, state.level - _MOST_FRUIT + 1), state.level + 1)):
        fruit = sprites.fruit(round(1.8 * unit), level_row(level).fruit)
        sprites.blit_centred(surface, fruit, (row.right - (1.8 + 1.8 * index) * unit, row.centery))
