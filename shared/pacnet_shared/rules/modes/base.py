"""What a mode decides. It keeps nothing of a game: all of that is in the state."""

from collections.abc import Collection

from pacnet_shared.rules import roster
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.levels import Level, level_row
from pacnet_shared.rules.movement import put_on_start
from pacnet_shared.rules.seats import ANY_SEAT, COMPUTER, SEAT_TABLE, Seat, seats_for
from pacnet_shared.rules.settings import CHOICES, Settings
from pacnet_shared.rules.standings import Standing, placed
from pacnet_shared.rules.state import Ghost, PacMan, Player, State
from pacnet_shared.rules.timing import READY_TICKS


class Mode:
    """Each default is the arcade's way."""

    name: str = ""
    title: str = ""
    summary: str = ""
    # The names of the settings that apply, and of those among them that cannot affect a score.
    settings: tuple[str, ...] = ()
    unranked_settings: tuple[str, ...] = ()
    # For a table of results: each heading, and the field of `Player` that goes under it.
    columns: tuple[tuple[str, str], ...] = (("Catches", "catches"), ("Assists", "assists"))
    pacman_count: int = 1
    # The players compete with each other, rather than for Pac-Man's score.
    has_rivals: bool = False
    # Each cleared maze leads to a harder level, and some to an intermission.
    climbs_levels: bool = True
    pays_ghosts: bool = True
    # A game in which a person has steered a ghost has high scores of its own.
    ranks_hunted_apart: bool = True
    ready_ticks: int = READY_TICKS
    # How much quicker the ghosts may become from one tick to the next.
    sudden_ghost_pct: int = 0

    # Seats.

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(SEAT_TABLE[seat] for seat in self.seats_for(ANY_SEAT))

    def seats_for(self, wish: int) -> tuple[int, ...]:
        return seats_for(wish, self.pacman_count)

    def finds_place_for(self, wish: int) -> bool:
        """Someone with this wish may as well queue if no seat is free."""
        return wish == ANY_SEAT

    def may_move(self, state: State, player: Player, wish: int) -> bool:
        return True

    def seat_note(self, state: State) -> str:
        """Why `may_move` refuses some moves just now."""
        return ""

    def welcome(self, state: State, newcomer: Player) -> None:
        """A player has joined, and has no seat yet."""

    def settle(self, state: State) -> None:
        """After any change to the roster."""
        roster.settle(state)

    def pass_seats_on(self, state: State) -> None:
        """Between one game and the next."""

    # The course of a game.

    def seat_for_game(self, state: State) -> None:
        """A game is about to be laid out."""

    def difficulty(self, state: State) -> Level:
        return level_row(state.level if self.climbs_levels else state.settings.start_level)

    def begin_life(self, state: State) -> None:
        """Put the Pac-Men on their starts. READY has just begun."""
        put_on_start(state.maze, state.pacman, state.maze.pacman_start)

    def is_powered(self, state: State, pacman: PacMan) -> bool:
        """He is quick, and can eat a blue ghost."""
        return state.fright_passes > 0

    def is_harmless(self, state: State, ghost: Ghost) -> bool:
        """Pac-Man passes through it."""
        return False

    def after_play(self, state: State, events: list[Event]) -> None:
        """After each tick of play, which may have ended in a catch."""

    def cuts_life_short(self, state: State) -> bool:
        """Before each tick of play: end the life without a catch, and say so."""
        return 0 < state.deadline_tick <= state.play_tick

    def after_life(self, state: State) -> bool:
        """Whether another life follows. If none does, `state.won` is left as the result."""
        raise NotImplementedError

    # Results, and what is shown.

    def target_points(self, state: State) -> int:
        return 0

    def goal(self, state: State) -> str:
        """In a few words, for a lobby."""
        raise NotImplementedError

    def notice(self, state: State) -> str:
        """A line that explains the clock, or whatever else has changed the game just now."""
        return ""

    def standings(self, state: State) -> list[Standing]:
        return placed(Standing(0, each.id, each.played_seat, each.score) for each in state.players)

    def winners(self, state: State) -> list[int]:
        """The players who share first place in a contest that has been played out."""
        if not (self.has_rivals and state.won):
            return []
        firsts = [each.player_id for each in self.standings(state) if each.place == 1]
        return [player_id for player_id in firsts if player_id != COMPUTER]

    def ranked_points(self, state: State, player: Player) -> int:
        """What goes in the high scores."""
        return player.score

    def solo_points(self, state: State, player: Player) -> int:
        """The part of `ranked_points` that ranks as play against the computer alone."""
        return min(player.solo_score, self.ranked_points(state, player))

    def ranked_settings(self, settings: Settings, hunted: bool) -> dict[str, int | str]:
        """Games rank together if these are equal. `hunted`: a person played a ghost."""
        names = set(self.settings) - {"mode", *self.unranked_settings}
        if self.ranks_hunted_apart and not hunted:
            names.discard("ghost_reversing")
        if not settings.time_limit_minutes:
            # Stored rankings are named by these settings, and the older ones had no such limit.
            names.discard("time_limit_minutes")
        return {each.name: getattr(settings, each.name) for each in CHOICES if each.name in names}

    def hides_pacman(self, state: State, own_seats: Collection[int]) -> bool:
        """A screen that has these seats shows only what is near a ghost."""
        return False
