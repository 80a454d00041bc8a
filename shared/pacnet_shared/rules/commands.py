"""The only things that can change a game from outside, and their one-integer form."""

from typing import Final, NamedTuple

from pacnet_shared.errors import BadData
from pacnet_shared.geometry import RELEASED
from pacnet_shared.rules.seats import ANY_SEAT, COMPUTER, LAST_PLAYER_ID, LAST_SEAT
from pacnet_shared.rules.state import DROPPED

# `value` is as noted. A STICK from COMPUTER steers the first Pac-Man when no person does.
STICK: Final = 0  # a direction, or RELEASED
JOIN: Final = 1  # a wish
LEAVE: Final = 2
WANT: Final = 3  # a wish
PRESENCE: Final = 4  # PRESENT, IDLE or DROPPED
SET_READY: Final = 5  # 0 or 1
PAUSE: Final = 6
RESUME: Final = 7
NEW_GAME: Final = 8
TAKE_OVER: Final = 9  # a seat, which becomes the only one with a person in it
INVINCIBLE: Final = 10  # 0 or 1
HOLD: Final = 11  # 1 keeps the lobby from starting a game by itself, and 0 lets it
COMPUTER_STICK: Final = 12  # as STICK, for a further Pac-Man, whose seat is in `player`

ROSTER_KINDS: Final = frozenset((JOIN, LEAVE, WANT, PRESENCE, SET_READY))
CONTROL_KINDS: Final = frozenset((PAUSE, RESUME, NEW_GAME, HOLD))
# No server accepts these.
PRACTICE_KINDS: Final = frozenset((TAKE_OVER, INVINCIBLE))

_HIGHEST_VALUES: Final = [
    RELEASED, ANY_SEAT, 0, ANY_SEAT, DROPPED, 1, 0, 0, 0, LAST_SEAT, 1, 1, RELEASED,
]  # fmt: skip
# A code is 16 bits. From the top: the value's fourth bit, the kind, the player, the value's rest.
_VALUES: Final = 8
_PLAYERS: Final = LAST_PLAYER_ID + 1
_TOP_BIT: Final = 1 << 15


class Command(NamedTuple):
    kind: int
    player: int = 0
    value: int = 0


_sticks: Final[dict[int, Command]] = {}


def computer_stick(seat: int, direction: int) -> Command:
    return Command(COMPUTER_STICK, seat, direction) if seat else Command(STICK, COMPUTER, direction)


def encode_command(command: Command) -> int:
    """Sticks get the smallest numbers, as they are nearly all of the log."""
    kind, player, value = command.kind, command.player, command.value
    return value // _VALUES * _TOP_BIT + (kind * _PLAYERS + player) * _VALUES + value % _VALUES


def decode_command(code: object) -> Command:
    if type(code) is int and code >= 0:
        rest, value = divmod(code % _TOP_BIT, _VALUES)
        value += code // _TOP_BIT * _VALUES
        kind, player = divmod(rest, _PLAYERS)
        if kind < len(_HIGHEST_VALUES) and value <= _HIGHEST_VALUES[kind]:
            return Command(kind, player, value)
    raise BadData("a command is malformed")


def stick_of(code: int) -> Command | None:
    """None unless it is an encoded STICK. Each is made once, as a server takes so many."""
    command = _sticks.get(code)
    if command is None and 0 <= code < _PLAYERS * _VALUES and code % _VALUES <= RELEASED:
        command = _sticks[code] = decode_command(code)
    return command
