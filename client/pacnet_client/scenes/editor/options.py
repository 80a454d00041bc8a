"""The editor's menu."""

from collections.abc import Callable, Sequence
from functools import partial

from pacnet_client.render import palette
from pacnet_client.scenes.editor import saving, tools
from pacnet_client.scenes.editor.document import Document
from pacnet_client.scenes.editor.verdict import Fault
from pacnet_client.ui.app import App
from pacnet_client.ui.dialogs import Popup
from pacnet_client.ui.menu import Row, cycle
from pacnet_shared.mazes.header import COLOUR, COLOURS


class EditorMenu(Popup):
    title = "Maze"

    def __init__(
        self,
        app: App,
        document: Document,
        mirror: bool,
        faults: Sequence[Fault],
        leave: Callable[[], object],
    ) -> None:
        super().__init__(app)
        self._document, self._mirror, self._leave = document, mirror, leave
        self._bad_lines = [fault.setting_line for fault in faults if fault.setting_line]

    def rows(self) -> Sequence[Row]:
        app, document, draft = self.app, self._document, self._document.draft
        rows = [Row("Back to drawing", self.back)]
        if self._bad_lines:
            rows.append(Row("Turn off bad settings", self._drop_settings, colour=palette.ORANGE))
        return [
            *rows,
            Row("Save", partial(saving.save, app, document, self.back)),
            Row("Save as", partial(saving.save_as, app, document, self.back)),
            Row("Width", value=str(draft.width), adjust=self._widen),
            Row("Height", value=str(draft.height), adjust=self._heighten),
            Row("Colour", value=self._colour().capitalize(), adjust=self._next_colour),
            Row("Open my folder", document.files.show_folder),
            Row("Leave", partial(saving.ask_to_leave, app, document, self._leave)),
        ]

    def _widen(self, step: int) -> None:
        self._document.edit(tools.widened(self._document.draft, step, self._mirror))

    def _heighten(self, step: int) -> None:
        self._document.edit(tools.heightened(self._document.draft, step))

    def _colour(self) -> str:
        colour = self._document.draft.value_of(COLOUR) or COLOURS["blue"]
        return next((name for name, each in COLOURS.items() if each == colour), "custom")

    def _next_colour(self, step: int) -> None:
        colour = cycle(list(COLOURS), self._colour(), step)
        self._document.edit(self._document.draft.with_setting(COLOUR.key, colour))

    def _drop_settings(self) -> None:
        self._document.edit(self._document.draft.commented_out(*self._bad_lines))
        self.back()
