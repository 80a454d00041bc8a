"""The rows above and below the maze: scores, the clock, lives and fruit."""

from math import ceil
from typing import Final

import pygame

from pacnet_client.render import font, labels, palette, sprites
from pacnet_client.render.layout import Layout
from pacnet_client.render.palette import Colour
from pacnet_client.render.patches import Patches
from pacnet_client.render.picture import Picture
from pacnet_client.render.plates import plate
from pacnet_shared.geometry import LEFT, TICKS_PER_S
from pacnet_shared.rules.levels import level_row
from pacnet_shared.rules.state import ACTIVE, LOBBY, State

_MOST_FRUIT: Final = 7
_MOST_LIVES: Final = 5
_LAST_SECONDS: Final = 10
# A label of this size has capitals as tall as the pixel font's at a scale of one.
_LABEL_PX_PER_SCALE: Final = 11.2

# A heading, its value, and the value's colour.
_Column = tuple[str, str, Colour]


def text_scale(layout: Layout, units: float = 1.0) -> float:
    """For a character about this many units wide. Whole, and so sharp, unless it is small."""
    scale = layout.unit_px * units / 8
    least = ceil(4 * layout.least_label_px / _LABEL_PX_PER_SCALE) / 4
    return max(1, least, round(scale) if scale > 2.5 else round(2 * scale) / 2)


def label_px(layout: Layout, units: float) -> int:
    """The size of a label this many units tall, or the least that can be read."""
    return max(layout.least_label_px, round(units * layout.unit_px))


def draw_hud(surface: pygame.Surface, layout: Layout, picture: Picture, patches: Patches) -> None:
    state, mode = picture.confirmed, picture.mode
    columns = _rivals_columns(picture) if mode.has_rivals else _arcade_columns(picture)
    patches.show(surface, layout.top, _paint_columns, layout, columns)
    if notice := mode.notice(state):
        draw_note(surface, layout, notice, palette.YELLOW)
    elif not mode.has_rivals:
        patches.show(
            surface, layout.bottom, _paint_lives_and_fruit, layout, state.lives, state.level
        )


def _paint_columns(surface: pygame.Surface, layout: Layout, columns: list[_Column]) -> None:
    top, unit = surface.get_rect(), layout.unit_px
    small, large = text_scale(layout, 0.62), text_scale(layout)
    places: list[tuple[int, font.Align]] = [
        (top.left + unit, "left"),
        (top.centerx, "centre"),
        (top.right - unit, "right"),
    ]
    for (heading, value, colour), (x, align) in zip(columns, places, strict=True):
        font.draw_text(surface, heading, (x, 0.55 * unit), small, palette.GREY, align)
        font.draw_text(surface, value, (x, 1.55 * unit), large, colour, align)


def draw_note(surface: pygame.Surface, layout: Layout, text: str, colour: Colour) -> None:
    """It stands in for the row of lives, where it hides none of the maze."""
    unit, size_px = layout.unit_px, label_px(layout, 0.82)
    box = layout.bottom.inflate(-unit // 2, -unit // 6)
    surface.blit(plate(box.size, unit, colour), box)
    lines = labels.wrap_label(text, size_px, box.width - unit // 2)[:2]
    pitch = min(size_px, box.height / 2)
    top = box.centery - pitch * len(lines) / 2
    for row, line in enumerate(lines):
        labels.draw_label(surface, line, (box.centerx, top + row * pitch), size_px, align="centre")


def _arcade_columns(picture: Picture) -> list[_Column]:
    state = picture.confirmed
    high_score = "", "", palette.WHITE
    if picture.high_score is not None:
        # What a bot or the computer earns is nobody's high score.
        people = [player for player in state.players if player.id not in picture.bots]
        best = max((picture.mode.ranked_points(state, player) for player in people), default=0)
        colour = palette.YELLOW if 0 < picture.high_score < best else palette.WHITE
        high_score = "HIGH SCORE", str(max(picture.high_score, best)), colour
    return [
        ("SCORE", str(state.score), palette.WHITE),
        high_score,
        _clock(state) or ("LEVEL", str(state.level), palette.WHITE),
    ]


def _rivals_columns(picture: Picture) -> list[_Column]:
    state, target = picture.confirmed, picture.mode.target_points(picture.confirmed)
    middle = _clock(state) or (
        "FIRST TO",
        str(target or state.settings.rounds_to_win),
        palette.YELLOW,
    )
    if not target:
        standing = sum(pacman.status == ACTIVE for pacman in state.pacmen)
        return [
            ("ROUND", str(state.round), palette.WHITE),
            middle,
            ("LEFT", str(standing), palette.WHITE),
        ]
    best = max((player.score for player in state.players), default=0)
    own = [player for player in state.players if player.id in picture.own_players]
    return [
        ("YOU", str(own[0].score), palette.WHITE)
        if len(own) == 1
        else ("PLAYERS", str(len(state.players)), palette.WHITE),
        middle,
        ("LEADER", str(best), palette.WHITE),
    ]


def _clock(state: State) -> _Column | None:
    ticks = state.ticks_left()
    if ticks is None or state.phase == LOBBY:
        return None
    seconds = ceil(ticks / TICKS_PER_S)
    colour = palette.RED if seconds <= _LAST_SECONDS else palette.YELLOW
    return "TIME", f"{seconds // 60}:{seconds % 60:02}", colour


def _paint_lives_and_fruit(surface: pygame.Surface, layout: Layout, lives: int, level: int) -> None:
    # The life in play is not shown.
    _draw_lives(surface, layout, lives - 1)
    _draw_fruit_row(surface, layout, level)


def _draw_lives(surface: pygame.Surface, layout: Layout, spare: int) -> None:
    unit, row = layout.unit_px, surface.get_rect()
    icon = sprites.pacman(round(1.7 * unit), LEFT, 3)
    for index in range(spare if spare <= _MOST_LIVES else 1):
        sprites.blit_centred(surface, icon, (row.left + (1.8 + 1.8 * index) * unit, row.centery))
    if spare > _MOST_LIVES:
        scale = text_scale(layout)
        at = row.left + 3 * unit, row.centery - font.CAP_HEIGHT * scale / 2
        font.draw_text(surface, f"x{spare}", at, scale, palette.YELLOW)


def _draw_fruit_row(surface: pygame.Surface, layout: Layout, latest: int) -> None:
    unit, row = layout.unit_px, surface.get_rect()
    for index, level in enumerate(range(max(1, latest - _MOST_FRUIT + 1), latest + 1)):
        fruit = sprites.fruit(round(1.8 * unit), level_row(level).fruit)
        sprites.blit_centred(surface, fruit, (row.right - (1.8 + 1.8 * index) * unit, row.centery))
