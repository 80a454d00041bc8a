"""A state, the commands that are due, and the computer's Pac-Men: the one game loop."""

from collections.abc import Sequence

from pacnet_shared.bots.pilot import Pilot
from pacnet_shared.rules.commands import Command, computer_stick
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.schedule import Schedule
from pacnet_shared.rules.seats import COMPUTER
from pacnet_shared.rules.state import ACTIVE, State
from pacnet_shared.rules.step import step


class Match:
    """Runs server rooms, practice, attract mode and the arena. It has no clock: call `advance`."""

    __slots__ = ("_pilots", "applied", "planned", "schedule", "state")

    def __init__(self, state: State, pilot: Pilot | None = None) -> None:
        self.state = state
        self.schedule = Schedule()
        # By seat, one for each Pac-Man. A `pilot` that is given has the first.
        skill = state.settings.bot_skill
        self._pilots = {pacman.seat: Pilot.of_skill(skill) for pacman in state.pacmen}
        if pilot is not None:
            self._pilots[state.pacman.seat] = pilot
        # The commands of the tick last stepped, for whoever is recording.
        self.applied: Sequence[Command] = ()
        # The (tick, command) that the computer's Pac-Men appended after it, for whoever relays.
        self.planned: tuple[tuple[int, Command], ...] = ()

    def append(self, command: Command, tick: int = 0) -> int:
        """Enter a command for `tick`, or the next if that has passed. Returns the tick it got."""
        if tick <= self.state.tick:
            tick = self.state.tick + 1
        self.schedule.add(tick, command)
        return tick

    def advance(self) -> list[Event]:
        state = self.state
        self.applied = applied = self.schedule.take(state.tick + 1)
        events = step(state, applied)
        self.planned = ()
        for pacman in state.pacmen:
            if pacman.driver == COMPUTER and pacman.status == ACTIVE:
                move = self._pilots[pacman.seat].steer(state, self.schedule, pacman.seat)
                if move is not None:
                    command = computer_stick(pacman.seat, move[1])
                    self.planned += ((self.append(command, move[0]), command),)
        return events
