"""Everywhere that a ghost could be, and when. It assumes the worst of every junction."""

from typing import Final, NamedTuple

from pacnet_shared.bots.floods import (
    NOBODY,
    Floods,
    Front,
    Tiles,
    either,
    floods_of,
    front_at,
    tiles_of,
    within,
)
from pacnet_shared.geometry import TILE_PX, px_past_centre
from pacnet_shared.rules.levels import FRIGHT, NORMAL, TUNNEL
from pacnet_shared.rules.seats import BLINKY
from pacnet_shared.rules.state import ENTERING, EYES, LEAVING, NOWHERE, ROAMING, Actor, Ghost, State
from pacnet_shared.rules.timing import MATERIALISE_TICKS, PERSON_HOUSE_TICKS

# An actor at this percentage moves a pixel a tick.
PIXEL_A_TICK_PCT: Final = 80
HOUSE_TICKS_PER_PX: Final = 2
REVIVING_TICKS: Final = 40
NEVER: Final = 1e9


class Visit(NamedTuple):
    """A ghost is on one of these tiles between these times, in ticks from now."""

    arrives: float
    leaves: float
    tiles: Tiles


def ticks_per_tile(pct: int) -> float:
    return TILE_PX * PIXEL_A_TICK_PCT / pct


def tile_ahead(actor: Actor, direction: int) -> float:
    """How much of a tile an actor has to cover to leave its own that way."""
    return (TILE_PX / 2 - px_past_centre(actor.x, actor.y, direction)) / TILE_PX


def is_in_corridors(ghost: Ghost) -> bool:
    """One that has just reached its gate is on no tile until its next step."""
    return ghost.place == ROAMING and ghost.tile != NOWHERE


def gait_of(state: State, ghost: Ghost) -> int:
    if state.maze.slow[ghost.tile]:
        return TUNNEL
    return FRIGHT if ghost.blue else _usual_gait(state, ghost)


def _usual_gait(state: State, ghost: Ghost) -> int:
    return TUNNEL + state.elroy if ghost.seat == BLINKY and state.elroy else NORMAL


def blue_ticks(state: State, ghost: Ghost) -> int:
    return state.fright_passes // 2 if ghost.blue else 0


def visits_of(state: State, ghost: Ghost, until_ticks: float) -> list[Visit]:
    maze, floods = state.maze, floods_of(state.maze)
    pct = state.difficulty.ghost_pct
    usual_ticks = ticks_per_tile(pct[_usual_gait(state, ghost)])
    blue_tile_ticks = ticks_per_tile(pct[FRIGHT])
    blue_until, turns_from = blue_ticks(state, ghost), _ticks_until_free(state, ghost)

    if is_in_corridors(ghost):
        now = tile_ahead(ghost, ghost.heading) * ticks_per_tile(pct[gait_of(state, ghost)])
        now += ghost.pause_ticks
        visits = [Visit(0, now, 1 << ghost.tile)]
        front = _next_tiles(state, floods, ghost, turns_from <= now)
    else:
        now, visits = _ticks_until_out(state, ghost), []
        gate = 1 << maze.tile_at(*maze.gates[ghost.seat - 1])
        front = (gate, gate, gate, gate)

    heeds_no_up = not ghost.driver and not ghost.blue
    must_turn, lagging = ghost.must_reverse and not ghost.driver, NOBODY
    while now < until_ticks:
        then = now + (blue_tile_ticks if now < blue_until else usual_ticks)
        tiles = tiles_of(front)
        visits.append(Visit(now, then, tiles if lagging is NOBODY else tiles | tiles_of(lagging)))
        if must_turn or turns_from < then:
            front, must_turn = (tiles, tiles, tiles, tiles), False
            if not ghost.driver and turns_from < now:
                turns_from = NEVER
        # A tile of the tunnel takes two turns of this loop.
        if tiles & floods.slow and now >= blue_until:
            slowed = within(front, floods.slow)
            front, lagging = either(within(front, ~floods.slow), lagging), slowed
        elif lagging is not NOBODY:
            front, lagging = either(front, lagging), NOBODY
        front, now = floods.advance(front, heeds_no_up), then
    return visits


def _next_tiles(state: State, floods: Floods, ghost: Ghost, may_turn_back: bool) -> Front:
    """The computer has made up its mind already; a person has not."""
    here = 1 << ghost.tile
    past_centre = px_past_centre(ghost.x, ghost.y, ghost.heading) > 0
    if past_centre and not ghost.driver:
        way = ghost.heading
    elif not past_centre and (may_turn_back or ghost.must_reverse):
        return floods.advance((here, here, here, here))
    elif ghost.driver or ghost.decision_tile != ghost.tile:
        return floods.advance(front_at(ghost.tile, ghost.heading))
    else:
        way = ghost.plan
    return front_at(state.maze.neighbour(ghost.tile, way), way)


def _ticks_until_free(state: State, ghost: Ghost) -> float:
    """Until it could turn back: a person when the rule allows, the computer at a mode switch."""
    if ghost.driver:
        rule = state.settings.ghost_reversing
        return NEVER if rule == "never" else max(ghost.reverse_ready - state.play_tick, 0)
    switch_ticks = state.difficulty.mode_switch_ticks
    if state.mode_switches >= len(switch_ticks):
        return NEVER
    return switch_ticks[state.mode_switches] - state.mode_ticks + state.fright_passes // 2


def _ticks_until_out(state: State, ghost: Ghost) -> float:
    gate_x, gate_y = state.maze.gates[ghost.seat - 1]
    gate_px = abs(ghost.x - gate_x) + abs(ghost.y - gate_y)
    way_out_ticks = gate_px * HOUSE_TICKS_PER_PX if state.maze.house else MATERIALISE_TICKS
    if ghost.place in (LEAVING, ROAMING):
        return way_out_ticks if state.maze.house else max(way_out_ticks - ghost.house_ticks, 0)
    if ghost.place in (EYES, ENTERING):
        return gate_px / 2 + REVIVING_TICKS + MATERIALISE_TICKS
    return way_out_ticks + max(PERSON_HOUSE_TICKS - ghost.house_ticks, 0) if ghost.driver else NEVER
