"""Taking a seat, changing it, queueing for one and giving it up."""

from collections.abc import Callable, Sequence
from functools import partial

from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Popup, TextPrompt
from pacnet_client.ui.menu import Row
from pacnet_shared.limits import NAME_CHARS, PLAYERS_PER_CONNECTION
from pacnet_shared.rules import roster
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import ANY_SEAT


def take_seat(stay: Stay, device: str, wish: int) -> None:
    """Now if it is free, and otherwise when seats next go round."""
    player = stay.couch.player_for(device)
    if player is None:
        stay.session.ask.add_player(stay.name, wish, will_wait=True)
    else:
        stay.session.ask.want_seat(wish, player)


def claim_seat(app: App, stay: Stay, device: str) -> None:
    """Someone on the couch has pressed their button."""
    couch = stay.couch
    if not couch.players:
        take_seat(stay, device, ANY_SEAT)
    elif (player := couch.claim(device)) is not None:
        app.toast(f"That is {stay.session.names[player]}'s controller")
    elif len(couch.players) >= PLAYERS_PER_CONNECTION:
        app.toast(f"One screen holds {PLAYERS_PER_CONNECTION} players")
    else:
        name, help = (
            f"Player {len(couch.players) + 1}",
            "You get a seat of your own on this screen.",
        )
        add = partial(couch.add_guest, device)
        app.push(TextPrompt(app, "Who's joining?", add, NAME_CHARS, name, help))


class SeatMenu(Popup):
    title = "Seats"

    def __init__(
        self, app: App, stay: Stay, device: str, done: Callable[[], None] | None = None
    ) -> None:
        """`done` closes the menu that led here, once a choice has been made."""
        super().__init__(app)
        self._done = done or self.back
        self._stay, self._device = stay, device
        self.message = "Choose a taken seat to be next in line for it."
        if stay.is_alone:
            self.message = f"A friend here can press {app.devices.join_labels()} to join in."
        elif (state := stay.session.state) is not None:
            self.message = mode_of(state.settings).seat_note(state) or self.message

    def rows(self) -> Sequence[Row]:
        stay, session, state = self._stay, self._stay.session, self._stay.session.state
        if state is None:
            return []
        own = state.player(stay.couch.player_for(self._device) or 0)
        rows = []
        if own is None:
            rows.append(Row("Any seat", partial(self._choose, ANY_SEAT)))
        mode = mode_of(state.settings)
        for seat in mode.seats:
            holder = roster.holder_of(state, seat.number)
            name = "Free" if holder is None else session.names.get(holder.id, "Taken")
            allowed = own is None or mode.may_move(state, own, seat.number)
            choose: Callable[[], object] | None = (
                partial(self._choose, seat.number) if allowed else None
            )
            if own and holder is own:
                # Else the focus would start on the row that gives the seat up.
                name, choose = "You", choose or self._done
            rows.append(Row(seat.name, choose, name, colour=seat.colour))
        for player in stay.couch.players:
            if len(stay.couch.players) > 1:
                rows.append(
                    Row("Stop playing", partial(self._stand, player), session.names[player])
                )
            else:
                rows.append(Row("Just watch", partial(self._stand, player)))
        return rows

    def _choose(self, wish: int) -> None:
        take_seat(self._stay, self._device, wish)
        self._done()

    def _stand(self, player: int) -> None:
        self._stay.couch.remove(player)
        self._done()
