"""The seats: who has each, their score and their ping."""

from typing import Final, NamedTuple

import pygame

from pacnet_client.render import font, labels, palette, sprites
from pacnet_client.render.actors import ghost_colour
from pacnet_client.render.hud import label_px, text_scale
from pacnet_client.render.layout import Layout
from pacnet_client.render.names import fitting_size
from pacnet_client.render.palette import Colour
from pacnet_client.render.patches import Patches
from pacnet_client.render.picture import Picture
from pacnet_client.render.plates import plate
from pacnet_shared.rules.roster import holder_of
from pacnet_shared.rules.seats import GHOST_SEATS, SEAT_TABLE, is_ghost, is_pacman
from pacnet_shared.rules.state import ABSENT, ACTIVE, OUT, PRESENT, Ghost, PacMan, Player

_GOOD_PING_MS: Final = 80
_FAIR_PING_MS: Final = 160
# In sizes of the smallest label: the height for two lines, the width for a long name beside a large
# icon, and the least width in which a name that is cut short gets an ellipsis.
_TWO_LINES: Final = 2.1
_ROOMY: Final = 12
_STUB: Final = 3
_AWAY: Final = "AWAY"
_OUT: Final = "OUT"


class _Card(NamedTuple):
    name: str
    name_colour: Colour
    figure: str
    status: str
    status_colour: Colour
    # Among rivals, how much they have of what it takes to win.
    progress: float | None = None
    is_person: bool = True


class _Look(NamedTuple):
    """Of a card's icon."""

    colour: Colour
    marked: bool
    faded: bool


def card_seats(picture: Picture) -> list[int]:
    """The Pac-Men that are in play, and then the ghosts."""
    state = picture.confirmed
    return [pacman.seat for pacman in state.pacmen if pacman.status != ABSENT] + list(GHOST_SEATS)


def draw_seat_cards(
    surface: pygame.Surface, layout: Layout, picture: Picture, patches: Patches
) -> None:
    if not layout.cards or 2 * layout.cards[0].height < layout.least_label_px:
        return
    own_seats = picture.own_seats() + picture.steered_seats()
    for seat, box in zip(card_seats(picture), layout.cards, strict=False):
        card, look = _card(picture, seat), _look(picture, seat)
        patches.show(surface, box, _paint_card, layout, seat, card, look, seat in own_seats)


