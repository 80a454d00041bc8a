"""Chat, and who joined, left and caught whom."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from pacnet_client.render import palette
from pacnet_client.ui.canvas import Box, Canvas
from pacnet_shared.protocol.messages import Chat

_MOST_ENTRIES: Final = 100
_SPEAKER_COLOURS: Final = (palette.CYAN, palette.PINK, palette.ORANGE, palette.GREEN)


class ChatEntry(NamedTuple):
    at_s: float
    text: str
    # Who said it. A notice has neither.
    member: int = 0
    name: str = ""


class ChatLog:
    def __init__(self) -> None:
        self.entries: list[ChatEntry] = []
        self.muted: set[int] = set()

    def note(self, text: str, now_s: float) -> None:
        self._add(ChatEntry(now_s, text))

    def hear(self, chat: Chat, now_s: float) -> None:
        if chat.member not in self.muted:
            self._add(ChatEntry(now_s, chat.text, chat.member, chat.name))

    def withdraw(self, text: str) -> None:
        """Take back a notice that is no longer true."""
        self.entries = [each for each in self.entries if each.text != text]

    def toggle_mute(self, member: int) -> None:
        self.muted ^= {member}
        self.entries = [each for each in self.entries if each.member != member]

    def _add(self, entry: ChatEntry) -> None:
        self.entries = [*self.entries, entry][-_MOST_ENTRIES:]


def draw_chat(
    canvas: Canvas,
    chat: Sequence[ChatEntry],
    box: Box,
    size: float,
    since_s: float | None = None,
    backed: bool = False,
) -> None:
    """The newest at the bottom, as many as fit. `backed` makes it readable over the maze."""
    left, top, width, height = box
    y = top + height
    for line in reversed(chat):
        if y - size < top or (since_s is not None and line.at_s < since_s):
            return
        # The colour shows where the name ends, so nobody can pass for another or for a notice.
        speaker = f"{line.name}:" if line.member else ""
        rows = canvas.wrap(f"{speaker} {line.text}", width, size)[: int(height // size)]
        if y - len(rows) * size < top:
            return
        y -= len(rows) * size
        for index, row in enumerate(rows):
            x, row_y = left, y + index * size
            if backed:
                back = (x - 2, row_y - 1, canvas.label_width(row, size) + 5, size + 1)
                canvas.fill(back, palette.PANEL, 2)
            if speaker and index == 0:
                colour = _SPEAKER_COLOURS[line.member % len(_SPEAKER_COLOURS)]
                x += canvas.label(row[: len(speaker)], x, row_y, colour, size=size) + size / 4
                row = row[len(speaker) :]
            canvas.label(row, x, row_y, palette.WHITE if speaker else palette.GREY, size=size)
        y -= 1
