"""The hard Pac-Man. The computer's ghosts are predictable, so he plays a copy of the game first."""

from collections.abc import Sequence
from typing import Final

from pacnet_shared.bots.brain import Brain, Decision
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.commands import STICK, Command
from pacnet_shared.rules.seats import PACMAN
from pacnet_shared.rules.state import DYING, PLAY, State
from pacnet_shared.rules.step import step

# Longer than it takes a trap to close.
AHEAD_TICKS: Final = 6 * TICKS_PER_S


class Rehearsal:
    """A `Brain` that keeps some seconds of tried moves in hand.

    When the copy is caught he drops them all and tries again in the next style. A call does one
    decision's worth of rehearsing, so the work is spread over many ticks.
    """

    def __init__(self, styles: Sequence[Brain], against_people: Brain) -> None:
        self._styles = styles
        self._against_people = against_people
        self._failures = 0
        self._failed_tick = 0
        self._copy: State | None = None
        # By tick: where everyone should be, and the stick from there.
        self._script: dict[int, tuple[list[int], int]] = {}

    def __call__(self, state: State, seat: int) -> Decision:
        is_predictable = len(state.pacmen) == 1 and not any(ghost.driver for ghost in state.ghosts)
        if state.phase != PLAY or not is_predictable:
            self._script.clear()
            return self._against_people(state, seat)
        copy, line = self._copy, self._script.get(state.tick)
        if copy is None or line is None or line[0] != _positions(state):
            self._script.clear()
            copy = self._copy = state.copy()
            copy.invincible = False
        if copy.phase == PLAY and copy.tick < state.tick + AHEAD_TICKS:
            self._rehearse(copy)

        stick = self._script.pop(state.tick)[1]
        if copy.phase == DYING:
            self._failures += 1
            self._failed_tick = copy.tick
            self._script.clear()
        elif copy.phase != PLAY or copy.tick >= state.tick + AHEAD_TICKS:
            return Decision(stick, self._skip_to_change(state.tick, stick))
        return Decision(stick, 1)

    def _rehearse(self, copy: State) -> None:
        if copy.tick > self._failed_tick + AHEAD_TICKS // 2:
            self._failures = 0
        style = self._styles[self._failures % len(self._styles)]
        stick, good_for_ticks = style(copy, PACMAN)
        commands = [Command(STICK, copy.pacman.driver, stick)]
        for _ in range(good_for_ticks):
            self._script[copy.tick] = _positions(copy), stick
            step(copy, commands)
            commands = []
            if copy.phase != PLAY:
                break

    def _skip_to_change(self, tick: int, stick: int) -> int:
        ticks = 1
        while tick + ticks in self._script and self._script[tick + ticks][1] == stick:
            del self._script[tick + ticks]
            ticks += 1
        return ticks


def _positions(state: State) -> list[int]:
    return [actor.x << 10 ^ actor.y for actor in state.actors()]
