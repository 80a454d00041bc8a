"""The questions that saving and leaving may have to ask."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from pacnet_client.scenes.editor.document import Document
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Answer, Dialog, TextPrompt
from pacnet_shared.limits import MAZE_NAME_CHARS
from pacnet_shared.mazes.header import NAME

# Called once the maze has been saved, and not if the player gives up.
Then = Callable[[], object] | None


def save(app: App, document: Document, then: Then = None) -> None:
    if document.file is None:
        save_as(app, document, then)
    else:
        _save_to(app, document, document.file.path, None, then)


def save_as(app: App, document: Document, then: Then = None) -> None:
    def accept(text: str) -> None:
        name = NAME.read(text) or "My maze"
        _save_to(app, document, document.files.path_for(name), name, then)

    help = "It goes in your folder, and into every list of mazes."
    app.push(TextPrompt(app, "Name", accept, MAZE_NAME_CHARS, help=help))


def ask_to_leave(app: App, document: Document, leave: Callable[[], object]) -> None:
    def keep() -> None:
        document.protect(again=True)
        leave()

    def discard() -> None:
        document.discard()
        leave()

    if not document.is_changed:
        leave()
        return
    answers: list[Answer] = [
        ("Save", partial(save, app, document, leave)),
        ("Keep for later", keep),
        ("Throw away", discard),
        ("Cancel", None),
    ]
    app.push(Dialog(app, "Leave?", "This maze has changes that are not saved.", answers))


def _save_to(app: App, document: Document, path: PurePath, name: str | None, then: Then) -> None:
    def write() -> None:
        if name is not None:
            document.edit(document.draft.with_setting(NAME.key, name))
        document.save(path)
        app.toast(f"Saved as {path.name}")
        if then is not None:
            then()

    if not document.would_overwrite(path):
        write()
        return
    ours = document.file is not None and document.file.path == path
    why = "has been changed since you opened it" if ours else "is another maze"
    answers: list[Answer] = [
        ("Use another name", partial(save_as, app, document, then)),
        ("Replace it", write),
        ("Cancel", None),
    ]
    message = f"{path.name} {why}. If you replace it, a copy is kept in the backups folder."
    app.push(Dialog(app, "Replace?", message, answers))
