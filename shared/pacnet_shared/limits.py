"""Limits that both ends know. Each is set above real use; docs/hosting.md lists them."""

from typing import Final

DEFAULT_PORT: Final = 28031
DEFAULT_ROOM: Final = "main"

NAME_CHARS: Final = 16
CHAT_CHARS: Final = 200
PASSWORD_CHARS: Final = 128
# How much of a fingerprint is shown, and the least that a client accepts.
FINGERPRINT_DIGITS: Final = 32

MAZE_TILES: Final = 64
MAZE_BYTES: Final = 64 * 1024
MAZE_NAME_CHARS: Final = 32
MAZES_PER_ROOM: Final = 8

DATAGRAM_BYTES: Final = 1200
FRAME_BYTES: Final = 64 * 1024 - 1

PLAYERS_PER_CONNECTION: Final = 5
PLAYERS_PER_ROOM: Final = 64
SPECTATORS_PER_ROOM: Final = 256

HELLO_S: Final = 10
SEAT_KEPT_S: Final = 60
