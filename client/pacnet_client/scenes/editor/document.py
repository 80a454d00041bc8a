"""A draft with its history, and the file that it belongs to."""

from collections import deque
from pathlib import PurePath
from typing import Final

from pacnet_client.scenes.editor.draft import Draft, draft_of_file
from pacnet_client.ui.maze_files import MazeFile, MazeFiles, UnsavedMaze
from pacnet_shared.errors import PacnetError
from pacnet_shared.mazes.header import NAME
from pacnet_shared.mazes.source import BadMaze

# Drafts share the rows that an edit leaves alone, so each step costs under a kilobyte.
UNDO_STEPS: Final = 2000


def title_of(draft: Draft, file: MazeFile | None) -> str:
    return draft.value_of(NAME) or (file.path.stem if file else "New maze")


class Document:
    """Until it is saved, `protect` keeps a copy from which the next run can go on."""

    def __init__(self, files: MazeFiles, draft: Draft, file: MazeFile | None = None) -> None:
        self.draft = draft
        # As it was last read or written. None until a new maze has been saved.
        self.file = file
        self.files = files
        self._key = files.new_key()
        self._saved: Draft | None = draft
        self._protected = draft
        self._undo: deque[Draft] = deque(maxlen=UNDO_STEPS)
        self._redo: list[Draft] = []

    @classmethod
    def of_file(cls, files: MazeFiles, file: MazeFile) -> "Document":
        """Another game's file is opened as a copy, as that game could not read what we save."""
        try:
            draft, foreign = draft_of_file(file.text)
        except BadMaze as error:
            raise PacnetError(f"{file.path}: {error}") from None
        return cls(files, draft, None if foreign else file)

    @classmethod
    def recovered(cls, files: MazeFiles, unsaved: UnsavedMaze) -> "Document":
        """It moves to a key of its own, in case another window is still working on it."""
        document = cls(files, Draft(unsaved.head, unsaved.rows), unsaved.file)
        document._saved = None
        document.protect(again=True)
        files.forget_unsaved(unsaved.key)
        return document

    @property
    def title(self) -> str:
        return title_of(self.draft, self.file)

    @property
    def is_changed(self) -> bool:
        return self.draft != self._saved

    def edit(self, draft: Draft, since: Draft | None = None) -> None:
        """Edits that give the same `since`, the draft before a stroke, are undone together."""
        if draft == self.draft:
            return
        if not (self._undo and self._undo[-1] is since):
            self._undo.append(self.draft)
        self.draft = draft
        self._redo.clear()

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self.draft)
            self.draft = self._undo.pop()

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.draft)
            self.draft = self._redo.pop()

    def protect(self, again: bool = False) -> bool:
        """Returns whether there was anything to do. With `again` there always is."""
        if self.draft is self._protected and not again:
            return False
        self._protected = draft = self.draft
        if self.is_changed:
            self.files.keep_unsaved(UnsavedMaze(self._key, draft.head, draft.rows, self.file))
        else:
            self.files.forget_unsaved(self._key)
        return True

    def would_overwrite(self, path: PurePath) -> bool:
        """There is a file there, and it is not the one that was opened, as it was then."""
        found = self.files.read_if_there(path)
        return found is not None and found != self.file

    def save(self, path: PurePath) -> None:
        file = MazeFile(path, self.draft.text)
        self.files.write(file)
        self.file = file
        self.discard()

    def discard(self) -> None:
        """Treat the draft as saved."""
        self._saved = self.draft
        self.protect(again=True)
