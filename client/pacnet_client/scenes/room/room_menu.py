"""The menu over a room, and the lists that it leads to."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pacnet_client.input.actions import Action
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette
from pacnet_client.scenes.menus.how_to_play import HowToPlayScene
from pacnet_client.scenes.menus.settings import SettingsScene
from pacnet_client.scenes.room.rooms import RoomListScene, RoomSettingsScene
from pacnet_client.scenes.room.seats import SeatMenu
from pacnet_client.scenes.room.visit import Visit
from pacnet_client.ui.canvas import MIDDLE, Canvas
from pacnet_client.ui.dialogs import Answer, Dialog, Popup, confirm
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_client.ui.menu import Row
from pacnet_client.ui.scene import MenuScene, Scene, draw_page
from pacnet_client.ui.words import describe_game
from pacnet_shared.protocol.messages import Person
from pacnet_shared.rules.seats import SEAT_NAMES
from pacnet_shared.rules.state import LOBBY, OVER

if TYPE_CHECKING:
    from pacnet_client.scenes.room.game import RoomScene
    from pacnet_client.ui.app import App


def ask_new_game(app: "App", visit: Visit) -> None:
    session = visit.session
    if session.state is None or session.state.phase in (LOBBY, OVER):
        session.new_game()
    elif visit.decides:
        confirm(app, "New game?", "This ends the game under way.", "New game", session.new_game)
    else:
        message = "The game under way ends if most of the players vote for that."
        confirm(app, "New game?", message, "Vote for it", session.new_game)


class RoomMenu(Popup):
    title = "Menu"
    width = 190

    def __init__(self, app: "App", room: "RoomScene") -> None:
        super().__init__(app)
        self._room = room

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and event.means(Action.MENU):
            self.back()
        else:
            super().handle(event)

    def rows(self) -> Sequence[Row]:
        app, visit, plan = self.app, self._room.visit, self._room.visit.plan

        def row(label: str, scene: Callable[[], Scene]) -> Row:
            return Row(label, lambda: app.replace(self, scene()))

        rows = [Row("Resume", self.back), Row("New game", self._new_game)]
        rows.append(row("Seats", lambda: SeatMenu(app, visit, app.devices.latest)))
        if plan.hosting:
            rows.append(Row("Invite friends", self._room.invite))
        if visit.session.is_owner:
            rows.append(row("Game rules", partial(RoomSettingsScene, app, visit)))
        if not plan.solo:
            rows.append(row("People", partial(PeopleScene, app, visit)))
            rows.append(row("Rooms", partial(RoomListScene, app, visit)))
        return [
            *rows,
            row("High scores", partial(HighScoresScene, app, visit)),
            row("Settings", partial(SettingsScene, app)),
            row("How to play", partial(HowToPlayScene, app)),
            Row("Leave", self._leave),
        ]

    def _new_game(self) -> None:
        self.back()
        ask_new_game(self.app, self._room.visit)

    def _leave(self) -> None:
        if warning := self.app.quit_warning():
            confirm(self.app, "Stop hosting?", warning, "Leave", self._room.leave)
        else:
            self._room.leave()


class PeopleScene(MenuScene):
    """Muting and kicking go by this list, so they work on a name that nobody can type."""

    title = "People"
    menu_box = (32, 46, 320, 192)

    def __init__(self, app: "App", visit: Visit) -> None:
        super().__init__(app)
        self._visit = visit

    def rows(self) -> Sequence[Row]:
        return [self._row(person) for person in self._visit.session.view.people]

    def _row(self, person: Person) -> Row:
        session = self._visit.session
        ids = {each.player for each in person.players}
        players = (
            [each for each in session.state.players if each.id in ids] if session.state else []
        )
        facts = [(*SEAT_NAMES, "queueing")[each.seat] for each in players] or ["watching"]
        facts += ["owner"] * (person.member == session.view.owner) + ["bot"] * person.is_bot
        facts += ["muted"] * (person.member in self._visit.muted)
        label = f"#{person.member}  {person.name}"
        if session.welcome and person.member == session.welcome.member:
            return Row(f"{label} (you)", value=", ".join(facts), typed=True, colour=palette.GREEN)
        choose = partial(self._choose, person)
        help = f"Ping {person.ping_ms} ms. Choose to mute or kick."
        return Row(label, choose, ", ".join(facts), help=help, typed=True)

    def _choose(self, person: Person) -> None:
        visit, member = self._visit, person.member
        answers: list[Answer] = [
            ("Unmute" if member in visit.muted else "Mute", partial(visit.toggle_mute, member))
        ]
        if visit.decides or not visit.session.view.owner:
            kick = partial(visit.session.kick, member)
            answers.append(("Kick" if visit.decides else "Vote to kick", kick))
        self.app.push(Dialog(self.app, f"Number {member}", person.name, [*answers, ("Back", None)]))


class HighScoresScene(Scene):
    def __init__(self, app: "App", visit: Visit) -> None:
        super().__init__(app)
        self._session = visit.session

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and event.means(Action.BACK, Action.CONFIRM):
            self.app.remove(self)

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "High scores")
        state, scores = self._session.state, self._session.high_scores
        if state is not None:
            about = describe_game(state) + (" · against people" if state.hunted else "")
            canvas.label(about, MIDDLE, 42, palette.GREY, "centre", width=340)
        if not scores:
            canvas.label("None yet. The first is yours to set.", MIDDLE, 130, align="centre")
        for place, score in enumerate(scores):
            y, colour = 64 + place * 19, palette.SEAT_COLOURS[place % len(palette.SEAT_COLOURS)]
            canvas.text(str(place + 1), 76, y + 1.5, colour, "right")
            canvas.label(score.name, 88, y - 1, colour, size=12, width=116)
            canvas.text(str(score.points), 266, y + 1.5, colour, "right", width=58)
            canvas.label(f"level {score.level}", 278, y, palette.GREY, width=70)
        draw_hints(canvas, self.app, [Hint(Action.BACK, "Back")])
