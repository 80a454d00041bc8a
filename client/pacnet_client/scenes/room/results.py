"""After a game: Classic's table and high scores, or Versus's podium and the evening's tally."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from pacnet_client.render import palette, sprites
from pacnet_client.render.picture import Picture
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.words import counted
from pacnet_shared.geometry import RIGHT
from pacnet_shared.protocol.messages import Score, ScoreSaved, Wins
from pacnet_shared.rules.seats import BLINKY, COMPUTER, NO_SEAT, PACMAN, PINKY
from pacnet_shared.rules.state import Player

_TABLE_ROWS: Final = 7
_ROW_HEIGHT: Final = 15
# By place: the middle of its step, and the step's height and colour.
_STEPS: Final = ((126, 52, palette.YELLOW), (58, 38, palette.GREY), (194, 28, palette.ORANGE))
_FLOOR: Final = 166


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

    def draw(
        self,
        canvas: Canvas,
        now_s: float,
        scores: Sequence[Score],
        saved: Sequence[ScoreSaved],
        tally: Sequence[Wins],
    ) -> None:
        if self.mode.has_rivals:
            self._draw_podium(canvas, now_s)
            lines = [(each.name, counted(each.wins, "win"), False) for each in tally]
            _draw_ranking(canvas, "TONIGHT", lines, "Nobody has won yet.")
        else:
            self._draw_table(canvas)
            new = {(each.name, each.points) for each in saved if each.rank}
            lines = [(s.name, str(s.points), (s.name, s.points) in new) for s in scores]
            _draw_ranking(canvas, "HIGH SCORES", lines, "None yet.")
        for each in saved[-1:]:
            if each.rank:
                text, colour = f"Score saved: number {each.rank}", palette.GREEN
            else:
                text, colour = "Score not saved", palette.ORANGE
            canvas.label(text, 305, 172, colour, "centre", 9)

    def _draw_table(self, canvas: Canvas) -> None:
        summary = f"Pac-Man scored {self.state.score} and reached level {self.state.level}."
        canvas.label(summary, 24, 45, width=212)
        for heading, x in (("Catches", 156), ("Assists", 190), ("Score", 232)):
            canvas.label(heading, x, 62, palette.GREY, "right", 8)
        # In a crowd, the people at this screen still get their rows.
        by_need = sorted(self.standings, key=lambda each: not each.own)[:_TABLE_ROWS]
        for row, each in enumerate(each for each in self.standings if each in by_need):
            y, player = 73 + row * _ROW_HEIGHT, each.player
            colour = palette.YELLOW if each.own else palette.WHITE
            canvas.fill((20, y, 216, _ROW_HEIGHT - 1), palette.PANEL)
            if player.seat != NO_SEAT:
                icon = sprites.seat_icon(player.seat, canvas.px(13), self._marks)
                canvas.sprite(icon, 30, y + 7)
            canvas.label(each.name, 40, y + 2.5, colour, width=96)
            for value, x in ((player.catches, 148), (player.assists, 182)):
                canvas.label(str(value or "-"), x, y + 2.5, palette.CYAN, "right")
            canvas.text(str(player.score), 232, y + 3.5, colour, "right", width=46)

    def _draw_podium(self, canvas: Canvas, now_s: float) -> None:
        size = canvas.px(30)
        images = (
            sprites.pacman(canvas.px(36), RIGHT, sprites.chomp(now_s * 24)),
            *(sprites.seat_icon(seat, size, self._marks) for seat in (BLINKY, PINKY)),
        )
        for place, each in enumerate(self.standings[: len(_STEPS)]):
            x, height, colour = _STEPS[place]
            top = _FLOOR - height
            canvas.fill((x - 33, top, 66, height), palette.mix(palette.PANEL, colour, 0.16))
            canvas.outline((x - 33, top, 66, height), colour)
            big = 2 if place == 0 else 1
            canvas.text(str(place + 1), x, top + 5 * big, colour, "centre", big)
            canvas.text(str(each.player.score), x, _FLOOR - 12, align="centre", width=60)
            tall = images[place].height / canvas.scale
            canvas.sprite(images[place], x, top - tall / 2)
            name_colour = palette.YELLOW if each.own else palette.WHITE
            canvas.label(each.name, x, top - tall - 12, name_colour, "centre", 11, 68)
        rest = [
            f"{place}. {each.name} {each.player.score}"
            for place, each in enumerate(self.standings, 1)
        ]
        canvas.label(",  ".join(rest[len(_STEPS) :]), 126, 171, palette.GREY, "centre", 8, 216)
        # Last turns come after the win, so others may have more points by the end.
        winner = f"{self._winner} is first to {self.mode.target_points(self.state)}!"
        canvas.label(winner, 126, 43, palette.YELLOW, "centre", 12, 212)


def _draw_ranking(
    canvas: Canvas, heading: str, lines: Sequence[tuple[str, str, bool]], empty: str
) -> None:
    """Each line is a name, a figure, and whether it is new."""
    canvas.fill((244, 43, 122, 141), palette.PANEL, 6)
    canvas.text(heading, 305, 49, palette.PINK, "centre")
    if not lines:
        canvas.label(empty, 305, 100, palette.GREY, "centre", 9)
    for row, (name, figure, new) in enumerate(lines[:10]):
        y, colour = 62 + row * 10.8, palette.GREEN if new else palette.WHITE
        canvas.label(str(row + 1), 259, y, palette.GREY, "right", 9)
        used = canvas.label(figure, 360, y, colour, "right", 9)
        canvas.label(name, 264, y, colour, size=9, width=92 - used)
