"""A page each for Pac-Man, the ghosts, the other three modes and the controls."""

from collections.abc import Sequence
from functools import partial
from typing import Final

import pygame

from pacnet_client.input.actions import CONTROLS, Action
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette, sprites
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.frames import draw_page
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.scroll import Scroll
from pacnet_shared.geometry import LEFT, UP
from pacnet_shared.rules.seats import BLINKY, CLYDE, INKY, PINKY, pacman_seats

_TITLES: Final = ("Be Pac-Man", "Be a ghost", "Versus", "Co-op", "Royale", "Controls")
_LISTED: Final = {
    "join": "Take a seat of your own",
    "menu": "Menu",
    "pause": "Pause",
    "new_game": "New game",
    "seats": "Change seat",
    "chat": "Chat",
    "sound": "Sound on or off",
    "full_screen": "Full screen",
    "stats": "Link figures",
    "overlay": "Ghost plans, while watching",
}
_PICTURE: Final = 26
_TABLE_ROW: Final = 15

Tip = tuple[pygame.Surface, str, str]


class HowToPlayScene(Scene):
    page = 0

    def __init__(self, app: App) -> None:
        self.app = app
        self._scroll = Scroll()

    def handle(self, event: Input) -> None:
        self._scroll.handle(event)
        if not isinstance(event, Press):
            return
        if event.means(Action.BACK):
            self.app.remove(self)
        elif event.means(Action.LEFT):
            self._turn_to(self.page - 1)
        elif event.means(Action.RIGHT, Action.CONFIRM):
            self._turn_to(self.page + 1)

    def draw(self, canvas: Canvas) -> None:
        hints = [Hint(Action.CONFIRM, "Next page"), Hint(Action.BACK, "Back")]
        body = draw_page(canvas, self.app, _TITLES[self.page], hints)
        marks, body = body.cut_bottom(12 if canvas.touch else 16)
        pages = [self._pacman_tips, self._ghost_tips, self._versus_tips]
        pages += [self._coop_tips, self._royale_tips]
        pages += [self._touch_tips] if canvas.touch else []
        if self.page < len(pages):
            self._draw_tips(canvas, body, pages[self.page](canvas.px(_PICTURE)))
        else:
            self._draw_controls(canvas, body)
        for page, cell in enumerate(
            marks.centred(16 * len(_TITLES)).grid(len(_TITLES), len(_TITLES))
        ):
            here = page == self.page
            mark = sprites.pacman(canvas.px(11)) if here else sprites.disc(canvas.px(3))
            canvas.sprite(mark, cell.middle, cell.centre_y)
            if not canvas.touch:
                canvas.hotspot(cell, partial(self._turn_to, page))

    def _turn_to(self, page: int) -> None:
        self.page = page % len(_TITLES)
        self._scroll = Scroll()
        self.app.blip()

    def _icon(self, seat: int, size: int) -> pygame.Surface:
        return sprites.seat_icon(seat, size, self.app.preferences.colour_blind_marks)

    def _pacman_tips(self, size: int) -> Sequence[Tip]:
        return (
            (sprites.pacman(size), "Eat every dot", "Clear the maze, and don't get caught."),
            (
                sprites.arrow(size * 3 // 4, palette.YELLOW, UP),
                "Turn early",
                "Press before the junction, and you cut the corner.",
            ),
            (
                sprites.frightened_ghost(size),
                "Bite back",
                "An energizer turns the ghosts blue, and then you can eat them.",
            ),
            (sprites.fruit(size, 0), "Grab the fruit", "It shows twice a level, and not for long."),
            (sprites.eyes(size, LEFT), "Use the tunnel", "Ghosts crawl through it. You don't."),
        )

    def _ghost_tips(self, size: int) -> Sequence[Tip]:
        return (
            (self._icon(BLINKY, size), "Catch Pac-Man", "Being close by counts as an assist."),
            (
                self._icon(PINKY, size),
                "You never stop",
                "Press a turn before you reach it. Reverse once every 3 seconds.",
            ),
            (self._icon(INKY, size), "Hunt as a pack", "He is as fast as you, so cut him off."),
            (
                sprites.frightened_ghost(size),
                "Run when blue",
                "If he eats you, your eyes go home and you come out again.",
            ),
            (self._icon(CLYDE, size), "Come and go", "The computer plays any seat that is empty."),
        )

    def _versus_tips(self, size: int) -> Sequence[Tip]:
        return (
            (
                sprites.pacman(size),
                "Race for points",
                "Score as Pac-Man. The target starts the final turns, and most points wins.",
            ),
            (
                self._icon(BLINKY, size),
                "Catch him to be him",
                "You take some of his points, and his seat.",
            ),
            (
                sprites.ghost(size, palette.HARMLESS),
                "Recruit grey ghosts",
                "Harmless until you touch one. Then it catches for you.",
            ),
            (
                sprites.ring(size, palette.WHITE),
                "Hunt in the dark",
                "You see only a circle round each ghost. Fruit widens yours.",
            ),
            (
                self._icon(CLYDE, size),
                "Room for all",
                "Beyond five, players rotate in at a catch.",
            ),
        )

    def _coop_tips(self, size: int) -> Sequence[Tip]:
        second, third = pacman_seats(3)[1:]
        fallen = "Reach a fallen friend within 10 seconds, and it costs no life."
        return (
            (self._icon(second, size), "One team", "Up to four Pac-Men share a score and lives."),
            (sprites.ring(size, palette.GREEN), "To the rescue", fallen),
            (self._icon(third, size), "Spread out", "Each ghost picks one of you to chase."),
            (sprites.frightened_ghost(size), "Share the feast", "An energizer works for everyone."),
            (self._icon(BLINKY, size), "Four against four", "Friends can take the ghosts, too."),
        )

    def _royale_tips(self, size: int) -> Sequence[Tip]:
        second = pacman_seats(2)[1]
        big = "An energizer makes you big enough to eat ghosts and rivals."
        return (
            (self._icon(second, size), "Last one standing", "Wins the round. Three win the match."),
            (sprites.disc(size // 2), "Eat each other", f"{big} Equals bounce."),
            (self._icon(PINKY, size), "Out? Haunt them", "You take over a ghost at once."),
            (sprites.fruit(size, 0), "Refill the maze", "Fruit does it, and so does the last dot."),
            (
                sprites.ring(size, palette.RED),
                "Don't hide",
                "The ghosts speed up as time runs out.",
            ),
        )

    def _touch_tips(self, size: int) -> Sequence[Tip]:
        return (
            (
                sprites.arrow(size * 3 // 4, palette.YELLOW, LEFT),
                "Swipe anywhere",
                "Keep your finger down, and one stroke turns many corners.",
            ),
            (
                sprites.arrow(size * 3 // 4, palette.CYAN, UP),
                "Or use the d-pad",
                "Hold an arm, or slide your thumb from one to the next.",
            ),
            (
                sprites.ring(size, palette.WHITE),
                "Either way up",
                "Upright, a tall maze is larger. Sideways, a wide one is.",
            ),
        )

    def _draw_tips(self, canvas: Canvas, body: Area, tips: Sequence[Tip]) -> None:
        indent = _PICTURE + (6 if canvas.narrow else 14)
        body = body.centred(324)
        words = max(canvas.paragraph_height(text, body.width - indent) for *_, text in tips)
        pitch = max(_PICTURE + 4, words + 17, min(56, body.height / len(tips)))
        with self._scroll.showing(canvas, body, pitch * len(tips)) as area:
            for (image, heading, text), row in zip(tips, area.grid(len(tips), 1), strict=True):
                canvas.sprite(image, row.left + _PICTURE / 2, row.top + 16)
                x, width = row.left + indent, row.width - indent
                canvas.text(heading.upper(), x, row.top + 5, palette.CYAN, width=width)
                canvas.paragraph(text, x, row.top + 16, width)

    def _draw_controls(self, canvas: Canvas, body: Area) -> None:
        keys = {each.name: self.app.devices.keyboard.labels(each) for each in CONTROLS}
        steering = [keys[name] for name in ("up", "left", "down", "right")]
        arrows = "ARROWS" if steering == ["UP", "LEFT", "DOWN", "RIGHT"] else " ".join(steering)
        letters = "".join(keys[f"{name}_2"] for name in ("up", "left", "down", "right"))
        keys["join"] += f" or {keys['join_2']}"
        table = [("Steer", f"{arrows} or {letters}", "STICK")]
        table += [
            (_LISTED[each.name], keys[each.name], self.app.devices.pads.label(each))
            for each in CONTROLS
            if each.name in _LISTED
        ]
        note = "With a mouse: drag to steer, and click any hint to use it."
        foot, body = body.centred(324).cut_bottom(canvas.paragraph_height(note, body.width, 9), 4)
        canvas.paragraph(note, foot.middle, foot.top, foot.width, palette.GREY, "centre", 9)
        rows = len(table) + 1
        with self._scroll.showing(canvas, body, rows * _TABLE_ROW) as area:
            heading, *lines = area.grid(rows, 1)
            _, key_column, pad_column = _columns(heading)
            canvas.text("KEYBOARD", key_column.left, heading.top + 4, palette.PINK)
            canvas.text("PAD", pad_column.left, heading.top + 4, palette.PINK)
            for index, (words, line) in enumerate(zip(table, lines, strict=True)):
                if index % 2 == 0:
                    canvas.fill(line.inset(0, 0.5), palette.PANEL)
                colours = palette.WHITE, palette.CYAN, palette.CYAN
                for text, cell, colour in zip(words, _columns(line), colours, strict=True):
                    canvas.name(text, cell.left, cell.top + 3, colour, width=cell.width)


def _columns(row: Area) -> tuple[Area, Area, Area]:
    """For what a control does, its key and its button."""
    what, rest = row.inset(4).cut_left(0.46 * row.width, 2)
    return what, *rest.cut_left(0.34 * row.width, 2)
