"""What the operator decides, and the services that the hub is lent."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from secrets import token_bytes
from typing import Protocol

from pacnet_shared.mazes.model import Maze
from pacnet_shared.replay.recorder import GameRecorder
from pacnet_shared.rules.settings import Settings


@dataclass(frozen=True)
class HouseRules:
    # The default room's. `mazes` are played in turn.
    mazes: tuple[Maze, ...]
    settings: Settings = field(default_factory=Settings)
    # What clients may choose, by name. Each is loaded when it is first chosen.
    maze_menu: Mapping[str, Callable[[], Maze]] = field(default_factory=dict)
    name: str = "pacnet"
    password: str | None = field(default=None, repr=False)
    # Not counting the default room, which is always there.
    max_rooms: int = 64
    trusted: Sequence[str] = ()
    # For a server started from the menu, whose host is the first in.
    first_in_owns_default_room: bool = False


class ScoreKeeper(Protocol):
    def best(self, board: str) -> list[tuple[str, int, int]]: ...

    def submit(
        self,
        board: str,
        name: str,
        points: int,
        level: int,
        replay: str | None,
        saved: Callable[[int | None], None],
    ) -> None: ...


@dataclass(frozen=True)
class Services:
    scores: ScoreKeeper | None = None
    new_recorder: Callable[[], GameRecorder] | None = None
    is_banned: Callable[[str], bool] = lambda address: False
    may_keep_replay: Callable[[], bool] = lambda: True
    # For keys, tokens and seeds.
    random_bytes: Callable[[int], bytes] = token_bytes
