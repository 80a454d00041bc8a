"""Starting a solo game."""

from collections.abc import Sequence
from functools import partial

from pacnet_client.online.destination import Destination
from pacnet_client.scenes.common.form_scene import FormScene
from pacnet_client.scenes.common.room_form import RoomForm
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.menu import Row, cycle
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import BLINKY, GHOST_SEATS, PACMAN, SEAT_TABLE


class PlayScene(FormScene):
    title = "Play"

    def __init__(self, app: App) -> None:
        super().__init__(app, RoomForm())
        self._ghost = BLINKY

    def own_rows(self) -> Sequence[Row]:
        help = "The computer plays everyone else. Friends can still join in."
        rows = [Row("As Pac-Man", partial(self._play, PACMAN), help=help)]
        # Rivals all compete as Pac-Man, and so the first one in is him.
        if not mode_of(self.form.settings).has_rivals:
            play, name = partial(self._play, self._ghost), SEAT_TABLE[self._ghost].name
            help = "Hunt the computer's Pac-Man. Friends can still join in."
            rows.append(Row("As a ghost", play, name, self._next_ghost, help))
        help = "Share this screen, each with half of the keyboard or a gamepad."
        return [*rows, Row("With friends here", partial(self._play, PACMAN, wait=True), help=help)]

    def _next_ghost(self, step: int) -> None:
        self._ghost = cycle(GHOST_SEATS, self._ghost, step)

    def _play(self, seat: int, wait: bool = False) -> None:
        assert self.app.platform.hosting is not None
        child = self.app.platform.hosting.start_solo(self.form.settings, self.form.mazes)
        self.app.replace(
            self, ServerScene(self.app, Destination(wish=seat, child=child, wait=wait))
        )
