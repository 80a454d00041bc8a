"""The computer's Pac-Man: of the routes that no ghost could cut, he takes the quickest to food."""

from dataclasses import dataclass
from typing import Final

from pacnet_shared.bots.brain import Decision, whim
from pacnet_shared.bots.entries import PER_TILE
from pacnet_shared.bots.outlook import Outlook
from pacnet_shared.bots.routes import Plan, Routes
from pacnet_shared.bots.threats import ticks_per_tile, tile_ahead
from pacnet_shared.geometry import RELEASED, opposite
from pacnet_shared.mazes.model import DOT
from pacnet_shared.rules.levels import FRIGHT, NORMAL
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.state import PacMan, State

# Cutting a corner saves about this much of a tile.
CORNER_TILES: Final = 7 / 16
# A dot holds him up for a tick, and this share of tiles has one.
DOTTED_SHARE: Final = 12 / 16
# Turning back must save him more than this, or buy him more than that. So he does not dither.
REVERSAL_TILES: Final = 8
REVERSAL_SAFE_TILES: Final = 1
RECKLESS_SPELL_TICKS: Final = 120
# A life begins with this many in which he is never reckless.
ALERT_SPELLS: Final = 3
# What his whim for left or right is about. The others are about a spell's number.
TASTE: Final = 1 << 19


@dataclass(frozen=True)
class Skill:
    """A `Brain` for Pac-Man's seat."""

    # He wants a route that is safe for this far.
    horizon_tiles: int
    # The longest that he goes without another look at the ghosts.
    attention_ticks: int
    # How often he foresees only a third as much. It gives ghosts a chance, and ends stand-offs.
    reckless_pct: int
    # How far out of his way he goes for fruit or a blue ghost.
    greed_tiles: int = 8

    def __call__(self, state: State, seat: int) -> Decision:
        pacman = state.pacman_in(seat)
        # A keyframe may put him in a wall.
        if not state.maze.exits[pacman.tile]:
            return Decision(RELEASED, self.attention_ticks)
        return _Thought(state, pacman, self).decide()


class _Thought:
    """The working of one decision."""

    def __init__(self, state: State, pacman: PacMan, skill: Skill) -> None:
        self.state, self.pacman, self.skill = state, pacman, skill
        mode = mode_of(state.settings)
        spell = state.life_ticks // RECKLESS_SPELL_TICKS
        # Among rivals he has one life, and the tightening of the round ends any stand-off.
        has_one_life = mode.has_rivals and mode.pacman_count > 1
        reckless_pct = skill.reckless_pct // 2 if has_one_life else skill.reckless_pct
        reckless = spell >= ALERT_SPELLS and self._whim(spell) % 100 < reckless_pct
        self.horizon, self.attention_ticks = skill.horizon_tiles, skill.attention_ticks
        # A big rival is far harder to overlook than a ghost.
        if state.is_prey(pacman):
            reckless, self.attention_ticks = False, skill.attention_ticks // 2
        pct = state.difficulty.pacman_pct
        gait = FRIGHT if mode.is_powered(state, pacman) else NORMAL
        self.bare_tile_ticks = ticks_per_tile(pct[gait])
        tile_ticks = ticks_per_tile(pct[NORMAL]) + DOTTED_SHARE
        until_ticks = (self.horizon / 3 if reckless else self.horizon + 1.0) * tile_ticks
        self.outlook = Outlook(state, pacman, tile_ticks, until_ticks)

    def _whim(self, about: int) -> int:
        return whim(self.state, about + (self.pacman.seat << 20))

    def decide(self) -> Decision:
        pacman = self.pacman
        exits, back = self.state.maze.exits[pacman.tile], opposite(pacman.heading)
        onward = exits & ~(1 << back)
        plan = self._plan(onward, pacman.heading) if onward else self._plan(1 << back, back)
        if onward and exits >> back & 1 and not self._is_content(plan, back):
            turning_back = self._plan(1 << back, back)
            if self._is_worth_turning(plan, turning_back):
                plan = turning_back
        count = int(self.attention_ticks / self.bare_tile_ticks) + 3
        stick, ticks = self._stick_for(plan.routes.first_entries(plan, count))
        good_for_ticks = min(int(ticks) + 1, self.attention_ticks)
        return Decision(stick, good_for_ticks + self.state.score_pause_ticks)

    def _is_content(self, onward: Plan, back: int) -> bool:
        """Turning back cannot be worth it, so there is no need to plan that."""
        if onward.safe_tiles < self.horizon:
            return False
        if onward.cost <= REVERSAL_TILES:
            return True
        behind = 1 << self.state.maze.neighbour(self.pacman.tile, back)
        least_cost = self.outlook.nearest_to_goal(behind)[0]
        return not self.outlook.has_prizes and least_cost + REVERSAL_TILES >= onward.cost

    def _is_worth_turning(self, onward: Plan, back: Plan) -> bool:
        if back.safe_tiles < self.horizon:
            return back.safe_tiles > onward.safe_tiles + REVERSAL_SAFE_TILES
        return onward.safe_tiles < self.horizon or back.cost + REVERSAL_TILES < onward.cost

    def _plan(self, exits: int, heading: int) -> Plan:
        pacman, outlook = self.pacman, self.outlook
        first_ticks = tile_ahead(pacman, heading) * outlook.tile_ticks
        routes = Routes(self.state, outlook, self.horizon, first_ticks, self._whim(TASTE))
        return routes.plan(pacman.tile * PER_TILE + pacman.heading, exits, self.skill.greed_tiles)

    def _stick_for(self, route: list[int]) -> tuple[int, float]:
        """A stick, and the ticks for which it keeps him on the route.

        He presses the next turn early, as people do, unless that would take an earlier opening.
        """
        state = self.state
        stick = heading = self.pacman.heading
        openings, pressed, ticks = 0, False, 0.0
        tile = self.pacman.tile
        for index, entry in enumerate(route):
            way = entry % PER_TILE
            if way != heading:
                if pressed or openings >> way & 1:
                    break
                stick, heading, pressed = way, way, True
                ticks -= CORNER_TILES * self.bare_tile_ticks if index else 0.0
            openings |= state.maze.exits[tile]
            ticks += self.bare_tile_ticks * (1.0 if index else tile_ahead(self.pacman, way))
            ticks += 1.0 if state.food[tile] == DOT else 0.0
            tile = entry // PER_TILE
        return stick, ticks
