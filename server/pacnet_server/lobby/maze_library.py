"""Turns the mazes that a room asks for into mazes, in steps so short that no tick waits."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Final

from pacnet_server.lobby.host_options import HostOptions
from pacnet_server.lobby.limits import Allowance
from pacnet_server.room.record import MazeChoice
from pacnet_shared.errors import PacnetError
from pacnet_shared.mazes.generator import FRESH_SEEDS, generate, is_random, seed_in
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_in_steps
from pacnet_shared.steps import Steps

# For all of the mazes sent to one room, which bounds its memory and keeps a Start within a frame.
SENT_MAZES_BYTES: Final = 16 * 1024
# Far more than a maze has. Thousands of short lines would take one long step to refuse.
_MOST_LINES: Final = 256
_TOO_BIG: Final = f"A room takes at most {SENT_MAZES_BYTES // 1024} KiB of mazes. Send fewer."


class MazeLibrary:
    """Its methods raise PacnetError, with words for whoever asked."""

    def __init__(self, options: HostOptions, random_bytes: Callable[[int], bytes]) -> None:
        names = [each if isinstance(each, str) else each.name for each in options.mazes]
        self.defaults = tuple(MazeChoice(name) for name in names)
        self._own = {each.name: each for each in options.mazes if isinstance(each, Maze)}
        self._menu = options.maze_menu
        self._random_bytes = random_bytes

    def choose(self, names: Sequence[str], sent: Mapping[str, bytes]) -> tuple[MazeChoice, ...]:
        choices = tuple(
            MazeChoice(name, _unpacked(sent[name])) if name in sent else MazeChoice(name)
            for name in names
        )
        for choice in choices:
            if not self.has(choice):
                raise PacnetError(f"This server has no maze called {choice.name}.")
        _check_size([choice.text for choice in choices])
        return choices

    def has(self, choice: MazeChoice) -> bool:
        return bool(choice.text) or self._is_shelved(choice) or is_random(choice.name)

    def takes_steps(self, choices: Sequence[MazeChoice]) -> bool:
        return not all(map(self._is_shelved, choices))

    def load(
        self, choices: Sequence[MazeChoice], allowance: Allowance, now_s: float
    ) -> Steps[tuple[Maze, ...]]:
        to_read = sum(not self._is_shelved(each) for each in choices)
        if not allowance.trusted and to_read and not allowance.mazes.take(now_s, to_read):
            raise PacnetError("That is too many new mazes at once. Wait half a minute.")
        mazes = []
        for choice in choices:
            if self._is_shelved(choice):
                mazes.append(self._own.get(choice.name) or self._menu[choice.name]())
            else:
                mazes.append((yield from self._read(choice)))
        # Reading spells a maze's settings out, so it may have grown.
        _check_size([maze.text for maze, each in zip(mazes, choices, strict=True) if each.text])
        return tuple(mazes)

    def _is_shelved(self, choice: MazeChoice) -> bool:
        return not choice.text and (choice.name in self._own or choice.name in self._menu)

    def _read(self, choice: MazeChoice) -> Steps[Maze]:
        yield
        text = choice.text
        if not text:
            seed = seed_in(choice.name)
            drawn = int.from_bytes(self._random_bytes(8)) % FRESH_SEEDS
            text = generate(drawn if seed is None else seed)
            yield
        return (yield from read_in_steps(text, choice.name))


def _unpacked(packed: bytes) -> str:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, SENT_MAZES_BYTES + 1)
        if len(data) > SENT_MAZES_BYTES:
            raise PacnetError(_TOO_BIG)
        if data and inflater.eof:
            text = data.decode()
            if len(text.splitlines()) > _MOST_LINES:
                raise PacnetError(f"A maze that is sent may have at most {_MOST_LINES} lines.")
            return text
    except (zlib.error, UnicodeDecodeError):
        pass
    raise PacnetError("That maze arrived damaged. Send it again.")


def _check_size(texts: list[str]) -> None:
    if sum(len(text.encode()) for text in texts) > SENT_MAZES_BYTES:
        raise PacnetError(_TOO_BIG)
