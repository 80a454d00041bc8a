"""The rules on mazes that the arcade never had."""

import random

import pytest

from pacnet_shared.geometry import DIRECTIONS, RELEASED, opposite, px_past_centre
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.shipped import shipped_maze, shipped_names
from pacnet_shared.rules.commands import JOIN, NEW_GAME, STICK, Command
from pacnet_shared.rules.ghosts import look_ahead
from pacnet_shared.rules.house import move_eyes
from pacnet_shared.rules.seats import GHOST_SEATS, PACMAN
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import ENTERING, EYES, OVER, PLAY, ROAMING, WAITING
from pacnet_shared.rules.step import step
from tests.shared.odd_mazes import SAMPLES, odd_maze_text

TEXTS = {
    **{name: shipped_maze(name).text for name in shipped_names()},
    **{path.name: path.read_text(encoding="utf-8") for path in SAMPLES},
    **{f"seed {seed}": odd_maze_text(seed) for seed in range(20)},
    "two tiles": "#P.#\n####",
    "one column": "P\n.\no\n.",
}
# A ghost with no house takes a moment to appear, and Pac-Man to swallow an energizer.
GHOST_STILL_TICKS = 150
PACMAN_STILL_TICKS = 8


def assert_on_the_path(maze, state):
    assert maze.exits[maze.tile_at(state.pacman.x, state.pacman.y)]
    for ghost in state.ghosts:
        if ghost.place in (ROAMING, EYES):
            assert maze.exits[maze.tile_at(ghost.x, ghost.y)]
            assert px_past_centre(ghost.x, ghost.y, (ghost.heading + 1) % 4) == 0
        else:
            assert maze.rows[ghost.y >> 3][ghost.x >> 3] != "#"


def may_rest(state, actor):
    if state.phase != PLAY:
        return True
    if actor is state.pacman:
        return not state.maze.exits[actor.tile] >> actor.stick & 1 or actor.stick_expires
    return actor.place == WAITING and not state.maze.house


def play_at_random(maze, seed, ticks):
    dice = random.Random(seed)
    state = new_state(Settings(start_level=dice.choice((1, 5))), (maze,), seed)
    seats = [PACMAN, *dice.sample(GHOST_SEATS, dice.randint(0, 4))]
    players = range(1, len(seats) + 1)
    step(state, [Command(JOIN, player, seats[player - 1]) for player in players])
    step(state, [Command(NEW_GAME)])
    moved_at = [0] * 5
    while state.tick < ticks:
        # Spells of safety let a life last until the ghosts are out and about.
        state.invincible = state.tick % 1000 < 800
        before = [(actor.x, actor.y) for actor in state.actors()]
        commands = [
            Command(STICK, player, dice.randint(0, RELEASED))
            for player in players
            if dice.random() < 0.15
        ]
        step(state, [Command(NEW_GAME)] if state.phase == OVER else commands)
        assert_on_the_path(maze, state)
        for seat, actor in enumerate(state.actors()):
            if may_rest(state, actor) or (actor.x, actor.y) != before[seat]:
                moved_at[seat] = state.play_tick
            assert state.play_tick - moved_at[seat] < (
                GHOST_STILL_TICKS if seat else PACMAN_STILL_TICKS
            )
    return state


def send_eyes_home(maze, seat, tile, heading, must_reverse):
    state = new_state(Settings(), (maze,), 0)
    ghost = state.ghosts[seat - 1]
    ghost.x, ghost.y = maze.centre(tile)
    ghost.tile, ghost.heading, ghost.must_reverse, ghost.place = tile, heading, must_reverse, EYES
    look_ahead(ghost, tile)
    # The shortest way, with some slack for turning round and for the house itself.
    tiles = maze.distances_to(maze.tile_at(*maze.gates[seat - 1]))[tile] + 10
    for _ in range(tiles * 8):
        move_eyes(state, ghost)
        if ghost.place not in (EYES, ENTERING):
            break
    return ghost


@pytest.mark.parametrize("name", TEXTS)
def test_random_play_never_enters_a_wall_or_sticks(name):
    state = play_at_random(read_maze(TEXTS[name]), list(TEXTS).index(name), 1500)
    assert state.play_tick > 0


@pytest.mark.parametrize("name", TEXTS)
def test_eyes_get_home_from_every_tile(name):
    maze, dice = read_maze(TEXTS[name]), random.Random(name)
    for tile, exits in enumerate(maze.exits):
        if exits:
            seat = dice.choice(GHOST_SEATS)
            heading = dice.choice([way for way in DIRECTIONS if exits >> opposite(way) & 1])
            ghost = send_eyes_home(maze, seat, tile, heading, dice.random() < 0.5)
            assert (ghost.x, ghost.y) == maze.homes[seat - 1], (maze.cell_of(tile), heading)
