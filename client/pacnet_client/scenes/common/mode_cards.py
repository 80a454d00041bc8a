"""A card for each mode: a picture, its name and one sentence."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame

from pacnet_client.render import palette, sprites
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import HIGHLIGHT, Canvas
from pacnet_client.ui.menu import Menu
from pacnet_shared.geometry import RIGHT
from pacnet_shared.rules.modes import MODES, Mode
from pacnet_shared.rules.seats import BLINKY, INKY, PINKY, pacman_seats

_GAP: Final = 4
_TALLEST_CARD: Final = 84
_PICTURE_WIDTH: Final = 96
_PICTURE_HEIGHT: Final = 36


def draw_mode_cards(
    canvas: Canvas, app: App, area: Area, menu: Menu, choose: Callable[[Mode], object]
) -> None:
    """`menu` has a row for each mode, and holds the focus."""
    columns = 2 if canvas.short else 1
    area = area.centred(area.width, len(MODES) // columns * (_TALLEST_CARD + _GAP))
    cells = area.grid(len(MODES), columns, _GAP)
    for index, (mode, cell) in enumerate(zip(MODES.values(), cells, strict=True)):
        _draw_card(canvas, app, mode, cell, focused=index == menu.index)
        canvas.hotspot(cell, partial(choose, mode), partial(menu.focus, index))


def _draw_card(canvas: Canvas, app: App, mode: Mode, area: Area, focused: bool) -> None:
    canvas.fill(area, HIGHLIGHT if focused else palette.PANEL, 7)
    if focused:
        canvas.outline(area, palette.YELLOW, 7)
    inside = area.inset(5, 4)
    if inside.width > 3 * _PICTURE_WIDTH:
        picture, words = inside.cut_left(_PICTURE_WIDTH, 8)
        heading, words = words.cut_top(15)
    else:
        top, words = inside.cut_top(min(_PICTURE_HEIGHT, inside.height - 32), 3)
        picture, heading = top.cut_left(min(_PICTURE_WIDTH, top.width / 2), 6)
    _draw_picture(canvas, app, mode, picture.centred(picture.width, _PICTURE_HEIGHT), focused)
    colour, y = palette.YELLOW if focused else palette.WHITE, heading.centre_y - 5
    canvas.text(mode.title.upper(), heading.left, y, colour, size=1.5, width=heading.width)
    canvas.paragraph(mode.summary, words.left, words.top, words.width, size=9)


def _draw_picture(canvas: Canvas, app: App, mode: Mode, area: Area, moving: bool) -> None:
    """A moment of the game in a corridor, with a cast that follows from what the mode is."""
    canvas.fill(area, palette.BLACK, 4)
    for y in (area.top + 2, area.bottom - 3):
        canvas.fill((area.left + 3, y, area.width - 6, 1), palette.BLUE, 0)
    size, marks = canvas.px(min(18, area.height - 12)), app.preferences.colour_blind_marks
    now_s = app.now_s if moving else 0.0
    dot = sprites.disc(canvas.px(3))

    def ghost(seat: int) -> pygame.Surface:
        colour = palette.SEAT_COLOURS[seat]
        return sprites.ghost(size, colour, RIGHT, sprites.ripple(now_s), seat * marks)

    def pacman(place: int, size_px: int = size) -> pygame.Surface:
        seat = pacman_seats(mode.pacman_count)[place]
        return sprites.pacman(size_px, RIGHT, sprites.chomp(3 + now_s * 24), seat, marks)

    if mode.pacman_count > 1 and mode.has_rivals:
        cast = [pacman(0, size * 3 // 2), pacman(1), pacman(2), pacman(4)]
    elif mode.pacman_count > 1:
        cast = [pacman(1), pacman(0), pacman(2), sprites.frightened_ghost(size)]
    elif mode.has_rivals:
        cast = [ghost(PINKY), ghost(INKY), pacman(0), sprites.ghost(size, palette.HARMLESS)]
    else:
        cast = [ghost(BLINKY), pacman(0), dot, sprites.disc(canvas.px(8))]
    cells = area.inset(5).grid(len(cast), len(cast))
    for image, cell in zip(cast, cells, strict=True):
        canvas.sprite(image, cell.middle, cell.centre_y)
