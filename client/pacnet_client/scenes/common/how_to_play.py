"""Four pages: Pac-Man, the ghosts, Versus and the controls."""

from collections.abc import Sequence
from functools import partial
from typing import Final

import pygame

from pacnet_client.input.actions import CONTROLS, Action
from pacnet_client.input.events import Input, Press
from pacnet_client.render import palette, sprites
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import MIDDLE, Canvas
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_client.ui.page import draw_page
from pacnet_client.ui.scene import Scene
from pacnet_shared.geometry import LEFT, UP
from pacnet_shared.rules.seats import BLINKY, CLYDE, INKY, PINKY

_TITLES: Final = ("Be Pac-Man", "Be a ghost", "Versus", "Controls")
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

Tip = tuple[pygame.Surface, str, str]


class HowToPlayScene(Scene):
    page = 0

    def __init__(self, app: App) -> None:
        self.app = app

    def handle(self, event: Input) -> None:
        if not isinstance(event, Press):
            return
        if event.means(Action.BACK):
            self.app.remove(self)
        elif event.means(Action.LEFT):
            self._turn_to(self.page - 1)
        elif event.means(Action.RIGHT, Action.CONFIRM):
            self._turn_to(self.page + 1)

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, _TITLES[self.page])
        pages = (self._pacman_tips, self._ghost_tips, self._versus_tips)
        if self.page < len(pages):
            _draw_tips(canvas, pages[self.page](canvas.px(26)))
        else:
            self._draw_controls(canvas)
        for page in range(len(_TITLES)):
            x = MIDDLE + (page - 1.5) * 16
            mark = (
                sprites.pacman(canvas.px(11)) if page == self.page else sprites.disc(canvas.px(3))
            )
            canvas.sprite(mark, x, 254)
            canvas.hotspot((x - 8, 246, 16, 16), partial(self._turn_to, page))
        hints = [Hint(Action.CONFIRM, "Next page"), Hint(Action.BACK, "Back")]
        draw_hints(canvas, self.app, hints)

    def _turn_to(self, page: int) -> None:
        self.page = page % len(_TITLES)
        self.app.blip()

    def _ghost(self, seat: int, size: int) -> pygame.Surface:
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
            (self._ghost(BLINKY, size), "Catch Pac-Man", "Being close by counts as an assist."),
            (
                self._ghost(PINKY, size),
                "You never stop",
                "Press a turn before you reach it. Reverse once every 3 seconds.",
            ),
            (self._ghost(INKY, size), "Hunt as a pack", "He is as fast as you, so cut him off."),
            (
                sprites.frightened_ghost(size),
                "Run when blue",
                "If he eats you, your eyes go home and you come out again.",
            ),
            (self._ghost(CLYDE, size), "Come and go", "The computer plays any seat that is empty."),
        )

    def _versus_tips(self, size: int) -> Sequence[Tip]:
        return (
            (
                sprites.pacman(size),
                "Race for points",
                "Score as Pac-Man. First to the target wins.",
            ),
            (
                self._ghost(BLINKY, size),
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
                self._ghost(CLYDE, size),
                "Room for all",
                "Beyond five, players rotate in at a catch.",
            ),
        )

    def _draw_controls(self, canvas: Canvas) -> None:
        keys = {each.name: self.app.devices.keyboard.label(each) for each in CONTROLS}
        steering = [keys[name] for name in ("up", "left", "down", "right")]
        arrows = "ARROWS" if steering == ["UP", "LEFT", "DOWN", "RIGHT"] else " ".join(steering)
        letters = "".join(keys[f"{name}_2"] for name in ("up", "left", "down", "right"))
        keys["join"] += f" or {keys['join_2']}"
        table = [("Steer", f"{arrows} or {letters}", "STICK")]
        table += [
            (_LISTED[each.name], keys[each.name], each.button.upper())
            for each in CONTROLS
            if each.name in _LISTED
        ]
        canvas.text("KEYBOARD", 190, 46, palette.PINK)
        canvas.text("PAD", 304, 46, palette.PINK)
        for row, (what, key, button) in enumerate(table):
            y = 59 + row * 15
            if row % 2 == 0:
                canvas.fill((30, y - 2.5, 324, 14), palette.PANEL)
            canvas.label(what, 38, y)
            canvas.label(key, 190, y, palette.CYAN, width=110)
            canvas.label(button, 304, y, palette.CYAN)
        note = "Mouse or touch: swipe to steer, and tap any hint to use it."
        canvas.label(note, MIDDLE, 230, palette.GREY, "centre", 9)


def _draw_tips(canvas: Canvas, tips: Sequence[Tip]) -> None:
    for row, (image, heading, text) in enumerate(tips):
        y = 52 + row * 38
        canvas.sprite(image, 48, y + 11)
        canvas.text(heading.upper(), 74, y, palette.CYAN)
        canvas.paragraph(text, 74, y + 11, 284)
