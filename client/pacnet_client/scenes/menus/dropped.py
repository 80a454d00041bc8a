"""What happens to a file that is dropped on the window."""

from collections.abc import Sequence
from pathlib import PurePath

from pacnet_client.online.destination import Destination
from pacnet_client.scenes.common.form_scene import FormScene
from pacnet_client.scenes.common.maze_picker import MazePickerScene
from pacnet_client.scenes.common.maze_preview import draw_preview
from pacnet_client.scenes.editor.document import Document
from pacnet_client.scenes.editor.start import scenes_for
from pacnet_client.scenes.playback.viewer import ViewerScene
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import Canvas
from pacnet_client.ui.maze_files import MazeFile, MazeFiles
from pacnet_client.ui.menu import Row
from pacnet_client.ui.page import MenuScene
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.source import BadMaze
from pacnet_shared.rules.seats import PACMAN
from pacnet_shared.rules.settings import Settings


def open_dropped(app: App, path: PurePath) -> None:
    """A maze is chosen, where one is being chosen. One that cannot be played goes to the editor."""
    replays, files = app.platform.replays, app.platform.mazes
    assert replays is not None and files is not None
    if replay := replays.open_if_replay(path):
        app.push(ViewerScene(app, replay))
        return
    file = files.read(path)
    try:
        maze = read_maze(file.text, path.stem)
    except BadMaze:
        _edit(app, files, file)
        return
    if isinstance(app.top, MazePickerScene):
        app.top.pick(maze)
    elif isinstance(app.top, FormScene):
        app.top.form.choose_mazes((maze,))
        app.toast(f"The maze is now {maze.name}")
    else:
        app.push(DroppedMazeScene(app, files, file, maze))


def _edit(app: App, files: MazeFiles, file: MazeFile) -> None:
    for scene in scenes_for(app, Document.of_file(files, file)):
        app.push(scene)


class DroppedMazeScene(MenuScene):
    title = "Maze"

    def __init__(self, app: App, files: MazeFiles, file: MazeFile, maze: Maze) -> None:
        super().__init__(app)
        self._files, self._file, self._maze = files, file, maze

    def rows(self) -> Sequence[Row]:
        in_a_room = any(isinstance(scene, ServerScene) for scene in self.app.scenes)
        return [
            *([] if in_a_room else [Row("Play it", self._play)]),
            Row("Add to my mazes", self._keep, help="It will be in every list of mazes."),
            Row("Edit it", self._edit),
        ]

    def draw_beside(self, canvas: Canvas, body: Area) -> Area:
        return draw_preview(canvas, body, self._maze, self._maze.name)

    def _play(self) -> None:
        assert self.app.platform.hosting is not None
        child = self.app.platform.hosting.start_solo(Settings(), [self._maze])
        self.app.replace(self, ServerScene(self.app, Destination(wish=PACMAN, child=child)))

    def _keep(self) -> None:
        self.app.toast(f"Kept as {self._files.keep_copy(self._maze.name, self._file.text).name}")

    def _edit(self) -> None:
        self.back()
        _edit(self.app, self._files, self._file)
