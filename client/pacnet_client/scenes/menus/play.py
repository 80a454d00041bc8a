"""Starting a solo game."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from pacnet_client.online.destination import Destination
from pacnet_client.scenes.common.room_form import FormScene, RoomForm
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.menu import Row, cycle
from pacnet_shared.mazes.shipped import shipped_names
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import BLINKY, GHOST_SEATS, PACMAN, SEAT_TABLE

_COUCH: Final = "Friends on the couch can join in once it has begun."


class PlayScene(FormScene):
    title = "Play"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.form = RoomForm(shipped_names())
        self._ghost = BLINKY

    def rows(self) -> Sequence[Row]:
        pacman = Row("As Pac-Man", partial(self._play, PACMAN), help=f"Eat the dots. {_COUCH}")
        return (pacman, self._ghost_row(), *self.form.rows())

    def _ghost_row(self) -> Row:
        if mode_of(self.form.settings).has_rivals:
            # Rivals all compete as Pac-Man, and so the first one in is him.
            return Row("As a ghost", value="Classic only")
        return Row(
            "As a ghost",
            partial(self._play, self._ghost),
            SEAT_TABLE[self._ghost].name,
            self._next_ghost,
            f"Hunt the computer's Pac-Man. {_COUCH}",
        )

    def _next_ghost(self, step: int) -> None:
        self._ghost = cycle(GHOST_SEATS, self._ghost, step)

    def _play(self, seat: int) -> None:
        assert self.app.platform.hosting is not None
        child = self.app.platform.hosting.start_solo(self.form.settings, self.form.mazes)
        self.app.replace(self, ServerScene(self.app, Destination(wish=seat, child=child)))
