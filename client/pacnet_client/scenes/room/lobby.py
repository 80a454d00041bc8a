"""The lobby's page: the seats, who is ready, the queue and the countdown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Final

import pygame

from pacnet_client.render import palette, sprites
from pacnet_client.render.font import Align
from pacnet_client.render.picture import Picture
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.words import describe_game
from pacnet_shared.geometry import RIGHT, TICKS_PER_S
from pacnet_shared.rules import roster
from pacnet_shared.rules.seats import SEAT_TABLE, is_pacman
from pacnet_shared.rules.state import PRESENT, Player, State

_GAP: Final = 4
# Cards stand side by side where all have this much width. Otherwise they lie in a list.
_STANDING_WIDTH: Final = 64
_STANDING_HEIGHT: Final = 84
_LYING_WIDTH: Final = 160
_LYING_HEIGHT: Final = 28
# Beyond this many, a card gives up the words for its status so that all still fit.
_MANY_SEATS: Final = 8
_TIGHT_WIDTH: Final = 98


@dataclass(frozen=True)
class Lobby:
    picture: Picture
    room: str | None
    choose_seat: Callable[[int], object]

    def height(self, canvas: Canvas, width: float) -> float:
        words = canvas.paragraph_height(self._about(), width)
        words += canvas.paragraph_height(self._queue(), width, 9)
        return words + self._cards_size(width)[1] + 2 * _GAP

    def draw(self, canvas: Canvas, area: Area) -> None:
        x, width = area.middle, area.width
        top = canvas.paragraph(self._about(), x, area.top, width, palette.GREY, "centre") + _GAP
        seats, (columns, height) = self._seats(), self._cards_size(width)
        cells = Area(area.left, top, width, height).grid(len(seats), columns, _GAP)
        for seat, cell in zip(seats, cells, strict=True):
            _draw_card(canvas, self.picture, seat, cell)
            canvas.hotspot(cell, partial(self.choose_seat, seat))
        canvas.paragraph(self._queue(), x, top + height + _GAP, width, palette.ORANGE, "centre", 9)

    def _seats(self) -> list[int]:
        return [seat.number for seat in self.picture.mode.seats]

    def _cards_size(self, width: float) -> tuple[int, float]:
        """How many go across, and the height of them all."""
        count = len(self._seats())
        if count * (_STANDING_WIDTH + _GAP) - _GAP <= width:
            return count, _STANDING_HEIGHT
        columns = max(1, int(width // (_LYING_WIDTH if count <= _MANY_SEATS else _TIGHT_WIDTH)))
        return columns, -(-count // columns) * (_LYING_HEIGHT + _GAP) - _GAP

    def _about(self) -> str:
        game = describe_game(self.picture.confirmed)
        return f"{self.room} · {game}" if self.room else game

    def _queue(self) -> str:
        waiting = [
            f"{place}. {self.picture.name_of(player.id)}{' (ready)' * player.ready}"
            for place, player in enumerate(roster.queue(self.picture.confirmed), 1)
        ]
        return "Next up: " + ",  ".join(waiting) if waiting else ""


def seconds_left(state: State) -> int:
    return -(-state.countdown_ticks // TICKS_PER_S)


def _draw_card(canvas: Canvas, picture: Picture, seat: int, area: Area) -> None:
    player, colour = roster.holder_of(picture.confirmed, seat), palette.SEAT_COLOURS[seat]
    own = player is not None and player.id in picture.own_players
    canvas.fill(area, palette.mix(palette.PANEL, colour, 0.14 * own), 6)
    canvas.outline(area, colour if own else palette.mix(palette.PANEL, palette.DARK_GREY, 0.6), 6)
    heading = SEAT_TABLE[seat].name.upper()
    # Of several Pac-Men, only as many play as are needed.
    stand_in = "Open seat" if is_pacman(seat) and picture.mode.pacman_count > 1 else "Computer"
    name = picture.name_of(player.id) if player else stand_in
    name_colour = palette.WHITE if player else palette.GREY
    if area.height > _LYING_HEIGHT + 1:
        x = area.middle
        canvas.text(heading, x, area.top + 6, colour, "centre", width=area.width - 4)
        canvas.sprite(_portrait(picture, seat, player, canvas.px(36)), x, area.top + 35)
        canvas.name(name, x, area.top + 55, name_colour, "centre", width=area.width - 2)
        _draw_status(canvas, player, x, area.top + 70, "centre")
    else:
        left, right = area.left + 31, area.right - 6
        canvas.sprite(_portrait(picture, seat, player, canvas.px(24)), left - 15, area.centre_y)
        canvas.name(name, left, area.top + 14.5, name_colour, width=right - left)
        if area.width >= _LYING_WIDTH - _GAP:
            canvas.text(heading, left, area.top + 4.5, colour)
            _draw_status(canvas, player, right, area.top + 4.5, "right")
        else:
            canvas.label(SEAT_TABLE[seat].name, left, area.top + 4, colour, size=9)
            if player is not None and player.ready:
                canvas.text("✓", right, area.top + 4.5, palette.GREEN, "right")


def _portrait(picture: Picture, seat: int, player: Player | None, size_px: int) -> pygame.Surface:
    """Moving if someone has the seat, and otherwise still and faint."""
    if player is None:
        return _faint(sprites.seat_icon(seat, size_px, picture.colour_blind))
    if is_pacman(seat):
        mouth = sprites.chomp(1 + picture.now_s * 24)
        return sprites.pacman(size_px, RIGHT, mouth, seat, picture.colour_blind)
    colour, frame = palette.SEAT_COLOURS[seat], sprites.ripple(picture.now_s)
    return sprites.ghost(size_px, colour, RIGHT, frame, picture.mark(seat))


@lru_cache(maxsize=len(SEAT_TABLE))
def _faint(sprite: pygame.Surface) -> pygame.Surface:
    image = sprite.copy()
    image.set_alpha(80)
    return image


def _draw_status(canvas: Canvas, player: Player | None, x: float, y: float, align: Align) -> None:
    if player is None:
        canvas.label("free", x, y - 1, palette.GREY, align, 9)
    elif player.presence != PRESENT:
        canvas.text("AWAY", x, y, palette.ORANGE, align)
    elif player.ready:
        canvas.text("✓READY", x, y, palette.GREEN, align)
    else:
        canvas.label("not ready", x, y - 1, palette.GREY, align, 9)
