"""All that one frame of a game is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pacnet_client.online.smoothing import Positions
from pacnet_shared.rules.seats import NO_SEAT, PACMAN
from pacnet_shared.rules.settings import VERSUS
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

    def own_seats(self) -> list[int]:
        players = self.confirmed.players
        return [p.seat for p in players if p.id in self.own_players and p.seat != NO_SEAT]

    def is_versus(self) -> bool:
        return self.confirmed.settings.mode == VERSUS

    def has_limited_sight(self) -> bool:
        """In Versus, on a screen that has a ghost but not Pac-Man."""
        if not self.is_versus() or self.confirmed.settings.sight != "limited":
            return False
        seats = self.own_seats()
        return bool(seats) and PACMAN not in seats

    def mark(self, seat: int) -> int:
        return seat if self.colour_blind else 0

    def name_of(self, player_id: int) -> str:
        return self.names.get(player_id) or f"Player {player_id}"
