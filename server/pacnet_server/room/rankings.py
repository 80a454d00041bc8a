"""Which ranking a game counts in, and what a room needs of whoever keeps the scores."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Final, Protocol

from pacnet_server.room.record import MazeChoice
from pacnet_shared.mazes.model import Maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import BIG

TOP: Final = 10

NamedMaze = Maze | MazeChoice


class ScoreKeeper(Protocol):
    def best(self, board: str) -> list[tuple[str, int, int]]: ...

    def rankings(self) -> dict[str, list[tuple[str, int, int]]]: ...

    def rename(self, board: str, name: str, points: int, new_name: str) -> None: ...

    def submit(
        self,
        board: str,
        name: str,
        points: int,
        level: int,
        replay: str | None,
        saved: Callable[[int | None], None],
    ) -> None: ...


def board_of(settings: Settings, mazes: Sequence[NamedMaze], hunted: bool) -> str:
    """The name of the ranking for such a game. `hunted`: a person played a ghost.

    The words are for reading. The digest keeps apart two mazes of the same name.
    """
    mode = mode_of(settings)
    rules = mode.ranked_settings(settings, hunted)
    words = [f"{mode.title}: " + " + ".join(maze.name for maze in mazes)]
    words += [
        f"{name.replace('_', ' ')} {value}"
        for name, value in rules.items()
        if value != getattr(Settings(), name)
    ]
    if hunted:
        words.append("against people")
    digest = hashlib.sha256(repr((rules, [maze.text for maze in mazes])).encode())
    return f"{', '.join(words)} #{digest.hexdigest()[:8]}"


def ranking(board: str, best: list[tuple[str, int, int]]) -> m.Ranking:
    """As a client takes it, whatever a host has typed into the score file."""
    scores = [m.Score(name, min(points, BIG), min(level, BIG)) for name, points, level in best]
    return m.Ranking(board.rsplit(" #", 1)[0][: m.LINE_CHARS], scores[:TOP])
