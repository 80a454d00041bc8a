"""The editor on screen."""

from functools import partial
from typing import Final

from pacnet_client.input.actions import Action
from pacnet_client.input.events import FocusLost, Input, Pointer, Press, Release, Touch, Wheel
from pacnet_client.render import palette
from pacnet_client.render.palette import Colour
from pacnet_client.scenes.editor import saving
from pacnet_client.scenes.editor.brush import Brush
from pacnet_client.scenes.editor.document import Document
from pacnet_client.scenes.editor.draft import Draft
from pacnet_client.scenes.editor.grid_view import GridView
from pacnet_client.scenes.editor.options import EditorMenu
from pacnet_client.scenes.editor.tools import TOOLS, Tool, filled_with_dots, mirrored
from pacnet_client.scenes.editor.verdict import Verdict, judge
from pacnet_client.scenes.playback.practice import TestPlayScene
from pacnet_client.ui.app import App
from pacnet_client.ui.area import Area
from pacnet_client.ui.canvas import HIGHLIGHT, Canvas
from pacnet_client.ui.chores import Chore
from pacnet_client.ui.hints import Hint, draw_hints
from pacnet_client.ui.menu import cycle, on_off
from pacnet_client.ui.scene import Scene
from pacnet_client.ui.words import sentence
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import DX, DY, Cell
from pacnet_shared.steps import finish

# The editor borrows the controls of practice, which have a pad button each and can be rebound.
_LAST_TOOL: Final = Action.SLOWER
_NEXT_TOOL: Final = Action.FASTER
_UNDO: Final = Action.REWIND
_REDO: Final = Action.OVERLAY
_MIRROR: Final = Action.SAVE_POINT
_FILL: Final = Action.RETRY
_TEST: Final = Action.PAUSE

_TOOLS_WIDTH: Final = 70
_TOOL_HEIGHT: Final = 16
# Even a stroke that never ends is on the disk this often.
_PROTECT_EVERY_S: Final = 1


