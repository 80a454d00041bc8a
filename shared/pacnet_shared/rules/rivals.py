"""Pac-Men against each other: who grows big, who eats whom, and who bounces off."""

from typing import Final

from pacnet_shared.geometry import DX, DY, TICKS_PER_S, opposite
from pacnet_shared.rules.events import BOUNCED, Event
from pacnet_shared.rules.falls import can_fall, hold_if_spared, knock_down, standing_in_turn
from pacnet_shared.rules.movement import offset_px
from pacnet_shared.rules.scoring import award
from pacnet_shared.rules.state import ACTIVE, PacMan, State
from pacnet_shared.rules.timing import BITE_TICKS, BOUNCE_TICKS

TOUCH_PX: Final = 8
# Whoever is this near an energizer's centre when it is eaten shares it, so lag cannot steal one.
DEAD_HEAT_PX: Final = 10
RIVAL_POINTS: Final = 1000


def power_up(state: State, energizer_tile: int) -> None:
    x, y = state.maze.centre(energizer_tile)
    for pacman in standing_in_turn(state):
        if abs(pacman.x - x) + abs(pacman.y - y) <= DEAD_HEAT_PX:
            pacman.power_ticks = state.difficulty.fright_s * TICKS_PER_S


def resolve_meetings(state: State, events: list[Event]) -> None:
    """Once a tick."""
    pacmen = standing_in_turn(state)
    # Rows and columns further apart than this are out of reach, unless a tunnel joins them.
    wraps_px = min(state.maze.width, state.maze.height) * TOUCH_PX
    for index, one in enumerate(pacmen):
        for other in pacmen[index + 1 :]:
            if TOUCH_PX <= abs(one.x - other.x) + abs(one.y - other.y) < wraps_px:
                continue
            dx, dy = offset_px(state.maze, one, other)
            if abs(dx) + abs(dy) >= TOUCH_PX or one.status != ACTIVE or other.status != ACTIVE:
                continue
            if (one.power_ticks > 0) == (other.power_ticks > 0):
                _bounce(state, one, other, dx, dy, events)
                _bounce(state, other, one, -dx, -dy, events)
            elif one.power_ticks:
                _eat(state, one, other, events)
            else:
                _eat(state, other, one, events)


def _bounce(
    state: State, pacman: PacMan, other: PacMan, dx: int, dy: int, events: list[Event]
) -> None:
    """Only if he is running into the other, who is (dx, dy) away."""
    if dx * DX[pacman.heading] + dy * DY[pacman.heading] > 0:
        pacman.heading = opposite(pacman.heading)
        pacman.bounce_ticks = BOUNCE_TICKS
        events.append(Event(BOUNCED, state.tick, pacman.seat, other.seat))


def _eat(state: State, big: PacMan, small: PacMan, events: list[Event]) -> None:
    if not can_fall(state, small):
        return
    big.stall_passes = 2 * BITE_TICKS
    if not hold_if_spared(small):
        player = award(state, big, RIVAL_POINTS)
        if player is not None:
            player.knockouts += 1
        knock_down(state, small, big.seat, big.driver, events)
