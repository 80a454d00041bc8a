"""Seats a brain: asks it only when it is due, and turns its answers into stamped sticks."""

from typing import Final

from pacnet_shared.bots.brain import Brain
from pacnet_shared.bots.skills import built_in
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.schedule import Schedule
from pacnet_shared.rules.seats import PACMAN
from pacnet_shared.rules.state import PLAY, READY, State
from pacnet_shared.rules.step import step

# The computer's sticks are stamped this far ahead, so that every client has them in time.
BOT_LEAD_TICKS: Final = 12


class Pilot:
    def __init__(self, brain: Brain, lead_ticks: int = BOT_LEAD_TICKS) -> None:
        self._brain = brain
        self._lead_ticks = lead_ticks
        # The ticks that the last decision covers. A rewind, too, leads out of them.
        self._decided_tick = self._due_tick = 0
        self._seat = PACMAN

    @staticmethod
    def of_skill(skill: str) -> "Pilot":
        return Pilot(built_in(skill))

    def steer(self, state: State, schedule: Schedule, seat: int = PACMAN) -> tuple[int, int] | None:
        """After each step: a (tick, direction) to append, if any."""
        is_settled = self._decided_tick <= state.tick < self._due_tick and seat == self._seat
        if is_settled or not self._is_play_near(state):
            return None
        future = self._forecast(state, schedule)
        if future.phase not in (READY, PLAY):
            return None
        direction, good_for_ticks = self._brain(future, seat)
        self._seat = seat
        self._decided_tick, self._due_tick = state.tick, state.tick + good_for_ticks
        if direction == future.actor(seat).stick:
            return None
        return state.tick + self._lead_ticks, direction

    def _is_play_near(self, state: State) -> bool:
        if state.phase == READY:
            ready_ticks = mode_of(state.settings).ready_ticks
            return state.phase_ticks + self._lead_ticks > ready_ticks and not state.paused
        return state.phase == PLAY and not state.paused

    def _forecast(self, state: State, schedule: Schedule) -> State:
        """The game on the eve of the stamp, if nobody presses anything that we don't know of."""
        if self._lead_ticks == 1:
            return state
        future = state.copy()
        # A person's ghost may yet turn away, and he must have a stick ready if it does.
        for pacman in future.pacmen:
            pacman.spared = True
        for tick in range(state.tick + 1, state.tick + self._lead_ticks):
            step(future, schedule.at(tick))
        return future
