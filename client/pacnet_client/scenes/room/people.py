"""Who is in the room, and what can be done about them."""

from collections.abc import Callable, Sequence
from functools import partial

from pacnet_client.render import palette
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Answer, Dialog
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_shared.protocol.messages import Kicked, Person
from pacnet_shared.rules.seats import NO_SEAT, SEAT_TABLE


class PeopleScene(MenuScene):
    """Muting and kicking go by this list, so they work on a name that nobody can type."""

    title = "People"
    menu_width = 320

    def __init__(self, app: App, stay: Stay) -> None:
        super().__init__(app)
        self._stay, self._session = stay, stay.session

    def rows(self) -> Sequence[Row]:
        view = self._session.view
        rows = [row for person in view.people for row in self._rows_of(person)]
        if view.kicked and self._session.is_owner:
            rows += [Row("Kicked", colour=palette.PINK), *map(self._kicked_row, view.kicked)]
        return rows

    def _rows_of(self, person: Person) -> list[Row]:
        """One for each player at their screen, or one for a watcher."""
        us, suffix, colour = self._session.us, "", palette.WHITE
        choose: Callable[[], None] | None = partial(self._choose, person)
        help = f"Ping {person.ping_ms} ms. Choose to mute or kick."
        if person == us:
            choose, suffix, colour = None, " (you)", palette.GREEN
        elif self._is_ours(person):
            suffix = " (your computer)"
        facts = ["owner"] * person.is_owner + ["bot"] * person.is_bot
        facts += ["muted"] * (person.tag in self._stay.chat.muted)
        lines = [(name, self._doing(player)) for player, name in person.players]
        (name, doing), *guests = lines or [(person.name, "watching")]
        beside = f"at {name}'s screen"
        return [
            Row(name + suffix, choose, ", ".join([doing, *facts]), None, help, True, colour),
            *(
                Row(guest, choose, f"{doing}, {beside}", None, help, True)
                for guest, doing in guests
            ),
        ]

    def _is_ours(self, person: Person) -> bool:
        """Another window, or a bot, that shares our secret."""
        return self._session.us is not None and person.tag == self._session.us.tag

    def _doing(self, player_id: int) -> str:
        player = self._session.state.player(player_id) if self._session.state else None
        return SEAT_TABLE[player.seat].name if player and player.seat != NO_SEAT else "queueing"

    def _kicked_row(self, kicked: Kicked) -> Row:
        unkick = partial(self._session.ask.unkick, kicked.tag)
        return Row(kicked.name, unkick, "Let back in", help="They can then join again.", typed=True)

    def _choose(self, person: Person) -> None:
        chat, owner = self._stay.chat, self._session.is_owner
        mute = "Unmute" if person.tag in chat.muted else "Mute"
        answers: list[Answer] = [(mute, partial(chat.toggle_mute, person.tag))]
        message = f"{person.name}\nA mute hides their chat from you alone."
        if not person.is_owner or self._is_ours(person):
            kick = partial(self._session.ask.kick, person.member)
            answers.append(("Kick" if owner else "Vote to kick", kick))
            message += " A kick removes everyone at their screen from this room."
        self.app.push(Dialog(self.app, "Mute or kick", message, [*answers, ("Back", None)]))
