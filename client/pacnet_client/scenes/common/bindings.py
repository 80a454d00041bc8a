"""Putting any action on any key, or on any button of a gamepad."""

from collections.abc import Sequence
from functools import partial

from pacnet_client.input.actions import (
    BUTTON_NAMES,
    CONTROLS,
    DEFAULT_BUTTONS,
    DEFAULT_KEYS,
    PAD_CONTROLS,
    Action,
    Control,
    is_pad,
)
from pacnet_client.input.events import Input, Press
from pacnet_client.input.keyboard import rebind
from pacnet_client.input.pads import rebind_button
from pacnet_client.render import palette
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import confirm
from pacnet_client.ui.frames import box_width, draw_box
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.scene import Scene


class KeysScene(MenuScene):
    title = "Keys"

    def rows(self) -> Sequence[Row]:
        app, keyboard = self.app, self.app.devices.keyboard
        rows = [
            Row(each.label, partial(app.push, BindPrompt(app, each, "key")), keyboard.labels(each))
            for each in CONTROLS
        ]
        return [*rows, _reset_row(app, "key", app.preferences.keys, DEFAULT_KEYS)]


class ButtonsScene(MenuScene):
    title = "Pad buttons"

    def rows(self) -> Sequence[Row]:
        app, pads = self.app, self.app.devices.pads
        rows = [
            Row(
                each.label,
                partial(app.push, BindPrompt(app, each, "button")),
                pads.label(each),
                help="The stick always steers. In menus, A always chooses and B goes back.",
            )
            for each in PAD_CONTROLS
        ]
        return [*rows, _reset_row(app, "button", app.preferences.buttons, DEFAULT_BUTTONS)]


def _reset_row(app: App, kind: str, bound: dict[str, str], defaults: dict[str, str]) -> Row:
    def reset() -> None:
        bound.update(defaults)
        app.save_preferences()

    question = f"Every {kind} goes back to where it started."
    ask = partial(confirm, app, f"Reset {kind}s?", question, "Reset", reset)
    return Row(f"Reset all {kind}s", ask)


class BindPrompt(Scene):
    """Waits for the "key" or "button" to bind. A press on any other device cancels."""

    overlay = True
    hotkeys = False

    def __init__(self, app: App, control: Control, kind: str) -> None:
        self.app = app
        self._control = control
        self._kind = kind

    def handle(self, event: Input) -> None:
        if not isinstance(event, Press):
            return
        # The stick cannot be bound, and a thumb may still be resting on it.
        if is_pad(event.device) and event.name not in BUTTON_NAMES:
            return
        # Esc and B cancel, except for the menu: that is the only way to put the menu on them.
        if self._control.action is Action.MENU or not event.means(Action.BACK):
            self._bind(event)
        self.app.remove(self)

    def _bind(self, press: Press) -> None:
        preferences = self.app.preferences
        if self._kind == "key" and press.position:
            rebind(preferences.keys, self._control, press)
        elif self._kind == "button" and is_pad(press.device):
            rebind_button(preferences.buttons, self._control, press.name)
        self.app.save_preferences()

    def draw(self, canvas: Canvas) -> None:
        note = f"If it is in use, the two actions trade {self._kind}s."
        hints = [Hint(Action.BACK, "Cancel")]
        width = box_width(canvas, hints, 208)
        height = 16 + canvas.paragraph_height(note, width, 9)
        inside = draw_box(canvas, self.app, self._control.label, width, height, hints)
        canvas.label(f"Press the new {self._kind}.", inside.middle, inside.top, align="centre")
        canvas.paragraph(note, inside.middle, inside.top + 13, width, palette.GREY, "centre", 9)
