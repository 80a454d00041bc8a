"""Ways for tests to get a game into position."""

from pacnet_shared.geometry import DX, DY, centre_of
from pacnet_shared.mazes.model import DOT
from pacnet_shared.mazes.shipped import classic
from pacnet_shared.rules.commands import JOIN, STICK, Command
from pacnet_shared.rules.ghosts import join_corridor
from pacnet_shared.rules.seats import BLINKY, PACMAN, is_ghost
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import PLAY
from pacnet_shared.rules.step import step
from pacnet_shared.rules.targeting import decide


def playing(wishes=(PACMAN,), maze=None, seed=1, **settings):
    """A game at the end of READY. Player n + 1 has asked for wishes[n]."""
    state = new_state(Settings(**settings), (maze or classic(),), seed)
    joins = [Command(JOIN, index + 1, wish) for index, wish in enumerate(wishes)]
    step(state, joins[:1])
    step(state, joins[1:])
    run_until(state, lambda: state.phase == PLAY)
    return state


def run(state, ticks):
    return [event for _ in range(ticks) for event in step(state)]


def run_until(state, done, most_ticks=5000):
    events = []
    for _ in range(most_ticks):
        if done():
            return events
        events += step(state)
    raise AssertionError(f"not reached in {most_ticks} ticks")


def stick(state, player_id, direction):
    return step(state, [Command(STICK, player_id, direction)])


def put(state, seat, col, row, heading, past_px=0):
    """Stand an actor in a corridor, `past_px` beyond a tile's centre."""
    actor = state.actor(seat)
    x, y = centre_of(col, row)
    actor.x, actor.y = x + DX[heading] * past_px, y + DY[heading] * past_px
    actor.tile, actor.heading = state.maze.tile_at(actor.x, actor.y), heading
    if is_ghost(seat):
        join_corridor(state, actor, heading)
        decide(state, actor)
    return actor


def feed_dots(state, count):
    """Pac-Man eats this many plain dots, one to a step or two, wherever they are."""
    maze = state.maze
    for _ in range(count):
        dots_left = state.dots_left
        tile = state.food.index(DOT)
        heading = maze.exits[tile].bit_length() - 1
        put(state, PACMAN, *maze.cell_of(tile), heading).stall_passes = 0
        run_until(state, lambda left=dots_left: state.dots_left < left)


def die(state):
    """Blinky catches Pac-Man, and play runs on to the start of the next life."""
    state.invincible = False
    pacman = state.pacman
    put(state, BLINKY, pacman.x >> 3, pacman.y >> 3, pacman.heading).blue = False
    run_until(state, lambda: state.phase != PLAY)
    run_until(state, lambda: state.phase == PLAY)
