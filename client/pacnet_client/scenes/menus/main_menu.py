"""The main menu."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pacnet_client.render import palette, sprites
from pacnet_client.scenes.menus.host import HostScene
from pacnet_client.scenes.menus.how_to_play import HowToPlayScene
from pacnet_client.scenes.menus.join import JoinScene
from pacnet_client.scenes.menus.play import PlayScene
from pacnet_client.scenes.menus.settings import SettingsScene
from pacnet_client.scenes.menus.title import TitleScene
from pacnet_client.scenes.playback.practice import PracticeScene
from pacnet_client.scenes.playback.replays import ReplayListScene
from pacnet_client.ui.canvas import MIDDLE, PAGE_WIDTH, Canvas
from pacnet_client.ui.logo import draw_logo
from pacnet_client.ui.menu import Row
from pacnet_client.ui.scene import MenuScene, Scene
from pacnet_shared import RELEASE
from pacnet_shared.geometry import LEFT, RIGHT
from pacnet_shared.rules.seats import GHOST_SEATS

if TYPE_CHECKING:
    from pacnet_client.ui.app import App


class MainMenuScene(MenuScene):
    menu_box = (128, 94, 128, 128)

    def rows(self) -> Sequence[Row]:
        def row(label: str, scene: "Callable[[App], Scene]", help: str) -> Row:
            return Row(label, lambda: self.app.push(scene(self.app)), help=help)

        return (
            row("Play", PlayScene, "As Pac-Man or as a ghost, alone or with friends on the couch."),
            row("Host a game", HostScene, "Open a game on this computer for friends to join."),
            row("Join", JoinScene, "Join a friend's game, or find one on this network."),
            row("Practice", PracticeScene, "Rewind, slow down, and see what the ghosts plan."),
            row("Replays", ReplayListScene, "Watch your games again, or take one over."),
            row("Settings", SettingsScene, "Your name, sound, window and keys."),
            row("How to play", HowToPlayScene, "The rules, the ghosts and the controls."),
            Row("Quit", self.app.quit),
        )

    def back(self) -> None:
        self.app.push(self.title_screen())

    def title_screen(self) -> TitleScene:
        title: TitleScene = TitleScene(self.app, lambda: self.app.remove(title))
        return title

    def draw_backdrop(self, canvas: Canvas) -> None:
        now_s, marks = self.app.now_s, self.app.preferences.colour_blind_marks
        canvas.clear()
        canvas.panel((6, 6, PAGE_WIDTH - 12, 263))
        draw_logo(canvas, MIDDLE, 26, 5, now_s)
        canvas.text("EVERY GHOST COULD BE A FRIEND", MIDDLE, 73, palette.PINK, "centre")
        places = ((64, 128), (64, 188), (320, 128), (320, 188))
        for seat, (x, y) in zip(GHOST_SEATS, places, strict=True):
            heading, colour = RIGHT if x < MIDDLE else LEFT, palette.SEAT_COLOURS[seat]
            frame = int(now_s * 8) % sprites.RIPPLE_FRAMES
            canvas.sprite(sprites.ghost(canvas.px(40), colour, heading, frame, seat * marks), x, y)
        canvas.label(RELEASE, PAGE_WIDTH - 8, 275, palette.DARK_GREY, "right", 8)