def _paint_card(
    surface: pygame.Surface, layout: Layout, seat: int, card: _Card, look: _Look, own: bool
) -> None:
    box, unit, colour = surface.get_rect(), layout.unit_px, palette.SEAT_COLOURS[seat]
    surface.blit(plate(box.size, unit, colour if own else None), box)
    inside = box.inflate(-2 * (unit // 4), 0)
    two_lines = box.height >= _TWO_LINES * layout.least_label_px
    # On a narrow card the icon keeps to the first line, and the name runs beneath it.
    beneath = two_lines and box.width < _ROOMY * layout.least_label_px
    room_px = box.height // 2 if beneath else box.height
    icon_px = round(min(0.95 * room_px if beneath else 0.85 * room_px, 2.2 * unit))
    centre = inside.left + icon_px / 2, box.top + room_px / 2 + beneath * unit / 8
    sprites.blit_centred(surface, _icon(seat, look, icon_px), centre)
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
    actor = state.actor(seat)
    # A ghost may be lent to someone who holds another seat.
    player = state.player(actor.driver) or holder_of(state, seat)
    is_out = isinstance(actor, PacMan) and actor.status == OUT
    figure, progress = _result(picture, seat, player)
    if player is None:
        ally = actor.ally if isinstance(actor, Ghost) else 0
        name = f"With {picture.name_of(ally)}" if ally else "Computer"
        return _Card(name, palette.GREY, figure, _OUT * is_out, palette.GREY, progress, False)
    ping_ms = picture.pings_ms.get(player.id)
    if player.presence != PRESENT:
        status, colour = _AWAY, palette.ORANGE
    elif is_out or ping_ms is None:
        status, colour = _OUT * is_out, palette.GREY
    else:
        status, colour = f"{min(ping_ms, 999)}ms", _ping_colour(ping_ms)
    return _Card(picture.name_of(player.id), palette.WHITE, figure, status, colour, progress)


def _result(picture: Picture, seat: int, player: Player | None) -> tuple[str, float | None]:
    """A seat's points or rounds, and how near that is to winning."""
    state, mode = picture.confirmed, picture.mode
    target, rounds = mode.target_points(state), state.settings.rounds_to_win
    if mode.has_rivals and not target:
        if is_ghost(seat):
            return "", None
        wins = (player or state.pacman_in(seat)).wins
        return f"{wins}/{rounds}", min(1, wins / rounds)
    if player is not None:
        return str(player.score), min(1, player.score / target) if target else None
    if is_ghost(seat) or mode.has_rivals:
        return "", None
    return str(state.pacman_in(seat).score if len(state.pacmen) > 1 else state.score), None


def _ping_colour(ping_ms: int) -> Colour:
    if ping_ms <= _GOOD_PING_MS:
        return palette.GREEN
    return palette.ORANGE if ping_ms <= _FAIR_PING_MS else palette.RED


def _look(picture: Picture, seat: int) -> _Look:
    state, marked = picture.confirmed, picture.colour_blind
    if is_pacman(seat):
        return _Look(palette.SEAT_COLOURS[seat], marked, state.pacman_in(seat).status != ACTIVE)
    return _Look(ghost_colour(state, state.ghosts[seat - 1]), marked, False)


def _icon(seat: int, look: _Look, size_px: int) -> pygame.Surface:
    if is_ghost(seat):
        return sprites.ghost(size_px, look.colour, mark=seat * look.marked)
    icon = sprites.seat_icon(seat, size_px, look.marked)
    return sprites.faded(icon) if look.faded else icon


def _draw_heading(
    surface: pygame.Surface, layout: Layout, box: pygame.Rect, seat: int, card: _Card
) -> None:
    """The seat and the score. A score that needs the whole line gets it."""
    y, small = box.top + 0.27 * box.height, text_scale(layout, 0.55)
    right = _draw_figure(surface, card, box.right, y, text_scale(layout, 0.7))
    text, colour = SEAT_TABLE[seat].name.upper(), palette.SEAT_COLOURS[seat]
    if card.status in (_AWAY, _OUT):
        text, colour = card.status, card.status_colour
    if box.left + font.text_size(text, small)[0] <= right:
        font.draw_text(surface, text, (box.left, y - font.CAP_HEIGHT * small / 2), small, colour)


def _draw_second_line(
    surface: pygame.Surface, layout: Layout, box: pygame.Rect, card: _Card
) -> None:
    """The name, and the ping if the name leaves room for it."""
    size_px = label_px(layout, min(1, 0.42 * box.height / layout.unit_px))
    line = pygame.Rect(box.topleft, (box.width, size_px))
    line.centery, small = box.top + round(0.69 * box.height), text_scale(layout, 0.55)
    end = _draw_name(surface, layout, line, card)
    if (
        card.status not in (_AWAY, _OUT)
        and end + font.text_size(f" {card.status}", small)[0] <= box.right
    ):
        at = box.right, line.centery - font.CAP_HEIGHT * small / 2
        font.draw_text(surface, card.status, at, small, card.status_colour, "right")


def _draw_one_line(surface: pygame.Surface, layout: Layout, box: pygame.Rect, card: _Card) -> None:
    right = _draw_figure(surface, card, box.right, box.centery, text_scale(layout, 0.55))
    line = pygame.Rect(box.topleft, (right - box.left, label_px(layout, 0.95)))
    line.centery = box.centery
    if card.status in (_AWAY, _OUT):
        card = card._replace(name_colour=card.status_colour)
    if name := _name_within(card, layout.least_label_px, line.width):
        _draw_name(surface, layout, line, card._replace(name=name))


def _name_within(card: _Card, size_px: int, width_px: int) -> str:
    """A few letters tell friends apart, and an ellipsis would take the room of two of them."""
    if card.is_person and width_px >= _STUB * size_px:
        return card.name
    starts = labels.wrap_label(card.name, size_px, width_px) if card.is_person else ()
    name = starts[0] if starts else card.name
    return name if labels.label_size(name, size_px)[0] <= width_px else ""


def _draw_figure(surface: pygame.Surface, card: _Card, right: int, y: float, scale: float) -> int:
    """Returns the x at which words to its left must end."""
    if not card.figure:
        return right
    at = right, y - font.CAP_HEIGHT * scale / 2
    box = font.draw_text(surface, card.figure, at, scale, align="right")
    return box.left - round(3 * scale)


def _draw_name(surface: pygame.Surface, layout: Layout, line: pygame.Rect, card: _Card) -> int:
    """A long name is set smaller, to show all of it. Returns the x at which it ends."""
    size_px = fitting_size(card.name, line.height, layout.least_label_px, line.width)
    at = line.left, line.centery - 0.45 * size_px
    colour = card.name_colour
    return labels.draw_label(surface, card.name, at, size_px, colour, max_width=line.width).right