class EditorScene(Scene):
    repeats = True

    def __init__(self, app: App, document: Document) -> None:
        self.app, self.document = app, document
        self.brush, self.view = Brush(document), GridView(app.platform.now_s)
        # Of `_judged`, or of an earlier draft while `_judging` is at work.
        self.verdict: Verdict = finish(judge(document.draft))
        self._judged = document.draft
        self._judging: Chore[Verdict] | None = None
        self._protected_s = app.now_s
        self._trouble = ""

    def handle(self, event: Input) -> None:
        if isinstance(event, Pointer):
            self._point(event)
        elif isinstance(event, Press):
            self._press(event)
        elif isinstance(event, Wheel):
            self._take(cycle(TOOLS, self.brush.tool, event.rows_down))
        elif isinstance(event, FocusLost) or (
            isinstance(event, Release) and event.means(Action.CONFIRM)
        ):
            self.brush.lift()

    def update(self, now_s: float) -> None:
        draft = self.document.draft
        # Drawing comes first: a frame that has a stroke to catch up with does no judging.
        if not self.brush.is_down or self.view.shows(draft):
            self._judge(draft)
        self.animated = (
            self.brush.is_down or self._judging is not None or not self.view.shows(draft)
        )
        if not self.brush.is_down or now_s >= self._protected_s + _PROTECT_EVERY_S:
            self._protected_s = now_s
            self._protect()

    def cover(self) -> None:
        self.brush.lift()

    def close(self) -> None:
        self._protect()

    def quit_warning(self) -> str:
        lost = self._trouble and self.document.is_changed
        return f"Your changes to the maze would be lost. {self._trouble}" if lost else ""

    def draw(self, canvas: Canvas) -> None:
        canvas = canvas.part(canvas.surface.get_rect())
        canvas.clear()
        body = draw_hints(canvas, self.app, self._hints(), canvas.page.inset(4, 2))
        status, body = body.cut_bottom(10, 2)
        text, colour = self._status()
        canvas.name(text, status.middle, status.top, colour, "centre", 9, status.width)
        tools, body = body.cut_left(_TOOLS_WIDTH, 4)
        self._draw_tools(canvas, tools)
        draft, cursor = self.document.draft, self.brush.cursor
        self.view.draw(canvas.surface, canvas.rect(body.inset(1, 1)), draft, self.verdict)
        if self.brush.mirror:
            self.view.outline(canvas.surface, mirrored(draft, cursor), palette.GREY)
        self.view.outline(canvas.surface, cursor, palette.YELLOW)

    def _judge(self, draft: Draft) -> None:
        if self._judging is None and draft is not self._judged:
            self._judged, self._judging = draft, Chore(judge(draft), self.app.platform.now_s)
        if self._judging and (verdict := self._judging.work()):
            self.verdict, self._judging = verdict, None

    def _hints(self) -> list[Hint]:
        return [
            Hint(Action.CONFIRM, "Paint", keys_only=True),
            Hint(_LAST_TOOL, "Last tool", keys_only=True),
            Hint(_NEXT_TOOL, "Next tool", keys_only=True),
            Hint(_UNDO, "Undo"),
            Hint(_REDO, "Redo"),
            Hint(_MIRROR, f"Mirror: {on_off(self.brush.mirror).lower()}"),
            Hint(_FILL, "Fill with dots"),
            Hint(_TEST, "Test play"),
            Hint(Action.MENU, "Save, size, leave"),
        ]

    def _status(self) -> tuple[str, Colour]:
        if self._trouble:
            return self._trouble, palette.ORANGE
        if maze := self.verdict.maze:
            return f"Playable, with {maze.dot_count} dots.", palette.GREEN
        faults = self.verdict.faults
        fault = next((each for each in faults if self.brush.cursor in each.cells), faults[0])
        if fault.setting_line:
            return f"A setting: {fault.cause}. The menu can turn it off.", palette.ORANGE
        return sentence(fault.cause), palette.ORANGE

    def _draw_tools(self, canvas: Canvas, area: Area) -> None:
        document, draft = self.document, self.document.draft
        name, area = area.cut_top(14)
        title = document.title + " *" * document.is_changed
        canvas.name(title, name.left + 2, name.top + 2, palette.YELLOW, width=name.width - 2)
        for number, tool in enumerate(TOOLS, 1):
            row, area = area.cut_top(_TOOL_HEIGHT)
            chosen = tool is self.brush.tool
            canvas.fill(row.inset(0, 1), HIGHLIGHT if chosen else palette.PANEL, 4)
            canvas.label(str(number), row.left + 4, row.top + 4.5, palette.GREY, size=8)
            colour = palette.YELLOW if chosen else palette.WHITE
            canvas.label(tool.name, row.left + 14, row.top + 3.5, colour)
            canvas.hotspot(row, partial(self._take, tool))
        place, area = area.cut_bottom(9)
        canvas.paragraph(
            self.brush.tool.help, area.left, area.top + 3, area.width, palette.GREY, size=8
        )
        col, row_number = self.brush.cursor
        where = f"{col},{row_number} of {draft.width}\N{MULTIPLICATION SIGN}{draft.height}"
        canvas.label(where, place.left, place.top, palette.GREY, size=8)

    def _take(self, tool: Tool) -> None:
        self.brush.lift()
        self.brush.tool = tool

    def _point(self, pointer: Pointer) -> None:
        on_grid = self.view.rect.collidepoint(pointer.pos)
        if pointer.touch not in (Touch.DRAG, Touch.MOVE):
            self.brush.lift()
        if on_grid or self.brush.is_down:
            self.brush.move_to(self.view.cell_at(pointer.pos))
        if on_grid and pointer.touch is Touch.DOWN:
            self.brush.press()

    def _press(self, press: Press) -> None:
        brush, way = self.brush, press.direction
        if way is not None and not press.shortcut:
            brush.move_to(Cell(brush.cursor.col + DX[way], brush.cursor.row + DY[way]))
        elif press.means(Action.CONFIRM):
            brush.press()
        elif not press.repeat:
            brush.lift()
            self._command(press)

    def _command(self, press: Press) -> None:
        app, brush, document = self.app, self.brush, self.document
        chord = press.name if press.shortcut else ""
        if chord == "s":
            saving.save(app, document)
        elif chord == "z" or press.means(_UNDO):
            document.undo()
        elif chord == "y" or press.means(_REDO):
            document.redo()
        elif press.means(_LAST_TOOL, _NEXT_TOOL):
            self._take(cycle(TOOLS, brush.tool, 1 if press.means(_NEXT_TOOL) else -1))
        elif press.means(_MIRROR):
            brush.mirror = not brush.mirror
        elif press.means(_FILL):
            document.edit(filled_with_dots(document.draft))
        elif press.means(_TEST):
            self._test_play()
        elif press.means(Action.MENU, Action.BACK):
            faults, leave = finish(judge(document.draft)).faults, partial(app.remove, self)
            app.push(EditorMenu(app, document, brush.mirror, faults, leave))
        elif press.position.isdecimal() and 0 < int(press.position) <= len(TOOLS):
            self._take(TOOLS[int(press.position) - 1])

    def _test_play(self) -> None:
        verdict = finish(judge(self.document.draft))
        if verdict.maze is None:
            raise PacnetError(f"It cannot be played yet: {verdict.faults[0].cause}")
        self.app.push(TestPlayScene(self.app, verdict.maze))

    def _protect(self) -> None:
        """A failure stays on the screen until a later edit has been kept."""
        try:
            if self.document.protect():
                self._trouble = ""
        except PacnetError as error:
            self._trouble = str(error)
