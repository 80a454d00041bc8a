"""A server's high scores. Each set of rules has a ranking of its own."""

from collections.abc import Callable, Sequence
from functools import partial

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.online.session import Session
from pacnet_client.render import palette
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.frames import draw_page
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.scroll import Scroll
from pacnet_shared.protocol.messages import Ranking, Score
from pacnet_shared.rules.seats import CLYDE


class HighScoresScene(Scene):
    """One ranking at a time. In a room, it opens on that room's."""

    def __init__(self, app: App, session: Session, leave: Callable[[], None] | None = None) -> None:
        """`leave` is for when there is no room to go back to."""
        self.app = app
        self._session, self._leave = session, leave
        self._place = 0
        self._scroll = Scroll()
        session.ask.list_rankings()

    def rankings(self) -> list[Ranking]:
        session = self._session
        own = [Ranking(session.ranking_title, session.high_scores)] if session.room else []
        return own + [each for each in session.rankings or () if each not in own]

    def show(self, place: int) -> None:
        self._place, self._scroll = place % max(1, len(self.rankings())), Scroll()

    def handle(self, event: Input) -> None:
        self._scroll.handle(event)
        if not isinstance(event, Press):
            return
        if event.means(Action.BACK):
            (self._leave or partial(self.app.remove, self))()
        elif event.means(Action.LEFT, Action.RIGHT):
            self.show(self._place + (1 if event.means(Action.RIGHT) else -1))
        elif event.means(Action.CONFIRM) and len(self.rankings()) > 1:
            self.app.push(RankingListScene(self.app, self))

    def draw(self, canvas: Canvas) -> None:
        rankings = self.rankings()
        more = [Hint(Action.RIGHT, "Next"), Hint(Action.CONFIRM, "All rankings")]
        hints = [*more * (len(rankings) > 1), Hint(Action.BACK, "Back")]
        body = draw_page(canvas, self.app, "High scores", hints)
        title, scores = rankings[self._place % len(rankings)] if rankings else ("", [])
        title += f" ({self._place + 1} of {len(rankings)})" if len(rankings) > 1 else ""
        y = canvas.paragraph(title, body.middle, body.top, body.width, palette.GREY, "centre")
        body = body.cut_top(y - body.top, 5)[1]
        if not scores and self._session.rankings is not None:
            none = "None yet. The first is yours to set."
            canvas.paragraph(none, body.middle, body.centre_y - 20, body.width, align="centre")
        pitch = 25 if canvas.narrow else 18
        with self._scroll.showing(canvas, body.centred(280), len(scores) * pitch) as area:
            for place, row in enumerate(area.grid(len(scores), 1)):
                _draw_score(canvas, row, place, scores[place])


class RankingListScene(MenuScene):
    title = "Rankings"
    menu_width = 336

    def __init__(self, app: App, scores: HighScoresScene) -> None:
        super().__init__(app)
        self._scores = scores
        self._rows = [self._row(*each) for each in enumerate(scores.rankings())]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def _row(self, place: int, ranking: Ranking) -> Row:
        best = str(ranking.scores[0].points) if ranking.scores else ""
        return Row(ranking.title, partial(self._show, place), best, help=ranking.title, typed=True)

    def _show(self, place: int) -> None:
        self._scores.show(place)
        self.back()


def _draw_score(canvas: Canvas, row: Area, place: int, score: Score) -> None:
    colour, y = palette.SEAT_COLOURS[place % (CLYDE + 1)], row.top + 1
    canvas.text(str(place + 1), row.left + 14, y + 1.5, colour, "right")
    level, row = f"level {score.level}", row.cut_left(22)[1]
    if canvas.narrow:
        canvas.label(level, row.left, y + 11, palette.GREY, size=9)
    else:
        place_for_level, row = row.cut_right(48, 12)
        canvas.label(level, place_for_level.left, y, palette.GREY)
    used = canvas.text(str(score.points), row.right, y + 1.5, colour, "right", width=58)
    canvas.name(score.name, row.left, y - 1, colour, size=12, width=row.width - used - 4)
