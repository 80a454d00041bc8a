"""The main menu."""

from collections.abc import Callable, Sequence

from pacnet_client.render import palette, sprites
from pacnet_client.scenes.common.how_to_play import HowToPlayScene
from pacnet_client.scenes.common.settings import SettingsScene
from pacnet_client.scenes.menus.host import HostScene
from pacnet_client.scenes.menus.join import JoinScene
from pacnet_client.scenes.menus.play import PlayScene
from pacnet_client.scenes.menus.scores import open_scores
from pacnet_client.scenes.menus.title import TitleScene
from pacnet_client.scenes.playback.practice import PracticeScene
from pacnet_client.scenes.playback.replays import ReplayListScene
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.frames import draw_border
from pacnet_client.ui.hints import Hint
from pacnet_client.ui.logo import draw_logo
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_client.ui.scene import Scene
from pacnet_shared import RELEASE
from pacnet_shared.geometry import LEFT, RIGHT
from pacnet_shared.rules.seats import GHOST_SEATS


def _editor(app: App) -> Scene:
    # Here, so that the web page, which has no editor, does not load it.
    from pacnet_client.scenes.editor.start import EditorStartScene

    return EditorStartScene(app)


class MainMenuScene(MenuScene):
    menu_width = 128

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
        if platform.mazes:
            rows += [row("Maze editor", _editor, "Draw a maze, or change a random one.")]
        if platform.replays:
            rows += [row("Replays", ReplayListScene, "Watch your games again, or take one over.")]
        rows += [
            row("High scores", open_scores, "The ten best for every mode, maze and set of rules."),
            row("Settings", SettingsScene, "Your name, sound, window and keys."),
            row("How to play", HowToPlayScene, "The rules, the ghosts and the controls."),
        ]
        return [*rows, Row("Quit", self.app.quit)] if platform.can_quit else rows

    def back(self) -> None:
        self.app.push(TitleScene(self.app))

    def hints(self) -> Sequence[Hint]:
        return [hint._replace(keys_only=True) for hint in super().hints()]

    def draw_frame(self, canvas: Canvas) -> Area:
        body = draw_border(canvas, self.app, self.hints())
        canvas.label(RELEASE, body.left, body.top, palette.DARK_GREY, size=8)
        return body

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        if canvas.short:
            rows, body = body.cut_right(self.menu_width, 8)
            heading, cast = body.centred(body.width, 112).cut_top(72)
            cells = cast.centred(200).grid(len(GHOST_SEATS), len(GHOST_SEATS))
        elif canvas.narrow:
            heading, body = body.cut_top(76)
            cast, rows = body.cut_top(40, 6)
            cells = cast.grid(len(GHOST_SEATS), len(GHOST_SEATS))
        else:
            heading, rows = body.cut_top(57, 2)
            sides = rows.centred(308, 120).grid(len(GHOST_SEATS), 2, 0)
            cells = [sides[0].cut_left(52)[0], sides[2].cut_left(52)[0]]
            cells += [sides[1].cut_right(52)[0], sides[3].cut_right(52)[0]]
        size = min(5, int(heading.width / 46), int((heading.height - 26) / 7))
        draw_logo(canvas, heading.middle, heading.bottom - 24 - 7 * size, size, self.app.now_s)
        motto, y = "EVERY GHOST COULD BE A FRIEND", heading.bottom - 12
        canvas.text(motto, heading.middle, y, palette.PINK, "centre", width=heading.width)
        self._draw_cast(canvas, cells, heading.middle)
        return rows

    def _draw_cast(self, canvas: Canvas, cells: Sequence[Area], middle: float) -> None:
        marks = self.app.preferences.colour_blind_marks
        frame = int(self.app.now_s * 8) % sprites.RIPPLE_FRAMES
        for seat, cell in zip(GHOST_SEATS, cells, strict=True):
            heading, colour = RIGHT if cell.middle < middle else LEFT, palette.SEAT_COLOURS[seat]
            size_px = canvas.px(min(40, cell.width))
            ghost = sprites.ghost(size_px, colour, heading, frame, seat * marks)
            canvas.sprite(ghost, cell.middle, cell.centre_y)
