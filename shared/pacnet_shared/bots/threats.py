"""Everywhere that a ghost could be, and when. It assumes the worst of every junction."""

from typing import Final

from pacnet_shared.bots.entries import PER_TILE
from pacnet_shared.bots.whereabouts import NEVER, Wave, Whereabouts
from pacnet_shared.geometry import DIRECTIONS, RELEASED, TILE_PX, px_past_centre
from pacnet_shared.rules.levels import FRIGHT, NORMAL, TUNNEL
from pacnet_shared.rules.movement import gap_px
from pacnet_shared.rules.seats import BLINKY, COMPUTER
from pacnet_shared.rules.state import (
    ENTERING,
    EYES,
    LEAVING,
    NOWHERE,
    ROAMING,
    Actor,
    Ghost,
    PacMan,
    State,
)
from pacnet_shared.rules.timing import MATERIALISE_TICKS, PERSON_HOUSE_TICKS

# An actor at this percentage moves a pixel a tick.
PIXEL_A_TICK_PCT: Final = 80
HOUSE_TICKS_PER_PX: Final = 2
REVIVING_TICKS: Final = 40
# Two actors may each be about to leave their tile, and a route allows them some time on the next.
MEETING_SLACK_TILES: Final = 4


def ticks_per_tile(pct: int) -> float:
    """In sixteenths. Sums of those are exact, so every build and processor comes to the same."""
    return 16 * TILE_PX * PIXEL_A_TICK_PCT // pct / 16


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


def whereabouts_of(state: State, ghost: Ghost, until_ticks: float) -> Whereabouts:
    maze, pct = state.maze, state.difficulty.ghost_pct
    usual_ticks = ticks_per_tile(pct[_usual_gait(state, ghost)])
    blue_tile_ticks = ticks_per_tile(pct[FRIGHT])
    blue_until, turns_from = blue_ticks(state, ghost), _ticks_until_free(state, ghost)
    is_person = ghost.driver != COMPUTER

    if is_in_corridors(ghost):
        now = tile_ahead(ghost, ghost.heading) * ticks_per_tile(pct[gait_of(state, ghost)])
        now += ghost.pause_ticks
        # The time on its own tile is exact, even in a tunnel.
        here = ghost.tile * PER_TILE + ghost.heading
        wave = Wave(maze, [here], 0.0, now, slowed_from=max(blue_until, 1))
        then = now + (blue_tile_ticks if now < blue_until else usual_ticks)
        _leave_tile(state, ghost, wave, then, may_turn_back=turns_from <= now)
    else:
        now = _ticks_until_out(state, ghost)
        then = now + (blue_tile_ticks if now < blue_until else usual_ticks)
        gate_x, gate_y = maze.gates[ghost.seat - 1]
        gate = maze.tile_at(gate_x, gate_y) * PER_TILE
        wave = Wave(maze, [gate + way for way in DIRECTIONS], now, then, slowed_from=blue_until)

    must_turn = ghost.must_reverse and not is_person
    while wave.falls_short_of(until_ticks):
        if must_turn or turns_from < then:
            wave.allow_turning_back(for_good=is_person)
            must_turn = False
            if is_person or turns_from < now:
                turns_from = NEVER
        now, then = then, then + (blue_tile_ticks if then < blue_until else usual_ticks)
        wave.spread(then, heeds_no_up=not is_person and not ghost.blue)
    return wave.whereabouts()


def _leave_tile(state: State, ghost: Ghost, wave: Wave, leaves: float, may_turn_back: bool) -> None:
    """The computer has made up its mind already; a person has not."""
    way = RELEASED
    past_centre = px_past_centre(ghost.x, ghost.y, ghost.heading) > 0
    if past_centre and not ghost.driver:
        way = ghost.heading
    elif not past_centre and (may_turn_back or ghost.must_reverse):
        wave.allow_turning_back(for_good=False)
    elif not ghost.driver and ghost.decision_tile == ghost.tile:
        way = ghost.plan
    if way == RELEASED:
        wave.spread(leaves, heeds_no_up=False)
    else:
        wave.step_to(state.maze.neighbour(ghost.tile, way) * PER_TILE + way, leaves)


def ticks_until_near(state: State, ghost: Ghost, pacman: PacMan, tile_ticks: float) -> float:
    """It cannot be on a tile of his any sooner, if he takes `tile_ticks` over each."""
    if not is_in_corridors(ghost):
        return _ticks_until_out(state, ghost)
    its_ticks = ticks_per_tile(state.difficulty.ghost_pct[_usual_gait(state, ghost)])
    return ticks_until_met(state, ghost, pacman, min(its_ticks, tile_ticks))


def ticks_until_met(state: State, one: Actor, other: Actor, tile_ticks: float) -> float:
    """At the soonest, if they ran at each other through the walls."""
    return (gap_px(state.maze, one, other) // TILE_PX - MEETING_SLACK_TILES) * tile_ticks / 2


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
