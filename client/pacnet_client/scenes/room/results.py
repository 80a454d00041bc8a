"""After a game: Classic's table and high scores, or Versus's podium and the evening's tally."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from pacnet_client.render import palette, sprites
from pacnet_client.render.picture import Picture
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.words import counted
from pacnet_shared.geometry import RIGHT
from pacnet_shared.protocol.messages import Score, ScoreSaved, Wins
from pacnet_shared.rules.seats import BLINKY, COMPUTER, NO_SEAT, PACMAN, PINKY
from pacnet_shared.rules.state import Player

_TABLE_ROWS: Final = 7
_ROW_HEIGHT: Final = 15
# By place: where its step stands among the three, and the step's height and colour.
_STEPS: Final = ((1, 52, palette.YELLOW), (0, 38, palette.GREY), (2, 28, palette.ORANGE))
_PANEL_HEIGHT: Final = 141
_RANKING_WIDTH: Final = 122
# In less than this, the ranking goes under the game's own result.
_SIDE_BY_SIDE_WIDTH: Final = 320
_GAP: Final = 8


class Standing(NamedTuple):
    name: str
    player: Player
    own: bool


class Results:
    """Taken as the game ends, because seats change hands and people leave soon after."""

    def __init__(self, picture: Picture) -> None:
        state = self.state = picture.confirmed.copy()
        self.mode = picture.mode
        self._winner = picture.name_of(state.winner)
        self._marks = picture.colour_blind
        self.standings = [
            Standing(picture.name_of(player.id), player, player.id in picture.own_players)
            for player in state.players
        ]
        if not self.mode.has_rivals and state.pacman.driver == COMPUTER:
            earned = state.score - sum(player.pacman_score for player in state.players)
            computer = Player(COMPUTER, PACMAN, score=max(0, earned))
            self.standings.append(Standing("Computer", computer, False))
        self.standings.sort(
            key=lambda each: (each.player.id == state.winner != 0, each.player.score)
        )
        self.standings.reverse()

    @property
    def title(self) -> str:
        if self.mode.has_rivals:
            return "Match over"
        return "Pac-Man wins" if self.state.won else "Game over"

    def height(self, canvas: Canvas, width: float) -> float:
        if width >= _SIDE_BY_SIDE_WIDTH:
            return _PANEL_HEIGHT
        return self._own_height(canvas, width) + _GAP + _PANEL_HEIGHT

    def draw(
        self,
        canvas: Canvas,
        area: Area,
        now_s: float,
        scores: Sequence[Score],
        saved: Sequence[ScoreSaved],
        tally: Sequence[Wins],
    ) -> None:
        if area.width >= _SIDE_BY_SIDE_WIDTH:
            ranking, area = area.cut_right(_RANKING_WIDTH, _GAP)
        else:
            ranking, area = area.cut_bottom(_PANEL_HEIGHT, _GAP)
        if self.mode.has_rivals:
            self._draw_podium(canvas, area, now_s)
            lines = [(each.name, counted(each.wins, "win"), False) for each in tally]
            _draw_ranking(canvas, ranking, "TONIGHT", lines, "Nobody has won yet.")
        else:
            self._draw_table(canvas, area)
            new = {(each.name, each.points) for each in saved if each.rank}
            lines = [(s.name, str(s.points), (s.name, s.points) in new) for s in scores]
            _draw_ranking(canvas, ranking, "HIGH SCORES", lines, "None yet.")
        for each in saved[-1:]:
            if each.rank:
                text, colour = f"Score saved: number {each.rank}", palette.GREEN
            else:
                text, colour = "Score not saved", palette.ORANGE
            canvas.label(text, ranking.middle, ranking.bottom - 12, colour, "centre", 9)

    def _own_height(self, canvas: Canvas, width: float) -> float:
        if self.mode.has_rivals:
            return _PANEL_HEIGHT
        rows = min(len(self.standings), _TABLE_ROWS)
        return canvas.paragraph_height(self._summary(), width) + 15 + rows * _ROW_HEIGHT

    def _summary(self) -> str:
        return f"Pac-Man scored {self.state.score} and reached level {self.state.level}."

    def _draw_table(self, canvas: Canvas, area: Area) -> None:
        top = canvas.paragraph(self._summary(), area.left, area.top, area.width) + 4
        score_x = area.right - 4
        assists_x, catches_x = score_x - 48, score_x - 80
        for heading, x in (
            ("Catches", catches_x + 8),
            ("Assists", assists_x + 8),
            ("Score", score_x),
        ):
            canvas.label(heading, x, top, palette.GREY, "right", 8)
        # In a crowd, the people at this screen still get their rows.
        by_need = sorted(self.standings, key=lambda each: not each.own)[:_TABLE_ROWS]
        for row, each in enumerate(each for each in self.standings if each in by_need):
            y, player = top + 11 + row * _ROW_HEIGHT, each.player
            colour = palette.YELLOW if each.own else palette.WHITE
            canvas.fill((area.left, y, area.width, _ROW_HEIGHT - 1), palette.PANEL)
            if player.seat != NO_SEAT:
                icon = sprites.seat_icon(player.seat, canvas.px(13), self._marks)
                canvas.sprite(icon, area.left + 10, y + 7)
            canvas.name(
                each.name, area.left + 20, y + 2.5, colour, width=catches_x - area.left - 32
            )
            for value, x in ((player.catches, catches_x), (player.assists, assists_x)):
                canvas.label(str(value or "-"), x, y + 2.5, palette.CYAN, "right")
            canvas.text(str(player.score), score_x, y + 3.5, colour, "right", width=44)

    def _draw_podium(self, canvas: Canvas, area: Area, now_s: float) -> None:
        size = canvas.px(30)
        images = (
            sprites.pacman(canvas.px(36), RIGHT, sprites.chomp(now_s * 24)),
            *(sprites.seat_icon(seat, size, self._marks) for seat in (BLINKY, PINKY)),
        )
        floor, columns = area.bottom - 16, area.grid(len(_STEPS), len(_STEPS), 2)
        for place, each in enumerate(self.standings[: len(_STEPS)]):
            column, height, colour = _STEPS[place]
            step = columns[column]._replace(top=floor - height, height=height)
            canvas.fill(step, palette.mix(palette.PANEL, colour, 0.16))
            canvas.outline(step, colour)
            x, big = step.middle, 2 if place == 0 else 1
            canvas.text(str(place + 1), x, step.top + 5 * big, colour, "centre", big)
            canvas.text(str(each.player.score), x, floor - 12, align="centre", width=step.width - 6)
            tall = images[place].height / canvas.scale
            canvas.sprite(images[place], x, step.top - tall / 2)
            name_colour = palette.YELLOW if each.own else palette.WHITE
            canvas.name(each.name, x, step.top - tall - 12, name_colour, "centre", 11, step.width)
        rest = [
            f"{place}. {each.name} {each.player.score}"
            for place, each in enumerate(self.standings, 1)
        ]
        x, width = area.middle, area.width
        canvas.label(
            ",  ".join(rest[len(_STEPS) :]), x, floor + 5, palette.GREY, "centre", 8, width
        )
        # Last turns come after the win, so others may have more points by the end.
        winner = f"{self._winner} is first to {self.mode.target_points(self.state)}!"
        canvas.name(winner, x, area.top, palette.YELLOW, "centre", 12, width)


def _draw_ranking(
    canvas: Canvas, area: Area, heading: str, lines: Sequence[tuple[str, str, bool]], empty: str
) -> None:
    """Each line is a name, a figure, and whether it is new."""
    canvas.fill(area, palette.PANEL, 6)
    canvas.text(heading, area.middle, area.top + 6, palette.PINK, "centre")
    if not lines:
        canvas.label(empty, area.middle, area.top + 57, palette.GREY, "centre", 9)
    for row, (name, figure, new) in enumerate(lines[:10]):
        y, colour = area.top + 19 + row * 10.8, palette.GREEN if new else palette.WHITE
        canvas.label(str(row + 1), area.left + 15, y, palette.GREY, "right", 9)
        used = canvas.label(figure, area.right - 6, y, colour, "right", 9)
        canvas.name(name, area.left + 20, y, colour, size=9, width=area.width - 30 - used)
