"""A whole state as bytes, for joining, resynchronising and seeking. Mazes travel apart.

The layout is one msgpack array: settings, the state's stored fields, the Pac-Men, the ghosts, the
players, and the food by tile, deflated. An actor is its cursors followed by its stored fields.
"""

import zlib
from typing import Any

from pacnet_shared.errors import BadData
from pacnet_shared.limits import PLAYERS_PER_ROOM
from pacnet_shared.mazes.model import EMPTY, Maze
from pacnet_shared.packing import pack, unpack
from pacnet_shared.rules.levels import NORMAL, level_row
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import NO_SEAT
from pacnet_shared.rules.settings import settings_from_wire
from pacnet_shared.rules.setup import select_level
from pacnet_shared.rules.state import (
    GHOST_FIELDS,
    NOWHERE,
    PACMAN_FIELDS,
    PLAYER_FIELDS,
    STATE_FIELDS,
    Ghost,
    PacMan,
    Player,
    State,
    StoredFields,
)


def _numbers(state: State) -> list[Any]:
    return [
        STATE_FIELDS.read(state),
        [(pacman.cursors(), PACMAN_FIELDS.read(pacman)) for pacman in state.pacmen],
        [(ghost.cursors(), GHOST_FIELDS.read(ghost)) for ghost in state.ghosts],
        [PLAYER_FIELDS.read(player) for player in state.players],
    ]


def checksum(state: State) -> int:
    return zlib.crc32(state.food, zlib.crc32(pack(_numbers(state))))


def encode_keyframe(state: State) -> bytes:
    return pack([state.settings.to_wire(), *_numbers(state), zlib.compress(state.food)])


def decode_keyframe(data: bytes, mazes: tuple[Maze, ...]) -> State:
    """Whatever this returns is safe to step and to draw."""
    chosen, own, pacmen, ghosts, players, food = _array(unpack(data), 6, 6)
    settings = settings_from_wire(chosen)
    pacman_count = mode_of(settings).pacman_count
    state = State(
        settings,
        mazes,
        mazes[0],
        level_row(1),
        bytearray(),
        tuple(_pacman(pacman) for pacman in _array(pacmen, pacman_count, pacman_count)),
        tuple(_ghost(ghost) for ghost in _array(ghosts, 4, 4)),
        [Player(*_bounded(each, PLAYER_FIELDS)) for each in _array(players, 0, PLAYERS_PER_ROOM)],
        *_bounded(own, STATE_FIELDS),
    )
    select_level(state, state.level)
    state.food = _food(food, state.maze)
    if state.dots_left > state.maze.dot_count:
        raise BadData("a keyframe has more dots than its maze")
    _check_actors(state)
    _check_roster(state)
    return state


def _array(value: Any, fewest: int, most: int) -> list[Any]:
    if type(value) is not list or not fewest <= len(value) <= most:
        raise BadData("a keyframe has the wrong shape")
    return value


def _bounded(values: Any, kind: StoredFields) -> list[Any]:
    checked = _array(values, len(kind.bounds), len(kind.bounds))
    for value, (name, bounds) in zip(checked, kind.bounds.items(), strict=True):
        if type(value) is not type(bounds[1]) or not bounds[0] <= value <= bounds[1]:
            raise BadData(f"a keyframe's {name} is out of range")
    return checked


def _cursors(values: Any, count: int) -> tuple[int, ...]:
    cursors = _array(values, count, count)
    if not all(type(cursor) is int and 0 <= cursor < 32 for cursor in cursors):
        raise BadData("a keyframe's speed cursor is out of range")
    return tuple(cursors)


def _pacman(value: Any) -> PacMan:
    cursors, values = _array(value, 2, 2)
    parked = _cursors(cursors, 2)
    return PacMan(parked, NORMAL, parked[NORMAL], *_bounded(values, PACMAN_FIELDS))


def _ghost(value: Any) -> Ghost:
    cursors, values = _array(value, 2, 2)
    parked = _cursors(cursors, 5)
    return Ghost(parked, NORMAL, parked[NORMAL], *_bounded(values, GHOST_FIELDS))


def _food(data: Any, maze: Maze) -> bytearray:
    try:
        food = zlib.decompressobj().decompress(data, len(maze.food) + 1)
    except (zlib.error, TypeError):
        food = b""
    fits = len(food) == len(maze.food)
    if not fits or any(left not in (EMPTY, was) for left, was in zip(food, maze.food, strict=True)):
        raise BadData("a keyframe's dots do not fit its maze")
    return bytearray(food)


def _check_actors(state: State) -> None:
    maze = state.maze
    for seat, actor in enumerate(state.actors()):
        inside = actor.x >> 3 < maze.width + 2 and actor.y >> 3 < maze.height + 2
        placed = actor.tile in (NOWHERE, maze.tile_at(actor.x, actor.y))
        if actor.seat != seat or not inside or not placed:
            raise BadData("a keyframe has an actor out of place")
    seats = [pacman.seat for pacman in state.pacmen]
    is_hunted = all(ghost.quarry in seats for ghost in state.ghosts)
    if not is_hunted or (state.round_winner != NO_SEAT and state.round_winner not in seats):
        raise BadData("a keyframe names a Pac-Man that its mode does not have")
    if any(ghost.decision_tile >= len(maze.exits) for ghost in state.ghosts):
        raise BadData("a keyframe has a ghost heading out of the maze")


def _check_roster(state: State) -> None:
    ids = [player.id for player in state.players]
    seats = [player.seat for player in state.players if player.seat != NO_SEAT]
    if len(set(ids)) != len(ids) or len(set(seats)) != len(seats):
        raise BadData("a keyframe lists a player or a seat twice")
    known = [NO_SEAT, *range(len(state.actors()))]
    if any(player.seat not in known or player.idle_seat not in known for player in state.players):
        raise BadData("a keyframe has a seat that its mode does not")
