"""In the lobby: who at this screen has which keys or pad, and how one more joins in."""

from functools import partial
from typing import Final, NamedTuple

from pacnet_client.input.actions import ARROWS, WASD, is_pad
from pacnet_client.render import palette
from pacnet_client.render.palette import Colour
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.sections import Section
from pacnet_shared.limits import PLAYERS_PER_CONNECTION

_CARD_WIDTH: Final = 66
_WIDEST_CARD: Final = 110
_CARD_HEIGHT: Final = 24
_GAP: Final = 3
_ANY_PAD: Final = "pad"


class _Card(NamedTuple):
    device: str
    words: str
    # None while it waits for someone.
    colour: Colour | None


def couch_section(canvas: Canvas, app: App, stay: Stay, width: float) -> Section:
    """A phone has no keys to offer, so there it shows only once a second player has joined."""
    cards = _cards(app, stay) if len(stay.couch.players) > canvas.touch else []
    columns = max(1, min(len(cards), int((width + _GAP) // (_CARD_WIDTH + _GAP))))
    height = max(0, -(-len(cards) // columns) * (_CARD_HEIGHT + _GAP) - _GAP)
    return Section(height, partial(_draw, cards, columns))


def _cards(app: App, stay: Stay) -> list[_Card]:
    in_use, cards, pads = stay.couch.devices(), [], 0
    for player, device in in_use.items():
        pads += is_pad(device)
        name = f"Gamepad {pads}" if is_pad(device) else app.devices.steering_label(device)
        cards.append(_Card(name or "Unplugged", stay.session.names[player], stay.colour_of(player)))
    for device in (ARROWS, WASD, _ANY_PAD):
        if device not in in_use.values():
            name = f"Gamepad {pads + 1}" if is_pad(device) else app.devices.steering_label(device)
            cards.append(_Card(name, f"Press {app.devices.join_label(device)} to join", None))
    return cards[:PLAYERS_PER_CONNECTION]


def _draw(cards: list[_Card], columns: int, canvas: Canvas, area: Area) -> None:
    cells = area.centred(columns * _WIDEST_CARD).grid(len(cards), columns, _GAP)
    for (device, words, colour), cell in zip(cards, cells, strict=True):
        canvas.outline(cell, colour or palette.DARK_GREY, 6)
        x, room = cell.middle, cell.width - 4
        canvas.name(device, x, cell.top + 3, palette.GREY, "centre", 8, room)
        canvas.name(words, x, cell.top + 12, colour or palette.GREEN, "centre", 9, room)
