"""What the modes with several Pac-Men share: which seats are in play, and whom a ghost hunts."""

from typing import Final

from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.mazes.model import Start
from pacnet_shared.rules import roster
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.falls import standing_in_turn
from pacnet_shared.rules.modes.base import Mode
from pacnet_shared.rules.movement import put_on_start
from pacnet_shared.rules.seats import ANY_PACMAN, ANY_SEAT, COMPUTER, NO_SEAT, is_ghost, is_pacman
from pacnet_shared.rules.standings import Standing, placed
from pacnet_shared.rules.starts import dealt
from pacnet_shared.rules.state import ABSENT, ACTIVE, LOBBY, OUT, READY, Ghost, PacMan, State

# A ghost sticks with its quarry for this long, unless he goes down.
QUARRY_TICKS: Final = 8 * TICKS_PER_S
# A Pac-Man counts as this much further away for each other ghost that is after him.
SHARED_QUARRY_PX: Final = 120


class Crowded(Mode):
    # The computer makes up the numbers to this many Pac-Men.
    fewest_pacmen: int = 2

    def starts(self, state: State, count: int) -> list[Start]:
        raise NotImplementedError

    def resolve(self, state: State, events: list[Event]) -> None:
        """After each tick of play, in which ghosts may have knocked some down."""
        raise NotImplementedError

    def reluctance_px(self, state: State, pacman: PacMan) -> int:
        """Added to his distance when a ghost picks its quarry."""
        return 0

    def seat_ghosts(self, state: State) -> None:
        for ghost in state.ghosts:
            roster.hand_over(ghost, roster.driver_for(state, ghost.seat))

    def admit_during_play(self, state: State) -> None:
        """Seats have changed hands, and it is too late to lay the Pac-Men out again."""

    def seats_in_play(self, state: State) -> list[int]:
        held = [player.seat for player in state.players if is_pacman(player.seat)]
        free = [pacman.seat for pacman in state.pacmen if pacman.seat not in held]
        return sorted(held + free[: max(self.fewest_pacmen - len(held), 0)])

    def pass_seats_on(self, state: State) -> None:
        roster.pass_seats_on(state)
        self.settle(state)

    def settle(self, state: State) -> None:
        roster.seat_queue(state)
        if state.phase in (LOBBY, READY):
            _promote_ghosts(state)
            self._lay_out(state)
        else:
            self.admit_during_play(state)
        self.hand_out_actors(state)

    def hand_out_actors(self, state: State) -> None:
        for pacman in state.pacmen:
            is_gone = pacman.status in (OUT, ABSENT)
            roster.hand_over(pacman, COMPUTER if is_gone else roster.driver_for(state, pacman.seat))
        self.seat_ghosts(state)

    def begin_life(self, state: State) -> None:
        self.settle(state)

    def _lay_out(self, state: State) -> None:
        seats = self.seats_in_play(state)
        starts = dict(zip(seats, dealt(state, self.starts(state, len(seats))), strict=True))
        for pacman in state.pacmen:
            put_on_start(state.maze, pacman, starts.get(pacman.seat, state.maze.pacman_start))
            pacman.become(ACTIVE if pacman.seat in starts else ABSENT)

    def after_play(self, state: State, events: list[Event]) -> None:
        self.resolve(state, events)
        for ghost in state.ghosts:
            is_lost = state.pacman_in(ghost.quarry).status != ACTIVE
            if is_lost or state.play_tick >= ghost.quarry_until_tick:
                self._pick_quarry(state, ghost)

    def _pick_quarry(self, state: State, ghost: Ghost) -> None:
        hunted = [
            other.quarry
            for other in state.ghosts
            if other is not ghost and other.quarry_until_tick > state.play_tick
        ]
        least_px = -1
        for pacman in standing_in_turn(state):
            px = abs(pacman.x - ghost.x) + abs(pacman.y - ghost.y)
            px += SHARED_QUARRY_PX * hunted.count(pacman.seat) + self.reluctance_px(state, pacman)
            if least_px < 0 or px < least_px:
                least_px, ghost.quarry = px, pacman.seat
        ghost.quarry_until_tick = state.play_tick + QUARRY_TICKS

    def standings(self, state: State) -> list[Standing]:
        """The computer's Pac-Men have places too."""
        players = state.players
        entries = [Standing(0, p.id, p.played_seat, p.score, p.wins) for p in players]
        played = [player.played_seat for player in players]
        for pacman in state.pacmen:
            took_part = pacman.score > 0 or (pacman.status != ABSENT and state.phase != LOBBY)
            if pacman.wins or (took_part and pacman.seat not in played):
                entries.append(Standing(0, COMPUTER, pacman.seat, pacman.score, pacman.wins))
        return placed(entries)


def _promote_ghosts(state: State) -> None:
    """Whoever would take any seat is a ghost only for want of a free Pac-Man."""
    for player in roster.present_players(state):
        if is_ghost(player.seat) and player.wish == ANY_SEAT:
            seat = roster.free_seat_for(state, ANY_PACMAN)
            if seat != NO_SEAT:
                roster.seat_player(state, player, seat)
    roster.seat_queue(state)
