"""What a Pac-Man has to fear and to gain on each tile, over the next few seconds."""

from typing import Final

from pacnet_shared.bots.company import goals_among_others, rivals_in_the_way
from pacnet_shared.bots.floods import Rings, Tiles, floods_of, tiles_with
from pacnet_shared.bots.threats import blue_ticks, ticks_until_near, whereabouts_of
from pacnet_shared.bots.whereabouts import Whereabouts
from pacnet_shared.mazes.model import DOT, ENERGIZER
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.state import NOWHERE, PacMan, State

# A ghost that is this near to the end of its fright is no longer a meal.
FRIGHT_MARGIN_TICKS: Final = 20


class _Figure:
    """A ghost or a rival. `turns_ticks` is when it becomes a danger, or stops being a meal."""

    def __init__(self, whereabouts: Whereabouts, turns_ticks: float) -> None:
        self.whereabouts = whereabouts
        self.turns_ticks = turns_ticks


class Outlook:
    """He takes `tile_ticks` over a tile, and foresees nothing after `until_ticks`."""

    def __init__(self, state: State, pacman: PacMan, tile_ticks: float, until_ticks: float) -> None:
        self._state, self.tile_ticks = state, tile_ticks
        mode = mode_of(state.settings)
        rivals = rivals_in_the_way(state, pacman, tile_ticks, until_ticks)
        self._dangers = [_Figure(rival, pacman.safe_ticks) for rival in rivals]
        self._meals: list[_Figure] = []
        for ghost in state.ghosts:
            near_ticks = ticks_until_near(state, ghost, pacman, tile_ticks)
            if near_ticks < until_ticks:
                whereabouts = whereabouts_of(state, ghost, until_ticks)
                meal_ticks = blue_ticks(state, ghost) - FRIGHT_MARGIN_TICKS
                if meal_ticks > 0 and mode.is_powered(state, pacman):
                    self._meals.append(_Figure(whereabouts, meal_ticks))
                if not mode.is_harmless(state, ghost):
                    calm_ticks = max(meal_ticks, pacman.safe_ticks)
                    self._dangers.append(_Figure(whereabouts, max(near_ticks, float(calm_ticks))))
        self._fruit_tile = state.maze.tile_at(*state.maze.fruit) if state.fruit_ticks else NOWHERE
        self.has_prizes = bool(self._meals or state.fruit_ticks)
        self._goals = goals_among_others(state, pacman)
        # Energizers are kept for when he needs them.
        self._food = DOT if DOT in state.food else ENERGIZER
        self._to_goals: Rings | None = None

    def is_safe(self, tile: int, arrives: float, leaves: float) -> bool:
        for danger in self._dangers:
            if leaves > danger.turns_ticks:
                earliest = arrives if arrives > danger.turns_ticks else danger.turns_ticks
                if danger.whereabouts.may_be_on(tile, earliest, leaves):
                    return False
        return True

    def is_prize(self, tile: int, arrives: float, leaves: float) -> bool:
        """Fruit, or a blue ghost."""
        for meal in self._meals:
            if leaves < meal.turns_ticks and meal.whereabouts.may_be_on(tile, arrives, leaves):
                return True
        return tile == self._fruit_tile

    def is_goal(self, tile: int) -> bool:
        if self._goals:
            return bool(self._goals >> tile & 1)
        return self._state.food[tile] == self._food

    def nearest_to_goal(self, tiles: Tiles) -> tuple[int, Tiles]:
        """How many steps the nearest of these tiles are from a goal, and which they are."""
        if self._to_goals is None:
            goals = self._goals or tiles_with(self._state.food, self._food)
            self._to_goals = Rings(floods_of(self._state.maze), goals)
        return self._to_goals.nearest(tiles)
