"""All that one frame of a game is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pacnet_client.online.smoothing import Positions
from pacnet_shared.rules.fright import FLASH_BELOW_PASSES
from pacnet_shared.rules.modes import Mode, mode_of
from pacnet_shared.rules.seats import NO_SEAT
from pacnet_shared.rules.state import State


@dataclass(frozen=True)
class Picture:
    # The board comes from `state`, which may be a prediction. Scores, lives and seats do not.
    state: State
    confirmed: State
    # By seat, in maze pixels, already interpolated and smoothed.
    positions: Positions
    # Any steady clock.
    now_s: float = 0.0
    # These two are by player id.
    names: Mapping[int, str] = field(default_factory=dict)
    pings_ms: Mapping[int, int] = field(default_factory=dict)
    # The ids of the people at this screen.
    own_players: tuple[int, ...] = ()
    # None for a game that cannot set one, such as practice.
    high_score: int | None = 0

    colour_blind: bool = False
    reduced_flashing: bool = False
    # Each ghost's target, path and mode.
    overlay: bool = False
    side_panel: bool = True
    # Others are playing it now, so a watcher could tell them what they cannot see.
    is_live: bool = False
    # The players that are programs, whose points are nobody's high score.
    bots: frozenset[int] = frozenset()

    def own_seats(self) -> list[int]:
        players = self.confirmed.players
        return [p.seat for p in players if p.id in self.own_players and p.seat != NO_SEAT]

    def steered_seats(self) -> list[int]:
        """As `own_seats`, but whoever has been knocked out is where their ghost is."""
        state = self.confirmed
        own = [player for player in state.players if player.id in self.own_players]
        seats = [(state.driven_by(player.id) or player).seat for player in own]
        return [seat for seat in seats if seat != NO_SEAT]

    @property
    def mode(self) -> Mode:
        return mode_of(self.confirmed.settings)

    def has_limited_sight(self) -> bool:
        seats = self.own_seats()
        return (self.is_live or bool(seats)) and self.mode.hides_pacman(self.confirmed, seats)

    def is_flashing_white(self) -> bool:
        """Whoever is blue shows that the fright is about to end."""
        ending = self.state.fright_passes < FLASH_BELOW_PASSES
        return ending if self.reduced_flashing else self.state.flash_white

    def mark(self, seat: int) -> int:
        return seat if self.colour_blind else 0

    def name_of(self, player_id: int) -> str:
        return self.names.get(player_id) or f"Player {player_id}"
