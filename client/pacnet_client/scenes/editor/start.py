"""Choosing what to edit: unsaved work, one's own maze, a copy of another, or a new one."""

from dataclasses import replace
from functools import cache, partial
from pathlib import PurePath

from pacnet_client.scenes.common.maze_picker import Listed, MazeListScene, heading
from pacnet_client.scenes.editor.document import Document, title_of
from pacnet_client.scenes.editor.draft import Draft, draft_of_maze
from pacnet_client.scenes.editor.scene import EditorScene
from pacnet_client.scenes.editor.tools import new_draft
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Answer, Dialog
from pacnet_client.ui.maze_files import UnsavedMaze
from pacnet_client.ui.menu import Row
from pacnet_client.ui.scene import Scene
from pacnet_shared.mazes.generator import CLASSIC_SIZE
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_names
from pacnet_shared.mazes.source import WALL


class EditorStartScene(MazeListScene):
    title = "Maze editor"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.platform.mazes is not None
        self._files = app.platform.mazes
        self._stale = False
        self.refresh()

    def cover(self) -> None:
        self._stale = True

    def update(self, now_s: float) -> None:
        if self._stale and self.app.top is self:
            self._stale = False
            self.refresh()

    def listing(self) -> list[Listed]:
        unsaved = [self._unsaved(each) for each in self._files.unsaved()]
        folder = Row("Open my folder", self._files.show_folder, typed=True)
        return [
            *([heading("Not saved"), *unsaved] if unsaved else []),
            heading("New"),
            self._new("Solid rock", WALL, "Cut corridors through it, with the dot tool."),
            self._new("Open floor", " ", "Draw the walls, and then fill the rest with dots."),
            self.seeded("A random maze", self._copy, "Left and right show others."),
            *self.own(self._open, "From your folder."),
            heading("A copy of"),
            *(self.named(name, self._copy) for name in shipped_names()),
            heading("Files"),
            Listed(replace(folder, help="Mazes that you put there are in every list of mazes.")),
        ]

    def _unsaved(self, unsaved: UnsavedMaze) -> Listed:
        def recover() -> None:
            self._edit(Document.recovered(self._files, unsaved))

        draft = Draft(unsaved.head, unsaved.rows)
        row = Row(title_of(draft, unsaved.file), recover, help="Go on from here.", typed=True)
        return Listed(row, cache(partial(read_maze, draft.text)))

    def _new(self, label: str, inside: str, help: str) -> Listed:
        draft = new_draft(*CLASSIC_SIZE, inside)
        row = Row(label, lambda: self._edit(Document(self._files, draft)), help=help, typed=True)
        return Listed(row, cache(partial(read_maze, draft.text)))

    def _copy(self, name: str) -> None:
        if maze := self.maze_of(name):
            self._edit(Document(self._files, draft_of_maze(maze)))

    def _open(self, path: PurePath) -> None:
        self._edit(Document.of_file(self._files, self._files.read(path)))

    def _edit(self, document: Document) -> None:
        self.app.push(EditorScene(self.app, document))


def scenes_for(app: App, document: Document) -> list[Scene]:
    """The editor, and over it a question if there is unsaved work on the same file."""
    editor, file = EditorScene(app, document), document.file
    for unsaved in document.files.unsaved():
        if file and unsaved.file and unsaved.file.path == file.path:

            def recover(unsaved: UnsavedMaze = unsaved) -> None:
                app.replace(editor, EditorScene(app, Document.recovered(document.files, unsaved)))

            answers: list[Answer] = [("Go on with them", recover), ("Open the file", None)]
            message = f"There are changes to {file.path.name} that were never saved."
            return [editor, Dialog(app, "Not saved", message, answers)]
    return [editor]
