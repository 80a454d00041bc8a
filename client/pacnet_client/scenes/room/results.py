"""After a game: who won, the awards, the evening's tally and the high scores."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from pacnet_client.render import palette
from pacnet_client.render.picture import Picture
from pacnet_client.scenes.room.awards import awards_for
from pacnet_client.scenes.room.standings import Podium, Table
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.sections import Section
from pacnet_client.ui.words import counted, listed
from pacnet_shared.rules.seats import COMPUTER, PACMAN, is_pacman
from pacnet_shared.rules.standings import Standing, placed

_PANEL_WIDTH: Final = 122
_LINE_HEIGHT: Final = 10
_LEAST_PANEL_LINES: Final = 10
# Beside the high scores, the tally has room for only its leaders.
_SHORT_TALLY: Final = 3
_AWARD_WIDTH: Final = 104
_AWARD_HEIGHT: Final = 22
# In less than this, the panel goes under all the rest.
_SIDE_BY_SIDE_WIDTH: Final = 320
_GAP: Final = 8

# A name, a figure, and whether it has just been set.
_Entry = tuple[str, str, bool]


class Results:
    """Taken as the game ends, because seats change hands and people leave soon after."""

    def __init__(self, picture: Picture, stay: Stay) -> None:
        state = self.state = picture.confirmed.copy()
        self.picture = replace(picture, state=state, confirmed=state)
        self.mode = picture.mode
        self.awards = awards_for(state.players)
        self._stay = stay
        standings = self.mode.standings(state)
        if not any(is_pacman(each.seat) for each in standings) and not self.mode.has_rivals:
            earned = max(0, state.score - sum(player.pacman_score for player in state.players))
            standings = placed([*standings, Standing(0, COMPUTER, PACMAN, earned)])
        self.places = (Podium if self.mode.has_rivals else Table)(self.picture, standings)

    @property
    def title(self) -> str:
        if self.mode.has_rivals:
            return "Match over"
        if self.state.ticks_left() == 0:
            return "Time's up"
        return "Victory" if self.state.won else "Game over"

    def sections(self, canvas: Canvas, width: float, next_game: Section) -> list[Section]:
        rows = -(-len(self.awards) // _award_columns(width))
        awards = Section(rows * _AWARD_HEIGHT, self._draw_awards)
        panel = Section((_LEAST_PANEL_LINES + 1) * _LINE_HEIGHT, self._draw_panel)
        if width < _SIDE_BY_SIDE_WIDTH:
            outcome = Section(self._outcome_height(canvas, width), self._draw_outcome)
            return [outcome, awards, next_game, panel]
        height = max(panel.height, self._outcome_height(canvas, width - _PANEL_WIDTH - _GAP))
        return [Section(height, self._draw_side_by_side), awards, next_game]

    def _headline(self) -> str:
        state = self.state
        if not self.mode.has_rivals:
            who = "Pac-Man" if self.mode.pacman_count == 1 else "The team"
            return f"{who} scored {state.score} and reached level {state.level}."
        if not self.mode.winners(state):
            return "The computer wins!"
        firsts = [self.places.name_of(each) for each in self.places.standings if each.place == 1]
        return f"{listed(firsts)} {'wins' if len(firsts) == 1 else 'share the win'}!"

    def _outcome_height(self, canvas: Canvas, width: float) -> float:
        headline = canvas.paragraph_height(self._headline(), width)
        return headline + 2 + self.places.height(canvas, width)

    def _draw_side_by_side(self, canvas: Canvas, area: Area) -> None:
        panel, outcome = area.cut_right(_PANEL_WIDTH, _GAP)
        self._draw_outcome(canvas, outcome)
        self._draw_panel(canvas, panel)

    def _draw_outcome(self, canvas: Canvas, area: Area) -> None:
        colour = palette.YELLOW if self.mode.has_rivals else palette.WHITE
        y = canvas.paragraph(self._headline(), area.middle, area.top, area.width, colour, "centre")
        self.places.draw(canvas, area.cut_top(y + 2 - area.top)[1])

    def _draw_awards(self, canvas: Canvas, area: Area) -> None:
        cells = area.grid(len(self.awards), _award_columns(area.width))
        for (title, player_id, reason), cell in zip(self.awards, cells, strict=True):
            canvas.text(title.upper(), cell.middle, cell.top + 1, palette.ORANGE, "centre")
            line = f"{self.picture.name_of(player_id)}, {reason}"
            canvas.name(
                line, cell.middle, cell.top + 10.5, align="centre", size=9, width=cell.width
            )

    def _draw_panel(self, canvas: Canvas, area: Area) -> None:
        session, saved = self._stay.session, self._stay.saved_scores
        canvas.fill(area, palette.PANEL, 6)
        area = area.inset(6, 4)
        # Of several at this screen: a failure if there was one, and otherwise the best.
        for each in sorted(saved, key=lambda each: each.rank)[:1]:
            foot, area = area.cut_bottom(9)
            text = f"Score saved: number {each.rank}" if each.rank else "Score not saved"
            colour = palette.GREEN if each.rank else palette.ORANGE
            canvas.label(text, foot.middle, foot.top + 1, colour, "centre", 9)
        tally = [(each.name, counted(each.wins, "win"), False) for each in session.view.tally]
        if self.mode.has_rivals:
            _draw_list(canvas, area, "TONIGHT", tally)
            return
        if tally:
            area = _draw_list(canvas, area, "TONIGHT", tally[:_SHORT_TALLY])
        new = {each.points for each in saved if each.rank}
        scores = [(each.name, str(each.points), each.points in new) for each in session.high_scores]
        _draw_list(canvas, area, "HIGH SCORES", scores)


def _award_columns(width: float) -> int:
    return max(1, int(width // _AWARD_WIDTH))


def _draw_list(canvas: Canvas, area: Area, heading: str, entries: Sequence[_Entry]) -> Area:
    """As many as fit. Returns what is left below them."""
    top, area = area.cut_top(_LINE_HEIGHT + 1)
    canvas.text(heading, top.middle, top.top + 1, palette.PINK, "centre")
    if not entries:
        canvas.label("None yet.", area.middle, area.top + 4, palette.GREY, "centre", 9)
    figures = [figure for _, figure, _ in entries]
    for name, figure, new in entries[: int(area.height // _LINE_HEIGHT)]:
        row, area = area.cut_top(_LINE_HEIGHT)
        colour = palette.GREEN if new else palette.WHITE
        canvas.label(
            str(figures.index(figure) + 1), row.left + 9, row.top, palette.GREY, "right", 9
        )
        used = canvas.label(figure, row.right, row.top, colour, "right", 9)
        canvas.name(name, row.left + 14, row.top, colour, size=9, width=row.width - 18 - used)
    return area.cut_top(2)[1]
