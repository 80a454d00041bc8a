"""The five seats: who has each, their score and their ping."""

from typing import Final, NamedTuple

import pygame

from pacnet_client.render import font, labels, palette, sprites
from pacnet_client.render.actors import ghost_colour
from pacnet_client.render.hud import text_scale
from pacnet_client.render.layout import Layout
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.plates import plate
from pacnet_shared.rules.roster import holder_of
from pacnet_shared.rules.seats import PACMAN, SEAT_TABLE
from pacnet_shared.rules.state import PRESENT

_GOOD_PING_MS: Final = 80
_FAIR_PING_MS: Final = 160


class _Card(NamedTuple):
    name: str
    name_colour: Colour
    score: int | None
    status: str
    status_colour: Colour
    # In Versus, the share of the target that they have.
    progress: float | None = None


def draw_seat_cards(surface: pygame.Surface, layout: Layout, picture: Picture) -> None:
    own_seats, unit = picture.own_seats(), layout.unit_px
    for seat, box in enumerate(layout.cards):
        card, colour = _card(picture, seat), palette.SEAT_COLOURS[seat]
        surface.blit(plate(box.size, unit, colour if seat in own_seats else None), box)
        roomy = box.width > 2 * box.height
        (_draw_wide if roomy else _draw_narrow)(surface, layout, picture, seat, card)
        if card.progress is not None:
            bar = pygame.Rect(0, 0, box.width - unit, max(1, unit // 9))
            bar.midbottom = box.centerx, box.bottom - unit // 5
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
        status, colour = "AWAY", palette.ORANGE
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


def _draw_wide(
    surface: pygame.Surface, layout: Layout, picture: Picture, seat: int, card: _Card
) -> None:
    box, unit, small = layout.cards[seat], layout.unit_px, text_scale(layout, 0.55)
    left, right = box.left + 3.1 * unit, box.right - 0.5 * unit
    upper, lower = box.top + 0.6 * unit, box.top + 1.45 * unit
    icon = _icon(picture, seat, round(2.2 * unit))
    sprites.blit_centred(surface, icon, (box.left + 1.6 * unit, box.centery - 0.05 * unit))
    colour = palette.SEAT_COLOURS[seat]
    font.draw_text(surface, SEAT_TABLE[seat].name.upper(), (left, upper), small, colour)
    font.draw_text(surface, card.status, (right, upper), small, card.status_colour, "right")
    if card.score is not None:
        scale, at = text_scale(layout, 0.7), (right, lower + 0.15 * unit)
        right = font.draw_text(surface, str(card.score), at, scale, align="right").left - unit / 3
    width = round(right - left)
    labels.draw_label(surface, card.name, (left, lower), unit, card.name_colour, max_width=width)


def _draw_narrow(
    surface: pygame.Surface, layout: Layout, picture: Picture, seat: int, card: _Card
) -> None:
    box, unit = layout.cards[seat], layout.unit_px
    icon = _icon(picture, seat, round(1.4 * unit))
    sprites.blit_centred(surface, icon, (box.left + 0.95 * unit, box.top + unit))
    right, room = box.right - 0.3 * unit, box.width - 2 * unit
    if card.score is not None:
        scale = font.fitting_scale(str(card.score), text_scale(layout, 0.6), room)
        font.draw_text(
            surface, str(card.score), (right, box.top + 0.4 * unit), scale, align="right"
        )
    at, size_px = (right, box.top + 1.1 * unit), round(0.62 * unit)
    labels.draw_label(surface, card.status, at, size_px, card.status_colour, "right")
    at, size_px = (box.centerx, box.top + 1.9 * unit), round(0.85 * unit)
    width = box.width - unit // 2
    labels.draw_label(surface, card.name, at, size_px, card.name_colour, "centre", width)
