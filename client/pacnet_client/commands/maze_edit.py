"""`pacnet maze edit [FILE]`"""

from pathlib import Path

from pacnet_client.desktop.folders import user_folders
from pacnet_client.desktop.maze_files import MazesOnDisk
from pacnet_client.desktop.platform import run_window
from pacnet_client.scenes.editor.document import Document
from pacnet_client.scenes.editor.draft import draft_of_maze
from pacnet_client.scenes.editor.start import EditorStartScene, scenes_for
from pacnet_client.scenes.editor.tools import new_draft
from pacnet_client.ui.maze_files import MazeFile
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.errors import PacnetError
from pacnet_shared.mazes.generator import CLASSIC_SIZE, is_random
from pacnet_shared.mazes.shipped import shipped_names
from pacnet_shared.mazes.source import WALL


def edit(name_or_path: str | None) -> int:
    if name_or_path is None:
        return run_window(lambda app: [EditorStartScene(app)])
    # A file that cannot be edited is refused before a window has opened for nothing.
    document = _open(name_or_path)
    return run_window(lambda app: scenes_for(app, document))


def _open(name_or_path: str) -> Document:
    files, path = MazesOnDisk(user_folders().mazes), Path(name_or_path).absolute()
    if name_or_path.lower() in shipped_names() or is_random(name_or_path):
        return Document(files, draft_of_maze(load_maze(name_or_path)))
    if not path.parent.is_dir():
        raise PacnetError(f"There is no folder {path.parent}; check the path.")
    file = files.read(path) if path.exists() else MazeFile(path, "")
    if not file.text.strip():
        return Document(files, new_draft(*CLASSIC_SIZE, WALL), file)
    return Document.of_file(files, file)
