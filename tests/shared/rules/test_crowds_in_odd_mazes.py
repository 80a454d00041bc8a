"""Co-op and Royale, bots and all, on mazes that the arcade never had."""

import pytest

from pacnet_shared.match import Match
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.rules.commands import JOIN, NEW_GAME, Command
from pacnet_shared.rules.keyframe import checksum, decode_keyframe, encode_keyframe
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.starts import rival_starts, team_starts
from tests.shared.rules.test_odd_maze_play import TEXTS, assert_on_the_path


@pytest.mark.parametrize("name", TEXTS)
def test_every_start_is_open_and_nobody_shares_one_unless_the_maze_is_tiny(name):
    maze = read_maze(TEXTS[name])
    steps = maze.distances_to(maze.tile_at(*maze.pacman_start[:2]))
    cells = [(col, row) for col in range(maze.width) for row in range(maze.height)]
    room = sum(steps[maze.tile_of(*cell)] < 0xFFFF for cell in cells)
    for starts in (team_starts(maze, 4), rival_starts(maze, 8)):
        tiles = [maze.tile_at(x, y) for x, y, _ in starts]
        assert all(steps[tile] < 0xFFFF for tile in tiles)
        assert all(maze.exits[maze.tile_at(x, y)] >> way & 1 for x, y, way in starts)
        assert len(set(tiles)) == len(tiles) or room < 12


@pytest.mark.parametrize("mode", ["coop", "royale"])
@pytest.mark.parametrize("name", list(TEXTS)[1::2])
def test_bots_play_on_beside_someone_who_does_nothing(name, mode):
    maze = read_maze(TEXTS[name])
    state = new_state(Settings(mode=mode), (maze,), 1)
    match = Match(state)
    match.append(Command(JOIN, 1, ANY_SEAT))
    match.append(Command(NEW_GAME))
    for _ in range(700):
        match.advance()
        assert_on_the_path(maze, state)
        assert all(maze.exits[pacman.tile] for pacman in state.pacmen)
    assert state.score > 0
    assert checksum(decode_keyframe(encode_keyframe(state), (maze,))) == checksum(state)
