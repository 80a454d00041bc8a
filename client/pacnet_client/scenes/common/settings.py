"""The player's settings, and rebinding keys."""

from collections.abc import Callable, Sequence
from functools import partial

from pacnet_client.input.actions import CONTROLS, DEFAULT_KEYS, Action, Control
from pacnet_client.input.events import Input, Press
from pacnet_client.input.keyboard import rebind
from pacnet_client.render import palette, sprites
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import TextPrompt, confirm
from pacnet_client.ui.frames import box_width, draw_box
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.menu import Row, on_off
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.preferences import FULL_VOLUME
from pacnet_client.ui.scene import Scene
from pacnet_shared.limits import NAME_CHARS
from pacnet_shared.rules.seats import GHOST_SEATS, PACMAN
from pacnet_shared.text import clean_name


def ask_name(app: App, then: Callable[[], object] | None = None) -> None:
    def accept(name: str) -> None:
        app.preferences.name = clean_name(name)
        app.save_preferences()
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
            Row(
                "Full screen",
                value=on_off(preferences.full_screen),
                adjust=lambda _: app.toggle_full_screen(),
            ),
            self._switch(
                "Vsync",
                "vsync",
                "Stops tearing, for up to a frame of delay. Applies when pacnet next starts.",
            ),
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


class KeysScene(MenuScene):
    title = "Keys"

    def rows(self) -> Sequence[Row]:
        app = self.app
        rows = [
            Row(
                control.label,
                partial(app.push, KeyPrompt(app, control)),
                app.devices.keyboard.label(control),
                help=f"On a gamepad: {control.button.upper()}",
            )
            for control in CONTROLS
        ]
        question = "Every key goes back to where it started."
        reset = partial(confirm, app, "Reset keys?", question, "Reset", self._reset)
        return [*rows, Row("Reset all keys", reset)]

    def _reset(self) -> None:
        self.app.preferences.keys.update(DEFAULT_KEYS)
        self.app.save_preferences()


class KeyPrompt(Scene):
    """Waits for the key to bind."""

    overlay = True
    hotkeys = False

    def __init__(self, app: App, control: Control) -> None:
        self.app = app
        self._control = control

    def handle(self, event: Input) -> None:
        if not isinstance(event, Press):
            return
        # Esc cancels, except for the menu: that is the only way to put the menu back on it.
        if event.position and (self._control.action is Action.MENU or not event.means(Action.BACK)):
            rebind(self.app.preferences.keys, self._control, event)
            self.app.save_preferences()
        self.app.remove(self)

    def draw(self, canvas: Canvas) -> None:
        note = "If it is in use, the two actions trade keys."
        hints = [Hint(Action.BACK, "Cancel")]
        width = box_width(canvas, hints, 208)
        height = 16 + canvas.paragraph_height(note, width, 9)
        inside = draw_box(canvas, self.app, self._control.label, width, height, hints)
        canvas.label("Press the new key.", inside.middle, inside.top, align="centre")
        canvas.paragraph(note, inside.middle, inside.top + 13, width, palette.GREY, "centre", 9)
