"""Saying something: a line at the foot of the game, or a quick phrase."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from pacnet_client.input.actions import POINTER, Action, is_pad
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette
from pacnet_client.scenes.room.stay import Stay
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.dialogs import Popup, TextPrompt
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_client.ui.menu import Row
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.text_field import TextField
from pacnet_shared.limits import CHAT_CHARS

QUICK_PHRASES: Final = (
    "Good game!",
    "Nice one!",
    "Oops!",
    "One more?",
    "He's at the top!",
    "He's at the bottom!",
    "Cut him off!",
    "Back in a minute.",
)


def open_chat(app: App, stay: Stay) -> None:
    has_keys = not (is_pad(app.devices.latest) or app.devices.latest == POINTER or app.canvas.touch)
    app.push(ChatLine(app, stay) if has_keys else QuickPhrases(app, stay))


class ChatLine(Scene):
    """It leaves the game in view, as the game does not wait."""

    overlay = True
    repeats = True
    hotkeys = False
    typing = True

    def __init__(self, app: App, stay: Stay) -> None:
        self.app = app
        self._stay = stay
        self.field = TextField("", CHAT_CHARS, app.platform.paste)

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and event.means(Action.BACK):
            self.app.remove(self)
        elif isinstance(event, Press) and event.submits:
            if self.field.text.strip():
                self._stay.session.ask.say(self.field.text)
            self.app.remove(self)
        else:
            self.field.handle(event)

    def draw(self, canvas: Canvas) -> None:
        # No taller than the row of lives, so that it hides none of the maze.
        canvas = canvas.part(canvas.surface.get_rect())
        foot = canvas.page.cut_bottom(15)[0]
        canvas.fill(foot, palette.BLACK, 0)
        keys, field = foot.centred(368).inset(0, 0.5).cut_right(114, 2)
        self.field.draw(canvas, field, self.app.now_s, "Say something")
        hints = [Hint(Action.CONFIRM, "Send"), Hint(Action.BACK, "Cancel")]
        draw_hints(canvas, self.app, hints, keys)


class QuickPhrases(Popup):
    title = "Say"
    menu_width = 168

    def __init__(self, app: App, stay: Stay) -> None:
        super().__init__(app)
        self._chat = stay.chat
        self._say = stay.session.ask.say

    def update(self, now_s: float) -> None:
        """A small screen may have had room beside the game for only the start of the last line."""
        said = (f"{each.name}: {each.text}" for each in reversed(self._chat.entries) if each.tag)
        self.message = next(said, "") if self.app.canvas.touch else ""

    def rows(self) -> Sequence[Row]:
        # A phone types easily, and its list may have to scroll, so there typing comes first.
        other = Row("Type a message…", self._type, typed=True, colour=palette.CYAN)
        phrases = [Row(each, partial(self._send, each), typed=True) for each in QUICK_PHRASES]
        return [other, *phrases] if self.app.canvas.touch else [*phrases, other]

    def _send(self, phrase: str) -> None:
        self._say(phrase)
        self.app.remove(self)

    def _type(self) -> None:
        self.app.replace(self, TextPrompt(self.app, "Say", self._say, CHAT_CHARS))
