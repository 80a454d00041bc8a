"""Hosting a game on this computer."""

from collections.abc import Sequence
from functools import partial

from pacnet_client.online.destination import Destination
from pacnet_client.render import palette
from pacnet_client.scenes.common.form_scene import FormScene
from pacnet_client.scenes.common.room_form import RoomForm
from pacnet_client.scenes.common.settings import name_row, once_named
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.menu import Row


class HostScene(FormScene):
    title = "Host a game"

    def __init__(self, app: App) -> None:
        super().__init__(app, RoomForm())

    def own_rows(self) -> Sequence[Row]:
        start = partial(once_named, self.app, self._start)
        help = "If your firewall asks, allow it: that is how friends reach you."
        return (
            Row("Start hosting", start, help=help, colour=palette.GREEN),
            name_row(self.app),
            self.password_row(),
        )

    def _start(self) -> None:
        app, form = self.app, self.form
        name = f"{app.preferences.name}'s game"
        assert app.platform.hosting is not None
        child = app.platform.hosting.start_hosting(form.settings, form.mazes, self.password, name)
        app.replace(self, ServerScene(app, Destination(child=child, hosting=True, wait=True)))
