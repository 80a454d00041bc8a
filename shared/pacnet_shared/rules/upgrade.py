"""Recordings made under rules version 1, read as today's keyframes and commands.

Version 1 had five seats and one Pac-Man. Every field and setting added since comes after the ones
that it had, and starts at its default. A rule that has changed asks `State.rules_version`.
"""

import zlib
from typing import Any, Final

from pacnet_shared.errors import BadData
from pacnet_shared.packing import pack, unpack
from pacnet_shared.rules.commands import JOIN, WANT, decode_command, encode_command
from pacnet_shared.rules.keyframe import checksum
from pacnet_shared.rules.seats import ANY_GHOST, ANY_SEAT, NO_SEAT
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import (
    GHOST_FIELDS,
    PACMAN_FIELDS,
    PLAYER_FIELDS,
    STATE_FIELDS,
    State,
    StoredFields,
)

# How many stored fields each part had. The state's next field is `rules_version`.
_STATE: Final = 34
_PACMAN: Final = 11
_GHOST: Final = 20
_PLAYER: Final = 13
_SETTINGS: Final = 10

# Values that have been renumbered, old to new.
_WISHES: Final = {5: ANY_GHOST, 6: ANY_SEAT}
_RENUMBERED: Final = {"seat": {5: NO_SEAT}, "idle_seat": {5: NO_SEAT}, "wish": _WISHES}


def upgrade_keyframe(data: bytes) -> bytes:
    """`decode_keyframe` checks the result, as it does any other."""
    try:
        settings, own, pacman, ghosts, players, food = unpack(data)
        return pack(
            [
                settings + Settings().to_wire()[_SETTINGS:],
                [*own, 1, *STATE_FIELDS.defaults[_STATE + 1 :]],
                [[pacman[0], _upgraded(pacman[1], PACMAN_FIELDS, _PACMAN)]],
                [[cursors, _upgraded(values, GHOST_FIELDS, _GHOST)] for cursors, values in ghosts],
                [_upgraded(values, PLAYER_FIELDS, _PLAYER) for values in players],
                food,
            ]
        )
    except (TypeError, ValueError, LookupError):
        raise BadData("a keyframe has the wrong shape") from None


def upgrade_code(code: int) -> int:
    command = decode_command(code)
    if command.kind in (JOIN, WANT) and command.value in _WISHES:
        return encode_command(command._replace(value=_WISHES[command.value]))
    return code


def checksum_as_recorded(state: State) -> int:
    """The checksum that the state's own rules version would have written for it."""
    if state.rules_version > 1:
        return checksum(state)
    numbers = [
        _as_recorded(state, STATE_FIELDS, _STATE),
        [state.pacman.cursors(), _as_recorded(state.pacman, PACMAN_FIELDS, _PACMAN)],
        [[ghost.cursors(), _as_recorded(ghost, GHOST_FIELDS, _GHOST)] for ghost in state.ghosts],
        [_as_recorded(player, PLAYER_FIELDS, _PLAYER) for player in state.players],
    ]
    return zlib.crc32(state.food, zlib.crc32(pack(numbers)))


def _upgraded(values: Any, kind: StoredFields, count: int) -> list[Any]:
    named = zip(list(kind.bounds)[:count], values, strict=True)
    return [_RENUMBERED.get(name, {}).get(old, old) for name, old in named] + kind.defaults[count:]


def _as_recorded(part: object, kind: StoredFields, count: int) -> list[Any]:
    values = []
    for name in list(kind.bounds)[:count]:
        value = getattr(part, name)
        olds = {new: old for old, new in _RENUMBERED.get(name, {}).items()}
        values.append(olds.get(value, value))
    return values
