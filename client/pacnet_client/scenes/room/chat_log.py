"""Chat, and who joined, left and caught whom."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from pacnet_client.render import palette
from pacnet_client.render.palette import Colour
from pacnet_client.render.reading_order import reads_leftwards
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_shared.protocol.messages import Chat

_MOST_ENTRIES: Final = 100
# Apart from every seat's colour, and from the white and grey of words and notices.
UNSEATED: Final = (150, 165, 205)


class ChatEntry(NamedTuple):
    at_s: float
    text: str
    # Who said it. A notice has neither.
    tag: int = 0
    name: str = ""
    member: int = 0
    colour: Colour = UNSEATED


class ChatLog:
    def __init__(self) -> None:
        self.entries: list[ChatEntry] = []
        # The tags of people, so that neither reconnecting nor another window gets round it.
        self.muted: set[int] = set()

    def note(self, text: str, now_s: float) -> None:
        self._add(ChatEntry(now_s, text))

    def hear(self, chat: Chat, now_s: float) -> None:
        if chat.tag not in self.muted:
            self._add(ChatEntry(now_s, chat.text, chat.tag, chat.name, chat.member))

    def colour_names(self, by_member: Mapping[int, Colour]) -> None:
        """Names follow their seats. Someone who has left keeps the colour that they last had."""
        for index, entry in enumerate(self.entries):
            if by_member.get(entry.member, entry.colour) != entry.colour:
                self.entries[index] = entry._replace(colour=by_member[entry.member])

    def withdraw(self, text: str) -> None:
        """Take back a notice that is no longer true."""
        self.entries = [each for each in self.entries if each.text != text]

    def toggle_mute(self, tag: int) -> None:
        self.muted ^= {tag}
        self.entries = [each for each in self.entries if each.tag != tag]

    def _add(self, entry: ChatEntry) -> None:
        self.entries = [*self.entries, entry][-_MOST_ENTRIES:]


def draw_chat(canvas: Canvas, chat: Sequence[ChatEntry], area: Area, size: float) -> None:
    """The newest at the bottom, as many as fit."""
    y = area.bottom
    for line in reversed(chat):
        if y - size < area.top:
            return
        # The colour shows where the name ends, so nobody can pass for another or for a notice.
        speaker = f"{line.name}:" if line.name else ""
        most_rows = int(area.height // size)
        rows = canvas.wrap_within(f"{speaker} {line.text}", area.width, size, most_rows)
        if y - len(rows) * size < area.top:
            return
        y -= len(rows) * size
        for index, row in enumerate(rows):
            x, row_y = area.left, y + index * size
            if speaker and index == 0:
                x += (
                    _draw_speaker(canvas, row[: len(speaker)], x, row_y, line.colour, size)
                    + size / 4
                )
                row = row[len(speaker) :]
            colour = palette.WHITE if speaker else palette.GREY
            # Apart, a name and its words can come to a little more than they did together.
            canvas.label(row, x, row_y, colour, size=size, width=area.right - x + 2)
        y -= 1


def _draw_speaker(
    canvas: Canvas, speaker: str, x: float, y: float, colour: Colour, size: float
) -> float:
    """The colon stays between a name and its words, whichever way the name reads."""
    if reads_leftwards(speaker) and speaker.endswith(":"):
        speaker = f":{speaker[:-1]}"
    return canvas.label(speaker, x, y, colour, size=size)
