"""Who came where: a podium for rivals, and a table for the rest."""

from collections.abc import Sequence
from typing import Final

from pacnet_client.render import palette, sprites
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.words import counted
from pacnet_shared.rules.seats import COMPUTER, NO_SEAT, SEAT_TABLE, is_pacman
from pacnet_shared.rules.standings import Standing

_ROW_HEIGHT: Final = 13
_HEADINGS_HEIGHT: Final = 10
_PODIUM_HEIGHT: Final = 86
# Below the podium, a longer list than this gives only places and names.
_MOST_WITH_RESULTS: Final = 4
# Where the first, second and third in the list stand.
_COLUMNS: Final = (1, 0, 2)
# By place, so that those who share one stand equally high.
_STEPS: Final = {1: (46, palette.YELLOW), 2: (35, palette.GREY), 3: (26, palette.ORANGE)}


class Standings:
    def __init__(self, picture: Picture, standings: Sequence[Standing]) -> None:
        self.picture = picture
        self.standings = standings

    def name_of(self, standing: Standing) -> str:
        if standing.player_id != COMPUTER:
            return self.picture.name_of(standing.player_id)
        several = self.picture.mode.pacman_count > 1
        return SEAT_TABLE[standing.seat].name if several else "Computer"

    def _colour_of(self, standing: Standing) -> Colour:
        return palette.YELLOW if standing.player_id in self.picture.own_players else palette.WHITE

    def _draw_icon(self, canvas: Canvas, standing: Standing, size: int, x: float, y: float) -> None:
        """As what they played."""
        if standing.seat != NO_SEAT:
            marks = self.picture.colour_blind
            canvas.sprite(sprites.seat_icon(standing.seat, canvas.px(size), marks), x, y)


class Table(Standings):
    def height(self, canvas: Canvas, width: float) -> float:
        return _HEADINGS_HEIGHT + len(self.standings) * _ROW_HEIGHT

    def draw(self, canvas: Canvas, area: Area) -> None:
        columns, score_x = self.picture.mode.columns, area.right - 4
        places = [score_x - 42 - 34 * index for index in reversed(range(len(columns)))]
        for (heading, _), x in zip((*columns, ("Score", "")), (*places, score_x), strict=True):
            canvas.label(heading, x, area.top, palette.GREY, "right", 8)
        # Ghosts score in another way, so they follow the Pac-Men whatever their points.
        for row, each in enumerate(sorted(self.standings, key=lambda s: not is_pacman(s.seat))):
            y, colour = area.top + _HEADINGS_HEIGHT + row * _ROW_HEIGHT, self._colour_of(each)
            canvas.fill((area.left, y, area.width, _ROW_HEIGHT - 1), palette.PANEL)
            self._draw_icon(canvas, each, 11, area.left + 9, y + 6)
            room = places[0] - area.left - 38
            canvas.name(self.name_of(each), area.left + 18, y + 1.5, colour, width=room)
            # Nothing is counted for the computer, and a dash would say that it had none.
            if player := self.picture.confirmed.player(each.player_id):
                for (_, field), x in zip(columns, places, strict=True):
                    count = str(getattr(player, field) or "-")
                    canvas.label(count, x - 4, y + 1.5, palette.CYAN, "right")
            canvas.label(str(each.points), score_x, y + 1.5, colour, "right")


class Podium(Standings):
    def height(self, canvas: Canvas, width: float) -> float:
        return _PODIUM_HEIGHT + 2 + canvas.paragraph_height(self._others(), width, 8)

    def draw(self, canvas: Canvas, area: Area) -> None:
        floor, columns = area.top + _PODIUM_HEIGHT, area.grid(len(_COLUMNS), len(_COLUMNS), 2)
        for column, each in zip(_COLUMNS, self.standings, strict=False):
            height, colour = _STEPS[each.place]
            step = columns[column]._replace(top=floor - height, height=height)
            x, big = step.middle, 2 if each.place == 1 else 1
            canvas.fill(step, palette.mix(palette.PANEL, colour, 0.16))
            canvas.outline(step, colour)
            canvas.text(str(each.place), x, step.top + 4 * big, colour, "centre", big)
            canvas.label(self._result(each), x, floor - 12, align="centre", width=step.width - 4)
            self._draw_icon(canvas, each, 26, x, step.top - 13)
            name, colour = self.name_of(each), self._colour_of(each)
            canvas.name(name, x, step.top - 38, colour, "centre", 11, step.width)
        others = self._others()
        canvas.paragraph(others, area.middle, floor + 2, area.width, palette.GREY, "centre", 8)

    def _result(self, standing: Standing) -> str:
        return counted(standing.wins, "round") if standing.wins else str(standing.points)

    def _others(self) -> str:
        others = self.standings[len(_COLUMNS) :]
        if len(others) > _MOST_WITH_RESULTS:
            return ", ".join(f"{s.place}. {self.name_of(s)}" for s in others)
        return ", ".join(f"{s.place}. {self.name_of(s)} ({self._result(s)})" for s in others)
