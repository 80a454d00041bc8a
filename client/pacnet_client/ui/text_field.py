"""One line of text being edited."""

from collections.abc import Callable
from typing import Final

from pacnet_client.input.events import Input, Press, Typed
from pacnet_client.render import palette
from pacnet_client.render.reading_order import reads_leftwards
from pacnet_client.ui.canvas import Box, Canvas
from pacnet_client.ui.targets import TextBox
from pacnet_shared.text import JOINERS

_LARGEST_TEXT: Final = 13


class TextField:
    def __init__(
        self, text: str, max_chars: int, clipboard: Callable[[], str], secret: bool = False
    ) -> None:
        self._clipboard = clipboard
        self.text = text
        self._max_chars = max_chars
        self._secret = secret
        self._caret = len(text)
        self._composing = ""
        # The text that it opened with is replaced by typing, and kept by moving the caret.
        self._selected = bool(text)

    def handle(self, event: Input) -> None:
        if isinstance(event, Typed) and event.whole:
            self._selected = True
            self.insert(event.text)
        elif isinstance(event, Typed):
            self._composing = event.text if event.composing else ""
            if not event.composing:
                self.insert(event.text)
        elif isinstance(event, Press):
            self._edit(event)

    def insert(self, text: str) -> None:
        if self._selected:
            self.text, self._caret, self._selected = "", 0, False
        room = self._max_chars - len(self.text)
        kept = (char for char in text if char.isprintable() or char.isspace() or char in JOINERS)
        added = "".join(kept)[:room]
        self.text = self.text[: self._caret] + added + self.text[self._caret :]
        self._caret += len(added)

    def paste(self) -> None:
        self.insert(" ".join(self._clipboard().strip().splitlines()))

    def erase(self) -> None:
        if self._selected:
            self.insert("")
        elif self._caret:
            self._caret -= 1
            self.text = self.text[: self._caret] + self.text[self._caret + 1 :]

    def draw(self, canvas: Canvas, box: Box, now_s: float, placeholder: str = "") -> None:
        left, top, width, height = box
        size = min(height - 5, _LARGEST_TEXT)
        text_top = top + (height - size) / 2 + 0.5
        canvas.fill(box, palette.PANEL)
        canvas.outline(box, palette.DARK_GREY)
        before, after = self.text[: self._caret] + self._composing, self.text[self._caret :]
        if self._secret:
            before, after = "•" * len(before), "•" * len(after)
        while canvas.label_width(before, size) > width - 14:
            before = before[1 + len(before) // 16 :]
        # Labels drop the spaces at their ends, but the caret must move past one.
        caret = canvas.label_width(before + "|", size) - canvas.label_width("|", size)
        if self._selected:
            canvas.fill((left + 3, top + 2, caret + 2, height - 4), palette.BLUE, 1)
        if reads_leftwards(before + after):
            caret = max(0, min(canvas.label_width(before + after, size), width - 7) - caret)
        colour = palette.WHITE if before or after else palette.DARK_GREY
        line = before + after or placeholder
        canvas.label(line, left + 4, text_top, colour, size=size, width=width - 7)
        if not self._selected and now_s % 1 < 0.6:
            canvas.fill((left + 4 + caret, text_top, 1, size - 1), palette.YELLOW, 0)
        canvas.targets.text_box = TextBox(
            canvas.rect(box), self.text, self._max_chars, self._secret, placeholder
        )

    def _edit(self, press: Press) -> None:
        end = len(self.text)
        step = -1 if not self._secret and reads_leftwards(self.text) else 1
        moves = {"left": self._caret - step, "right": self._caret + step, "home": 0, "end": end}
        if press.shortcut and press.name == "v":
            self.paste()
        elif press.shortcut and press.name == "a":
            self._selected, self._caret = bool(self.text), end
        elif press.position == "backspace":
            self.erase()
        elif press.position == "delete" and (self._selected or self._caret < end):
            self._caret += 1
            self.erase()
        elif press.position in moves:
            self._caret, self._selected = max(0, min(moves[press.position], end)), False
