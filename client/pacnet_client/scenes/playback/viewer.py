"""Watching a replay."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Final

from pacnet_client.input.actions import Action
from pacnet_client.input.events import FocusLost, Input, Pointer, Press, Touch, Wheel
from pacnet_client.offline.highlights import find_marks
from pacnet_client.offline.practice import Practice
from pacnet_client.render import palette
from pacnet_client.render.film import LONGEST_CLIP_TICKS, USUAL_CLIP_TICKS, Clip
from pacnet_client.scenes.playback.clip_saving import ClipSavingScene
from pacnet_client.scenes.playback.controls import PlaybackScene
from pacnet_client.scenes.playback.practice import PracticeScene
from pacnet_client.scenes.playback.timeline import Timeline
from pacnet_client.ui.app import App
from pacnet_client.ui.canvas import Box, Canvas
from pacnet_client.ui.chores import Chore
from pacnet_client.ui.dialogs import Answer, Dialog
from pacnet_client.ui.hints import Hint
from pacnet_shared.geometry import DOWN, LEFT, RIGHT, TICKS_PER_S, UP
from pacnet_shared.replay.playhead import Playhead
from pacnet_shared.replay.reader import Ending, Replay
from pacnet_shared.replay.verify import clock_text
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.state import State

SPEEDS: Final = (0.25, 0.5, 1, 2, 4, 8)
SKIP_TICKS: Final = 5 * TICKS_PER_S
# Going to a catch shows how it came about.
RUN_UP_TICKS: Final = 3 * TICKS_PER_S
# A held key crosses even the longest game in this many repeats.
_SKIPS_ACROSS: Final = 150
_STATUS_WIDTH: Final = 56
_CLIP: Final = Action.SAVE_POINT
_CLIP_START: Final = Action.SLOWER
_CLIP_END: Final = Action.FASTER


class ViewerScene(PlaybackScene):
    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app, SPEEDS)
        self.playhead = Playhead(replay)
        marks = list(replay.contents.marks)
        self.timeline = Timeline(replay.contents.ticks, marks)
        self._finding_marks: Chore[bool] | None = Chore(
            find_marks(replay, marks), app.platform.now_s
        )
        self._replay, self._contents = replay, replay.contents
        # The positions chosen for a clip, while one is being cut.
        self.clip: range | None = None
        self._run_ups = sorted(
            max(mark.position - RUN_UP_TICKS, 0) for mark in replay.contents.catches
        )
        self._dragging = False
        # Of all the seeks asked for between two frames, only the last is made.
        self._wanted: int | None = None

    @property
    def state(self) -> State:
        return self.playhead.state

    def names(self) -> Mapping[int, str]:
        return self._contents.names_at(self.playhead.position)

    def advance(self) -> list[Event]:
        return self.playhead.advance()

    def rewind(self, ticks: int) -> None:
        self.playhead.seek(self.playhead.position - ticks)

    def is_held(self) -> bool:
        return self._dragging or self.playhead.at_end

    def toggle_pause(self) -> None:
        if self.playhead.at_end:
            self._wanted, self.paused = 0, False
        else:
            super().toggle_pause()

    def handle(self, event: Input) -> None:
        if isinstance(event, Press) and self._cut(event):
            return
        super().handle(event)
        if isinstance(event, Press):
            self._press(event)
        elif isinstance(event, Pointer):
            self._point(event)
        elif isinstance(event, Wheel):
            self._wanted = self._aim() + event.rows_down * TICKS_PER_S
        elif isinstance(event, FocusLost):
            self._dragging = False

    def update(self, now_s: float) -> None:
        if self._wanted is not None:
            self.playhead.seek(self._wanted)
            self._wanted = None
            self.jumped()
        if self._finding_marks and self._finding_marks.work():
            self._finding_marks = None
        super().update(now_s)

    def hint_rows(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        play = "Again" if self.playhead.at_end else "Play" if self.paused else "Pause"
        skips = [Hint(Action.LEFT, "-5 s"), Hint(Action.RIGHT, "+5 s")]
        if self.clip is not None:
            ends = [Hint(_CLIP_START, "Start here"), Hint(_CLIP_END, "End here")]
            save = Hint(_CLIP, f"Save {len(self.clip) / TICKS_PER_S:.1f} s as a GIF")
            moves = [Hint(Action.PAUSE, play), Hint(Action.REWIND, "Rewind"), *skips]
            return [*ends, save], [*moves, Hint(Action.BACK, "Cancel")]
        return (
            [
                Hint(Action.PAUSE, play),
                Hint(Action.STEP, "Step"),
                Hint(Action.REWIND, "Rewind"),
                Hint(Action.SLOWER, "Slower"),
                Hint(Action.FASTER, "Faster"),
                Hint(Action.OVERLAY, "Ghost plans"),
                Hint(Action.TAKE_OVER, "Take over"),
            ],
            [
                *skips,
                Hint(Action.UP, "Last catch"),
                Hint(Action.DOWN, "Next catch"),
                Hint(_CLIP, "Clip"),
                Hint(Action.BACK, "Leave"),
            ],
        )

    def draw_bar(self, canvas: Canvas, box: Box) -> None:
        left, top, width, height = box
        playhead, total = self.playhead, clock_text(self.playhead.length)
        status = self.pace_text()
        if playhead.at_end:
            whole = self._contents.ending in (Ending.FINISHED, Ending.LEFT)
            status = "End" if whole else self._contents.ending.value.capitalize()
        canvas.label(status, left, top + 4, palette.YELLOW, size=9)
        clock = f"{clock_text(playhead.position)} / {total}"
        canvas.label(clock, left + width, top + 4, palette.WHITE, "right", 9)
        clock_width = canvas.label_width(f"{total} / {total}", 9) + 10
        track = (left + _STATUS_WIDTH, top, width - _STATUS_WIDTH - clock_width, height)
        self.timeline.draw(canvas, track, playhead.position, self.clip)

    def _aim(self) -> int:
        return self.playhead.position if self._wanted is None else self._wanted

    def _cut(self, press: Press) -> bool:
        """Returns whether the press had to do with a clip."""
        clip, length = self.clip, self.playhead.length
        here = max(0, min(self._aim(), length))
        if clip is None:
            if not press.means(_CLIP):
                return False
            # People ask for a clip once they have seen the moment.
            start = max(here - USUAL_CLIP_TICKS, 0)
            self.clip, self.paused = range(start, min(start + USUAL_CLIP_TICKS, length)), True
        elif press.means(_CLIP_START):
            end = clip.stop if clip.stop > here else here + USUAL_CLIP_TICKS
            self.clip = range(min(here, length - 1), min(end, here + LONGEST_CLIP_TICKS, length))
        elif press.means(_CLIP_END):
            start = clip.start if clip.start < here else here - USUAL_CLIP_TICKS
            self.clip = range(max(start, here - LONGEST_CLIP_TICKS, 0), max(here, 1))
        elif press.means(_CLIP) or press.submits:
            self._save(clip)
        elif press.means(Action.BACK, Action.MENU):
            self.clip = None
        else:
            return False
        return True

    def _save(self, span: range) -> None:
        files, looks = self.app.platform.replays, self.app.preferences
        assert files is not None
        self.clip = None
        clip = Clip(
            self._replay, span.start, span.stop, looks.colour_blind_marks, looks.reduced_flashing
        )
        self.app.push(ClipSavingScene(self.app, files, clip))

    def _press(self, press: Press) -> None:
        here = self._aim()
        if press.means(Action.BACK, Action.MENU):
            self.app.remove(self)
        elif press.means(Action.STEP):
            self._wanted, self.paused = here + 1, True
        elif press.means(Action.CONFIRM):
            self.toggle_pause()
        elif press.means(Action.TAKE_OVER):
            self._offer_seats()
        elif press.direction in (LEFT, RIGHT):
            ticks = max(SKIP_TICKS, self.playhead.length // _SKIPS_ACROSS if press.repeat else 0)
            self._wanted = here + (ticks if press.direction == RIGHT else -ticks)
        elif press.direction == DOWN:
            self._wanted = next((each for each in self._run_ups if each > here), None)
        elif press.direction == UP:
            # Play goes on between two presses, and the second should get past the same catch.
            earlier = [each for each in self._run_ups if each < here - TICKS_PER_S]
            self._wanted = earlier[-1] if earlier else 0

    def _point(self, pointer: Pointer) -> None:
        if pointer.touch is Touch.DOWN:
            self._dragging = self.timeline.covers(pointer.pos)
            if self.view.maze_rect.collidepoint(pointer.pos):
                self.toggle_pause()
        elif pointer.touch is not Touch.DRAG:
            self._dragging = False
        if self._dragging:
            self._wanted = self.timeline.position_at(pointer.pos[0])

    def _offer_seats(self) -> None:
        self.paused = True
        seats = mode_of(self.state.settings).seats
        answers: list[Answer] = [(seat.name, partial(self._take, seat.number)) for seat in seats]
        message = "Practise from here, against the computer."
        self.app.push(Dialog(self.app, "Take over", message, [*answers, ("Cancel", None)]))

    def _take(self, seat: int) -> None:
        self.app.push(PracticeScene(self.app, Practice(self.state, seat), self.names()))
