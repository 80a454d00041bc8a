"""The player's settings."""

from collections.abc import Callable, Sequence
from functools import partial

from pacnet_client.render import sprites
from pacnet_client.scenes.common.bindings import ButtonsScene, KeysScene
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import TextPrompt
from pacnet_client.ui.menu import Row, on_off
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.preferences import FULL_VOLUME
from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.rules.seats import GHOST_SEATS, PACMAN
from pacnet_shared.text import clean_name


def set_name(app: App, name: str) -> None:
    app.preferences.name = clean_name(name)
    app.save_preferences()


def ask_name(app: App, then: Callable[[], object] | None = None) -> None:
    def accept(name: str) -> None:
        set_name(app, name)
        if then is not None:
            then()

    help = "Other players see it over your head and in the chat."
    app.push(TextPrompt(app, "Your name", accept, NAME_CHARS, app.preferences.name, help))


def once_named(app: App, then: Callable[[], object]) -> None:
    """Ask for a name first, if the player has never given one."""
    if app.preferences.name:
        then()
    else:
        ask_name(app, then)


def name_row(app: App) -> Row:
    name = app.preferences.name or "Not set"
    return Row("Your name", partial(ask_name, app), name, help="What other players see.")


class SettingsScene(MenuScene):
    title = "Settings"

    def rows(self) -> Sequence[Row]:
        app, preferences = self.app, self.app.preferences
        return (
            name_row(app),
            Row("Sound", value=on_off(preferences.sound), adjust=lambda _: app.toggle_sound()),
            Row("Volume", value=f"{preferences.volume} of {FULL_VOLUME}", adjust=self._turn_up),
            *self._window_rows(),
            self._switch(
                "Colour-blind marks",
                "colour_blind_marks",
                "Each ghost wears a shape of its own, even while it is blue.",
            ),
            self._switch(
                "Reduced flashing",
                "reduced_flashing",
                "Calms the blinking energizers, the flashing ghosts and the cleared maze.",
            ),
            Row("Keys", lambda: app.push(KeysScene(app)), help="Put any action on any key."),
            Row("Pad buttons", lambda: app.push(ButtonsScene(app)), help="The same for gamepads."),
        )

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        """The cast, to show what the colour-blind marks look like."""
        marks = self.app.preferences.colour_blind_marks
        if canvas.short:
            cast, rest = body.cut_right(36, 10)
        else:
            cast, rest = body.cut_bottom(36 if canvas.narrow else 56, 2)
        seats = (*reversed(GHOST_SEATS), PACMAN)
        cells = cast.centred(210).grid(len(seats), 1 if canvas.short else len(seats))
        for seat, cell in zip(seats, cells, strict=True):
            icon = sprites.seat_icon(seat, canvas.px(min(32, cell.width, cell.height)), marks)
            canvas.sprite(icon, cell.middle, cell.centre_y)
        return rest

    def _window_rows(self) -> list[Row]:
        app, window, rows = self.app, self.app.platform.window, []
        if window.can_fill_screen:
            shown = on_off(app.preferences.full_screen)
            rows.append(Row("Full screen", value=shown, adjust=lambda _: app.toggle_full_screen()))
        if window.has_vsync_choice:
            help = "Stops tearing, for up to a frame of delay. Applies when pacnet next starts."
            rows.append(self._switch("Vsync", "vsync", help))
        return rows

    def _switch(self, label: str, field: str, help: str) -> Row:
        on: bool = getattr(self.app.preferences, field)

        def flip(_: int) -> None:
            setattr(self.app.preferences, field, not on)
            self.app.save_preferences()

        return Row(label, value=on_off(on), adjust=flip, help=help)

    def _turn_up(self, step: int) -> None:
        preferences = self.app.preferences
        preferences.volume = max(0, min(preferences.volume + step, FULL_VOLUME))
        self.app.save_preferences()
