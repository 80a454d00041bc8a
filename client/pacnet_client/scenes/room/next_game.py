"""Under the results: who plays what next, and who is ready."""

from functools import partial
from typing import Final

from pacnet_client.render import palette, sprites
from pacnet_client.render.picture import Picture
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.sections import Section
from pacnet_shared.rules.seats import NO_SEAT
from pacnet_shared.rules.state import PRESENT, Player

_HEADING_WIDTH: Final = 36
_CHIP_WIDTH: Final = 72
_CHIP_HEIGHT: Final = 14


def next_game_section(picture: Picture, width: float) -> Section:
    players = sorted(picture.confirmed.players, key=lambda player: player.seat)
    columns = max(1, min(len(players), int((width - _HEADING_WIDTH) // _CHIP_WIDTH)))
    rows = -(-len(players) // columns) if len(players) > 1 else 0
    return Section(rows * _CHIP_HEIGHT, partial(_draw, picture, players, columns))


def _draw(
    picture: Picture, players: list[Player], columns: int, canvas: Canvas, area: Area
) -> None:
    heading, area = area.cut_left(_HEADING_WIDTH)
    canvas.text("NEXT", heading.left, heading.top + 3, palette.PINK)
    for player, chip in zip(players, area.grid(len(players), columns, 1), strict=True):
        canvas.fill(chip, palette.mix(palette.PANEL, palette.GREEN, 0.22 * player.ready))
        x, y = chip.left + 8, chip.centre_y
        if player.seat == NO_SEAT:
            canvas.label("…", x, y - 6, palette.ORANGE, "centre")
        else:
            canvas.sprite(sprites.seat_icon(player.seat, canvas.px(11), picture.colour_blind), x, y)
        colour = palette.YELLOW if player.id in picture.own_players else palette.WHITE
        colour = colour if player.presence == PRESENT else palette.GREY
        room = chip.width - 18 - 9 * player.ready
        canvas.name(picture.name_of(player.id), x + 8, y - 4.2, colour, size=9, width=room)
        if player.ready:
            canvas.text("✓", chip.right - 2, y - 3.5, palette.GREEN, "right")
