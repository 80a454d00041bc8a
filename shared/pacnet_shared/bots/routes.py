"""The search for Pac-Man's route: first how far he can stay safe, then the quickest way to food."""

from collections.abc import Iterator
from typing import Final

from pacnet_shared.bots.entries import PER_TILE, entries_of
from pacnet_shared.bots.outlook import Outlook
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.mazes.model import DOT, ENERGIZER
from pacnet_shared.rules.state import State

# How near in time he lets a ghost come to a tile of his.
MARGIN_TICKS: Final = 2
# Routes multiply in open ground. After trying this many steps for safety he follows only one way
# at each junction, and after this many for food he goes by distance.
SAFETY_STEPS: Final = 80
FOOD_STEPS: Final = 48
# More than any entry, so that a rank and an entry sort as one number.
_RANK: Final = 1 << 20


class Step:
    """The end of a route. The first step out of his own tile is number 0."""

    def __init__(self, entry: int, before: "Step | None") -> None:
        self.entry = entry
        self.tile = entry // PER_TILE
        self.before = before
        self.number: int = 0 if before is None else before.number + 1


class Plan:
    """The route that he would take, as far as its goal."""

    def __init__(self, routes: "Routes", safe_tiles: int, cost: int, goal: Step) -> None:
        self.routes = routes
        self.safe_tiles = safe_tiles
        # In tiles to the goal, less what the goal is worth.
        self.cost = cost
        self.goal = goal


