"""The seats: who has each, their score and their ping."""

from typing import Final, NamedTuple

import pygame

from pacnet_client.render import font, labels, palette, sprites
from pacnet_client.render.actors import ghost_colour
from pacnet_client.render.hud import label_px, text_scale
from pacnet_client.render.layout import Layout
from pacnet_client.render.names import fitting_size
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.plates import plate
from pacnet_shared.rules.roster import holder_of
from pacnet_shared.rules.seats import PACMAN, SEAT_TABLE
from pacnet_shared.rules.state import PRESENT

_GOOD_PING_MS: Final = 80
_FAIR_PING_MS: Final = 160
# In sizes of the smallest label: the height for two lines, the width for a long name beside a large
# icon, and the least width in which the start of a name says anything.
_TWO_LINES: Final = 2.1
_ROOMY: Final = 12
_STUB: Final = 3
_AWAY: Final = "AWAY"


class _Card(NamedTuple):
    name: str
    name_colour: Colour
    score: int | None
    status: str
    status_colour: Colour
    # In Versus, the share of the target that they have.
    progress: float | None = None


def card_seats(picture: Picture) -> list[int]:
    return sorted(seat.number for seat in picture.mode.seats)


def draw_seat_cards(surface: pygame.Surface, layout: Layout, picture: Picture) -> None:
    own_seats, unit = picture.own_seats(), layout.unit_px
    for seat, box in zip(card_seats(picture), layout.cards, strict=False):
        if 2 * box.height < layout.least_label_px:
            return
        card, colour = _card(picture, seat), palette.SEAT_COLOURS[seat]
        surface.blit(plate(box.size, unit, colour if seat in own_seats else None), box)
        inside = box.inflate(-2 * (unit // 4), 0)
        two_lines = box.height >= _TWO_LINES * layout.least_label_px
        # On a narrow card the icon keeps to the first line, and the name runs beneath it.
        beneath = two_lines and box.width < _ROOMY * layout.least_label_px
        room_px = box.height // 2 if beneath else box.height
        icon_px = round(min(0.95 * room_px if beneath else 0.85 * room_px, 2.2 * unit))
        centre = inside.left + icon_px / 2, box.top + room_px / 2 + beneath * unit / 8
        sprites.blit_centred(surface, _icon(picture, seat, icon_px), centre)
        words = inside.copy()
        words.width -= icon_px * 6 // 5
        words.right = inside.right
        if two_lines:
            _draw_heading(surface, layout, words, seat, card)
            _draw_second_line(surface, layout, inside if beneath else words, card)
        else:
            _draw_one_line(surface, layout, words, card)
        if card.progress is not None:
            bar = pygame.Rect(0, 0, box.width - unit, max(1, unit // 9))
            bar.midbottom = box.centerx, box.bottom - box.height // 16
            surface.fill(palette.DARK_GREY, bar)
            surface.fill(colour, (bar.topleft, (round(bar.width * card.progress), bar.height)))


def _card(picture: Picture, seat: int) -> _Card:
    state = picture.confirmed
    player = holder_of(state, seat)
    if player is None:
        score = state.score if seat == PACMAN and not picture.mode.has_rivals else None
        ally = state.ghosts[seat - 1].ally if seat != PACMAN else 0
        name = f"With {picture.name_of(ally)}" if ally else "Computer"
        return _Card(name, palette.GREY, score, "", palette.GREY)
    ping_ms = picture.pings_ms.get(player.id)
    if player.presence != PRESENT:
        status, colour = _AWAY, palette.ORANGE
    elif ping_ms is None:
        status, colour = "", palette.GREY
    else:
        status, colour = f"{min(ping_ms, 999)}ms", _ping_colour(ping_ms)
    progress = (
        min(1, player.score / picture.mode.target_points(state))
        if picture.mode.has_rivals
        else None
    )
    return _Card(picture.name_of(player.id), palette.WHITE, player.score, status, colour, progress)


def _ping_colour(ping_ms: int) -> Colour:
    if ping_ms <= _GOOD_PING_MS:
        return palette.GREEN
    return palette.ORANGE if ping_ms <= _FAIR_PING_MS else palette.RED


def _icon(picture: Picture, seat: int, size_px: int) -> pygame.Surface:
    if seat == PACMAN:
        return sprites.pacman(size_px)
    state = picture.confirmed
    colour = ghost_colour(state, state.ghosts[seat - 1])
    return sprites.ghost(size_px, colour, mark=picture.mark(seat))


def _draw_heading(
    surface: pygame.Surface, layout: Layout, box: pygame.Rect, seat: int, card: _Card
) -> None:
    """The seat and the score. A score that needs the whole line gets it."""
    y, small = box.top + 0.29 * box.height, text_scale(layout, 0.55)
    right = _draw_score(surface, card, box.right, y, text_scale(layout, 0.7))
    text, colour = SEAT_TABLE[seat].name.upper(), palette.SEAT_COLOURS[seat]
    if card.status == _AWAY:
        text, colour = _AWAY, card.status_colour
    if box.left + font.text_size(text, small)[0] <= right:
        font.draw_text(surface, text, (box.left, y - font.CAP_HEIGHT * small / 2), small, colour)


def _draw_second_line(
    surface: pygame.Surface, layout: Layout, box: pygame.Rect, card: _Card
) -> None:
    """The name, and the ping if the name leaves room for it."""
    line = pygame.Rect(box.topleft, (box.width, label_px(layout, 1)))
    line.centery, small = box.top + round(0.69 * box.height), text_scale(layout, 0.55)
    end = _draw_name(surface, layout, line, card)
    if card.status != _AWAY and end + font.text_size(f" {card.status}", small)[0] <= box.right:
        at = box.right, line.centery - font.CAP_HEIGHT * small / 2
        font.draw_text(surface, card.status, at, small, card.status_colour, "right")


def _draw_one_line(surface: pygame.Surface, layout: Layout, box: pygame.Rect, card: _Card) -> None:
    right = _draw_score(surface, card, box.right, box.centery, text_scale(layout, 0.55))
    line = pygame.Rect(box.topleft, (right - box.left, label_px(layout, 0.95)))
    line.centery = box.centery
    if card.status == _AWAY:
        card = card._replace(name_colour=card.status_colour)
    if line.width >= _STUB * layout.least_label_px:
        _draw_name(surface, layout, line, card)


def _draw_score(surface: pygame.Surface, card: _Card, right: int, y: float, scale: float) -> int:
    """Returns the x at which words to its left must end."""
    if card.score is None:
        return right
    at = right, y - font.CAP_HEIGHT * scale / 2
    box = font.draw_text(surface, str(card.score), at, scale, align="right")
    return box.left - round(3 * scale)


def _draw_name(surface: pygame.Surface, layout: Layout, line: pygame.Rect, card: _Card) -> int:
    """A long name is set smaller, to show all of it. Returns the x at which it ends."""
    size_px = fitting_size(card.name, line.height, layout.least_label_px, line.width)
    at = line.left, line.centery - 0.45 * size_px
    colour = card.name_colour
    return labels.draw_label(surface, card.name, at, size_px, colour, max_width=line.width).right
