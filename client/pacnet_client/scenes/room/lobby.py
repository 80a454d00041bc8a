"""The lobby's page: the five seats, who is ready, the queue and the countdown."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pacnet_client.input.actions import POINTER, Action
from pacnet_client.render import palette, sprites
from pacnet_client.render.picture import Picture
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import MIDDLE, Canvas
from pacnet_client.ui.words import describe_game
from pacnet_shared.geometry import RIGHT, TICKS_PER_S
from pacnet_shared.rules import roster
from pacnet_shared.rules.seats import ANY_SEAT, PACMAN, SEAT_TABLE
from pacnet_shared.rules.state import PRESENT, State

_CARD_WIDTH: Final = 66
_CARD_PITCH: Final = 70
_CARD_TOP: Final = 56
_CARD_HEIGHT: Final = 84


def draw_lobby(
    canvas: Canvas, picture: Picture, room: str | None, choose_seat: Callable[[int], object]
) -> None:
    state = picture.confirmed
    about = f"{room} · {describe_game(state)}" if room else describe_game(state)
    canvas.label(about, MIDDLE, 40, palette.GREY, "centre", width=340)
    for seat in picture.mode.seats_for(ANY_SEAT):
        x = MIDDLE + (seat - 2) * _CARD_PITCH
        _draw_card(canvas, picture, seat, x)
        box = (x - _CARD_WIDTH / 2, _CARD_TOP, _CARD_WIDTH, _CARD_HEIGHT)
        canvas.hotspot(box, partial(choose_seat, seat))
    waiting = [
        f"{place}. {picture.name_of(player.id)}{' (ready)' * player.ready}"
        for place, player in enumerate(roster.queue(state), 1)
    ]
    if waiting:
        line = "Next up: " + ",  ".join(waiting)
        canvas.label(line, MIDDLE, 145, palette.ORANGE, "centre", 9, 344)


def draw_countdown(canvas: Canvas, app: App, picture: Picture, y: float) -> None:
    state = picture.confirmed
    own = [player for player in state.players if player.id in picture.own_players]
    starting = f"STARTING IN {seconds_left(state)}" if state.countdown_ticks else ""
    if not all(player.ready for player in own):
        tapping = app.devices.latest == POINTER
        how = "TAP HERE" if tapping else f"PRESS {app.devices.label(Action.READY)}"
        text, colour = ". ".join(filter(None, (starting, f"{how} WHEN READY"))), palette.YELLOW
    elif starting:
        text, colour = starting, palette.GREEN
    else:
        text, colour = "WAITING FOR THE PLAYERS", palette.GREY
    canvas.text(text, MIDDLE, y, colour, "centre", width=340)
    canvas.hotspot((MIDDLE - 170, y - 6, 340, 19), partial(app.act, Action.READY))


def seconds_left(state: State) -> int:
    return -(-state.countdown_ticks // TICKS_PER_S)


def _draw_card(canvas: Canvas, picture: Picture, seat: int, x: float) -> None:
    player, colour = roster.holder_of(picture.confirmed, seat), palette.SEAT_COLOURS[seat]
    own = player is not None and player.id in picture.own_players
    box = (x - _CARD_WIDTH / 2, _CARD_TOP, _CARD_WIDTH, _CARD_HEIGHT)
    canvas.fill(box, palette.mix(palette.PANEL, colour, 0.14 * own), 6)
    canvas.outline(box, colour if own else palette.mix(palette.PANEL, palette.DARK_GREY, 0.6), 6)
    canvas.text(SEAT_TABLE[seat].name.upper(), x, _CARD_TOP + 6, colour, "centre")

    size, now_s = canvas.px(36), picture.now_s if player else 0
    if seat == PACMAN:
        image = sprites.pacman(size, RIGHT, sprites.chomp(1 + now_s * 24))
    else:
        image = sprites.ghost(size, colour, RIGHT, sprites.ripple(now_s), picture.mark(seat))
    if player is None:
        image = image.copy()
        image.set_alpha(80)
    canvas.sprite(image, x, _CARD_TOP + 35)

    name = picture.name_of(player.id) if player else "Computer"
    name_colour = palette.WHITE if player else palette.GREY
    canvas.label(name, x, _CARD_TOP + 55, name_colour, "centre", width=_CARD_WIDTH - 4)
    if player is None:
        canvas.label("free", x, _CARD_TOP + 69, palette.GREY, "centre", 9)
    elif player.presence != PRESENT:
        canvas.text("AWAY", x, _CARD_TOP + 70, palette.ORANGE, "centre")
    elif player.ready:
        canvas.text("✓READY", x, _CARD_TOP + 70, palette.GREEN, "centre")
    else:
        canvas.label("not ready", x, _CARD_TOP + 69, palette.GREY, "centre", 9)