class Routes:
    """Those that leave his tile at `first_ticks`. `taste` is any number, and settles ties."""

    def __init__(
        self, state: State, outlook: Outlook, horizon_tiles: int, first_ticks: float, taste: int
    ) -> None:
        self._state, self._outlook, self._taste = state, outlook, taste
        self._entries = entries_of(state.maze)
        self._horizon = horizon_tiles
        self._earliest_ticks = first_ticks - MARGIN_TICKS
        self._stay_ticks = outlook.tile_ticks + 2 * MARGIN_TICKS
        # By entry and step number: the answers of `_safe_tiles`.
        self._known: dict[int, int] = {}

    def plan(self, entry: int, exits: int, greed_tiles: int) -> Plan:
        """The best that he can do by leaving his entry through one of these exits."""
        starts = self._choices(entry, exits)
        safe_tiles = self._best_of(starts, 0)
        if safe_tiles < self._horizon and (rescue := self._to_energizer(starts, safe_tiles)):
            return rescue
        if not safe_tiles:
            return Plan(self, 0, 0, Step(starts[0], None))
        return self._to_goal(starts, safe_tiles, greed_tiles)

    def first_entries(self, plan: Plan, count: int) -> list[int]:
        """Of a route that meets the plan's goal, and then stays as safe as it can."""
        route = []
        step: Step | None = plan.goal
        while step is not None:
            route.append(step.entry)
            step = step.before
        route.reverse()
        while len(route) < min(count, plan.safe_tiles):
            for entry in self._after(route[-1]):
                if self._safe_tiles(entry, len(route)) >= plan.safe_tiles:
                    route.append(entry)
                    break
            else:
                break
        return route[:count]

    def _after(self, entry: int) -> list[int]:
        return self._choices(entry, self._state.maze.exits[entry // PER_TILE])

    def _choices(self, entry: int, exits: int) -> list[int]:
        """The entries that can follow, best first. He likes dots, then straight lines."""
        offsets = self._entries.offsets(entry, exits)
        if len(offsets) == 1:
            return [entry + offsets[0]]
        ranked = []
        for offset in offsets:
            tile, way = (entry + offset) // PER_TILE, (entry + offset) % PER_TILE
            rank = 0 if self._state.food[tile] == DOT else 4
            if way != entry % PER_TILE:
                # The two sides differ in `way >> 1`. Each junction reads its own bit of his taste.
                rank += 2 + ((way >> 1 ^ self._taste >> entry % 13) & 1)
            ranked.append(rank * _RANK + entry + offset)
        ranked.sort()
        return [each % _RANK for each in ranked]

    def _arrives_ticks(self, number: int) -> float:
        return self._earliest_ticks + number * self._outlook.tile_ticks

    def _is_safe(self, entry: int, number: int) -> bool:
        arrives = self._arrives_ticks(number)
        return self._outlook.is_safe(entry // PER_TILE, arrives, arrives + self._stay_ticks)

    def _safe_tiles(self, entry: int, number: int) -> int:
        """How long the safest route is, up to the horizon, that has this entry for that step."""
        key = entry * self._horizon + number
        known = self._known.get(key)
        if known is not None:
            return known
        tiles = number
        if self._is_safe(entry, number):
            tiles += 1
            if tiles < self._horizon:
                tiles = self._best_of(self._after(entry), tiles)
        self._known[key] = tiles
        return tiles

    def _best_of(self, entries: list[int], number: int) -> int:
        best = number
        for entry in entries:
            best = max(best, self._safe_tiles(entry, number))
            will_do = best > number > 0 and len(self._known) > SAFETY_STEPS
            if will_do or best == self._horizon:
                break
        return best

    def _levels(self, starts: list[int], count: int) -> Iterator[list[Step]]:
        """The safe first steps, then the safe second steps, and so on, each in order of liking."""
        level = [Step(entry, None) for entry in starts if self._is_safe(entry, 0)]
        steps = 0
        for number in range(1, count + 1):
            yield level
            steps += len(level)
            if number == count or steps > FOOD_STEPS:
                return
            seen, before, level = set(), level, []
            for step in before:
                for entry in self._after(step.entry):
                    if entry not in seen and self._is_safe(entry, number):
                        level.append(Step(entry, step))
                    seen.add(entry)

    def _to_energizer(self, starts: list[int], safe_tiles: int) -> Plan | None:
        """If one would keep him safe for longer."""
        state = self._state
        respite_tiles = int(state.difficulty.fright_s * TICKS_PER_S / self._outlook.tile_ticks)
        if respite_tiles and ENERGIZER in state.food:
            for level in self._levels(starts, safe_tiles):
                for step in level:
                    lasts_tiles = step.number + respite_tiles
                    if lasts_tiles > safe_tiles and state.food[step.tile] == ENERGIZER:
                        return Plan(self, min(lasts_tiles, self._horizon), step.number, step)
        return None

    def _to_goal(self, starts: list[int], safe_tiles: int, greed_tiles: int) -> Plan:
        outlook = self._outlook
        detour_tiles = greed_tiles if outlook.has_prizes else 0
        found: Plan | None = None
        level: list[Step] = []
        for level in self._levels(starts, safe_tiles):
            for step in level:
                arrives = self._arrives_ticks(step.number)
                is_prize = outlook.is_prize(step.tile, arrives, arrives + self._stay_ticks)
                is_wanted = is_prize or (found is None and outlook.is_goal(step.tile))
                if is_wanted and self._safe_tiles(step.entry, step.number) >= safe_tiles:
                    found = Plan(self, safe_tiles, step.number - greed_tiles * is_prize, step)
                    if is_prize or not detour_tiles:
                        return found
            if found is not None and level[0].number + 1 - detour_tiles >= found.cost:
                break
        return found or self._towards_goal(level, safe_tiles)

    def _towards_goal(self, ends: list[Step], safe_tiles: int) -> Plan:
        """By whichever of these ends is nearest to one. At least one end is on a safest route."""
        tiles = 0
        for step in ends:
            tiles |= 1 << step.tile
        while True:
            distance, nearest = self._outlook.nearest_to_goal(tiles)
            for step in ends:
                is_nearest = nearest >> step.tile & 1
                if is_nearest and self._safe_tiles(step.entry, step.number) >= safe_tiles:
                    return Plan(self, safe_tiles, step.number + 1 + distance, step)
            tiles ^= nearest
