"""All that one frame of a game is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pacnet_shared.rules.state import State

Point = tuple[float, float]


@dataclass(frozen=True)
class Picture:
    # The board comes from `state`, which may be a prediction. Scores, lives and seats do not.
    state: State
    confirmed: State
    # By seat, in maze pixels, already interpolated and smoothed.
    positions: Sequence[Point]
    # Any steady clock.
    now_s: float = 0.0
    # These two are by player id.
    names: Mapping[int, str] = field(default_factory=dict)
    pings_ms: Mapping[int, int] = field(default_factory=dict)
    # The ids of the people at this screen.
    own_players: tuple[int, ...] = ()
    high_score: int = 0

    colour_blind: bool = False
    reduced_flashing: bool = False
    # Each ghost's target, path and mode.
    overlay: bool = False
    side_panel: bool = True

    def own_seats(self) -> list[int]:
        actors = self.confirmed.actors()
        return [actor.seat for actor in actors if actor.driver in self.own_players]

    def name_of(self, player_id: int) -> str:
        return self.names.get(player_id) or f"Player {player_id}"


def positions_of(state: State) -> list[Point]:
    """Where the actors are at exactly this tick."""
    return [(actor.x, actor.y) for actor in state.actors()]
