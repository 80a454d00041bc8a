"""The box that shows a clip being saved."""

from collections.abc import Sequence
from typing import Final

from pacnet_client.render import palette
from pacnet_client.render.film import Clip
from pacnet_client.ui.app import App
from pacnet_client.ui.chores import Chore
from pacnet_client.ui.dialogs import Answer, Dialog, Popup
from pacnet_client.ui.menu import Row
from pacnet_client.ui.platform import ReplayFiles, SavedClip
from pacnet_client.ui.words import sentence
from pacnet_shared.errors import PacnetError

# Nothing else is moving, so the work may have most of the time.
_SHARE_S: Final = 0.05


class ClipSavingScene(Popup):
    title = "Clip"
    animated = True

    def __init__(self, app: App, files: ReplayFiles, clip: Clip) -> None:
        super().__init__(app)
        self._files = files
        self._show_progress(0)
        steps = files.save_clip(clip.checked(), self._show_progress)
        self._saving = Chore(steps, app.platform.now_s, _SHARE_S)

    def rows(self) -> Sequence[Row]:
        return [Row("Cancel", self.back)]

    def update(self, now_s: float) -> None:
        app = self.app
        try:
            if app.top is self and (saved := self._saving.work()):
                app.replace(self, self._report(saved))
        except PacnetError as error:
            app.replace(self, Dialog(app, "Sorry", sentence(str(error)), colour=palette.ORANGE))

    def _show_progress(self, share: float) -> None:
        self.message = f"Making a GIF: {share:.0%}"

    def _report(self, saved: SavedClip) -> Dialog:
        message = f"It is {saved.size_bytes / 1e6:.1f} MB, ready to drag into a chat.\n{saved.path}"
        answers: list[Answer] = [("Open its folder", self._files.show_clips), ("OK", None)]
        return Dialog(self.app, "Clip saved", message, answers)
