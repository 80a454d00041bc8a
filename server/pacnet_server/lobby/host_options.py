"""What the operator decides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pacnet_shared.mazes.model import Maze
from pacnet_shared.rules.settings import Settings


@dataclass(frozen=True)
class HostOptions:
    # The default room's. `mazes` are played in turn, and a string names a random one.
    mazes: tuple[Maze | str, ...]
    settings: Settings = field(default_factory=Settings)
    # What clients may choose, by name. Each is loaded when it is first chosen.
    maze_menu: Mapping[str, Callable[[], Maze]] = field(default_factory=dict)
    name: str = "pacnet"
    password: str | None = field(default=None, repr=False)
    # Not counting the default room, which is always there.
    max_rooms: int = 64
    trusted: Sequence[str] = ()
    # For a server started from the menu: the secret by which the host's window is known.
    host_key: bytes = field(default=b"", repr=False)
