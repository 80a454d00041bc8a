"""The computer's Pac-Man: of the routes that no ghost could cut, he takes the quickest to food."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from pacnet_shared.bots.brain import Decision, whim
from pacnet_shared.bots.company import company_of
from pacnet_shared.bots.floods import (
    NOBODY,
    Front,
    Rings,
    Tiles,
    both,
    either,
    floods_of,
    front_at,
    tiles_of,
    tiles_with,
    within,
)
from pacnet_shared.bots.threats import blue_ticks, ticks_per_tile, tile_ahead, visits_of
from pacnet_shared.geometry import DIRECTIONS, TICKS_PER_S, opposite
from pacnet_shared.mazes.model import DOT, ENERGIZER
from pacnet_shared.rules.levels import FRIGHT, NORMAL
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.state import PacMan, State

# A ghost that is this near to the end of its fright is no longer a meal.
FRIGHT_MARGIN_TICKS: Final = 20
# Cutting a corner saves about this much of a tile.
CORNER_TILES: Final = 0.45
# How near in time he lets a ghost come to a tile of his.
MARGIN_TICKS: Final = 2
# Turning back must save him more than this, or buy him more than that. So he does not dither.
REVERSAL_TILES: Final = 8
REVERSAL_SAFE_TILES: Final = 1
RECKLESS_SPELL_TICKS: Final = 120
# A life begins with this many in which he is never reckless.
ALERT_SPELLS: Final = 3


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
        return _Outlook(state, state.pacman_in(seat), self).decide()


class _Plan(NamedTuple):
    safe_tiles: int
    # In tiles to the goal, less what the goal is worth.
    cost: int
    # Where he may be after each step, and the step at which he meets his goal.
    fronts: list[Front]
    goal_step: int
    goal: Tiles


class _Outlook:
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
        self.floods = floods_of(state.maze)
        self.dots = tiles_with(state.food, DOT)
        self.energizers = tiles_with(state.food, ENERGIZER)
        self.is_powered = mode.is_powered(state, pacman)
        pct = state.difficulty.pacman_pct
        self.bare_tile_ticks = ticks_per_tile(pct[FRIGHT if self.is_powered else NORMAL])
        # A dot holds him up for a tick, and most tiles have one.
        self.tile_ticks = ticks_per_tile(pct[NORMAL]) + 0.7
        until_ticks = (self.horizon / 3 if reckless else self.horizon + 1) * self.tile_ticks
        self.visits = [
            (
                blue_ticks(state, ghost),
                mode.is_harmless(state, ghost),
                visits_of(state, ghost, until_ticks),
            )
            for ghost in state.ghosts
        ]
        goals, rivals = company_of(state, pacman, self.tile_ticks, until_ticks)
        self.visits += [(0, False, visits) for visits in rivals]
        self.food = goals or self.dots or self.energizers
        self.to_food = Rings(self.floods, self.food)

    def _whim(self, about: int) -> int:
        return whim(self.state, about + (self.pacman.seat << 20))

    def decide(self) -> Decision:
        pacman = self.pacman
        exits, back = self.state.maze.exits[pacman.tile], opposite(pacman.heading)
        onward = [way for way in DIRECTIONS if exits >> way & 1 and way != back]
        plan = self._plan(onward, pacman.heading) if onward else self._plan([back], back)
        content = plan.safe_tiles == self.horizon and plan.cost <= REVERSAL_TILES
        if onward and exits >> back & 1 and not content:
            turning_back = self._plan([back], back)
            if self._is_worth_turning(plan, turning_back):
                plan = turning_back
        stick, ticks = self._stick_for(self._route(plan))
        ticks = min(int(ticks) + 1, self.attention_ticks)
        return Decision(stick, ticks + self.state.score_pause_ticks)

    def _is_worth_turning(self, onward: _Plan, back: _Plan) -> bool:
        if back.safe_tiles < self.horizon:
            return back.safe_tiles > onward.safe_tiles + REVERSAL_SAFE_TILES
        return onward.safe_tiles < self.horizon or back.cost + REVERSAL_TILES < onward.cost

    def _plan(self, ways: list[int], heading: int) -> _Plan:
        """The best that he can do by leaving his tile in one of these ways."""
        state, horizon = self.state, self.horizon
        danger, prizes = self._by_step(tile_ahead(self.pacman, heading) * self.tile_ticks)
        first = NOBODY
        for way in ways:
            first = either(first, front_at(state.maze.neighbour(self.pacman.tile, way), way))
        fronts: list[Front] = []
        front = first
        for step in range(horizon):
            front = within(front, ~danger[step])
            if front == NOBODY:
                break
            fronts.append(front)
            front = self.floods.advance(front)

        if len(fronts) < horizon:
            respite_tiles = int(state.difficulty.fright_s * TICKS_PER_S / self.tile_ticks)
            for step, front in enumerate(fronts):
                if tiles_of(front) & self.energizers and step + respite_tiles > len(fronts):
                    safe_tiles = min(step + respite_tiles, horizon)
                    return _Plan(safe_tiles, step, fronts[: step + 1], step, self.energizers)
        if not fronts:
            return _Plan(0, 0, [first], 0, self.floods.open)
        self._narrow(fronts, len(fronts) - 1)
        cost, step, goal = self._best_goal([tiles_of(front) for front in fronts], prizes)
        return _Plan(len(fronts), cost, fronts, step, goal)

    def _by_step(self, first_ticks: float) -> tuple[list[Tiles], list[Tiles]]:
        """Where the danger and the prizes are while he is on each tile of a route."""
        state, horizon, tile_ticks = self.state, self.horizon, self.tile_ticks
        fruit = 1 << state.maze.tile_at(*state.maze.fruit) if state.fruit_ticks else 0
        danger, prizes = [0] * (horizon + 4), [fruit] * (horizon + 4)
        early, late = first_ticks + MARGIN_TICKS, first_ticks - MARGIN_TICKS
        for blue_until, harmless, visits in self.visits:
            for arrives, leaves, tiles in visits:
                first = int((arrives - early) / tile_ticks) if arrives > early else 0
                if leaves < blue_until - FRIGHT_MARGIN_TICKS:
                    if self.is_powered:
                        prizes[first] |= tiles
                        prizes[first + 1] |= tiles
                elif not harmless and leaves > late and leaves >= self.pacman.safe_ticks:
                    for step in range(first, int((leaves - late) / tile_ticks) + 1):
                        danger[step] |= tiles
        return danger, prizes

    def _narrow(self, fronts: list[Front], last: int) -> None:
        """Keep only the routes that lead into `fronts[last]`."""
        for step in range(last - 1, -1, -1):
            fronts[step] = both(fronts[step], self.floods.retreat(fronts[step + 1]))

    def _best_goal(self, reach: list[Tiles], prizes: list[Tiles]) -> tuple[int, int, Tiles]:
        """Its cost, its step and its tiles. Energizers are kept for when he needs them."""
        food, greed = self.food, self.skill.greed_tiles
        goals = []
        for wanted, worth in (([food] * len(reach), 0), (prizes, greed)):
            for step, tiles in enumerate(reach):
                if tiles & wanted[step]:
                    goals.append((step - worth, step, wanted[step]))
                    break
        if goals:
            return min(goals)
        distance, nearest = self.to_food.nearest(reach[-1])
        return len(reach) + distance, len(reach) - 1, nearest

    def _route(self, plan: _Plan) -> list[tuple[int, int]]:
        """The first few (tile, way out of it) of one route. He likes dots, then straight lines."""
        state, fronts = self.state, plan.fronts
        fronts[plan.goal_step] = within(fronts[plan.goal_step], plan.goal)
        self._narrow(fronts, plan.goal_step)
        maze, tile, heading = state.maze, self.pacman.tile, self.pacman.heading
        route: list[tuple[int, int]] = []
        for front in fronts[: int(self.attention_ticks / self.bare_tile_ticks) + 3]:
            choices = [
                (state.food[beyond] == DOT, way == heading, way, beyond)
                for way in DIRECTIONS
                if maze.exits[tile] >> way & 1 and (way != opposite(heading) or not route)
                if front[way] >> (beyond := maze.neighbour(tile, way)) & 1
            ]
            if not choices:
                break
            choice = choices[0]
            if len(choices) > 1:
                choice = max(choices, key=lambda each: (each[:2], self._whim(each[3])))
            route.append((tile, choice[2]))
            heading, tile = choice[2:]
        return route

    def _stick_for(self, route: list[tuple[int, int]]) -> tuple[int, float]:
        """A stick, and the ticks for which it keeps him on the route.

        He presses the next turn early, as people do, unless that would take an earlier opening.
        """
        state = self.state
        stick = heading = self.pacman.heading
        openings, pressed, ticks = 0, False, 0.0
        for index, (tile, way) in enumerate(route):
            if way != heading:
                if pressed or openings >> way & 1:
                    break
                stick, heading, pressed = way, way, True
                ticks -= CORNER_TILES * self.bare_tile_ticks if index else 0
            openings |= state.maze.exits[tile]
            ticks += self.bare_tile_ticks * (1 if index else tile_ahead(self.pacman, way))
            ticks += state.food[tile] == DOT
        return stick, ticks
