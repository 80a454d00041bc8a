"""The main menu."""

from collections.abc import Callable, Sequence

from pacnet_client.render import palette, sprites
from pacnet_client.scenes.common.how_to_play import HowToPlayScene
from pacnet_client.scenes.common.settings import SettingsScene
from pacnet_client.scenes.menus.host import HostScene
from pacnet_client.scenes.menus.join import JoinScene
from pacnet_client.scenes.menus.play import PlayScene
from pacnet_client.scenes.menus.title import TitleScene
from pacnet_client.scenes.playback.practice import PracticeScene
from pacnet_client.scenes.playback.replays import ReplayListScene
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import MIDDLE, PAGE_WIDTH, Canvas
from pacnet_client.ui.logo import draw_logo
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.scene import Scene
from pacnet_shared import RELEASE
from pacnet_shared.geometry import LEFT, RIGHT
from pacnet_shared.rules.seats import GHOST_SEATS


class MainMenuScene(MenuScene):
    menu_box = (128, 94, 128, 128)

    def rows(self) -> Sequence[Row]:
        def row(label: str, scene: Callable[[App], Scene], help: str) -> Row:
            return Row(label, lambda: self.app.push(scene(self.app)), help=help)

        platform, rows = self.app.platform, []
        if platform.hosting:
            rows += [
                row(
                    "Play", PlayScene, "As Pac-Man or a ghost, alone or with friends on the couch."
                ),
                row("Host a game", HostScene, "Open a game on this computer for friends to join."),
            ]
        rows += [
            row("Join", JoinScene, "Play with friends who have a game running."),
            row("Practice", PracticeScene, "Rewind, slow down, and see what the ghosts plan."),
        ]
        if platform.replays:
            rows += [row("Replays", ReplayListScene, "Watch your games again, or take one over.")]
        rows += [
            row("Settings", SettingsScene, "Your name, sound, window and keys."),
            row("How to play", HowToPlayScene, "The rules, the ghosts and the controls."),
        ]
        return [*rows, Row("Quit", self.app.quit)] if platform.can_quit else rows

    def back(self) -> None:
        self.app.push(TitleScene(self.app))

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
