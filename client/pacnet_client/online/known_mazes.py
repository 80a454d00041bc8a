"""The mazes that a server offers, and those of them that it has sent to be looked at."""

from collections.abc import Sequence
from contextlib import suppress

from pacnet_client.online.maze_choice import MazeChoice
from pacnet_client.online.session import Session
from pacnet_shared.mazes.generator import is_random
from pacnet_shared.mazes.model import Maze
from pacnet_shared.mazes.reader import read_maze
from pacnet_shared.mazes.source import BadMaze
from pacnet_shared.protocol.messages import MazeText


class KnownMazes:
    def __init__(self, session: Session) -> None:
        self._session = session
        # None for one that has been asked for.
        self._mazes: dict[str, Maze | None] = {}

    @property
    def names(self) -> Sequence[str]:
        welcome = self._session.welcome
        return welcome.mazes if welcome and welcome.mazes else ["classic"]

    def maze(self, name: str) -> Maze | None:
        if name not in self._mazes:
            self._mazes[name] = None
            self._session.ask.maze(name)
        return self._mazes[name]

    def hear(self, message: MazeText) -> None:
        if message.name in self._mazes:
            # It is only for a picture, so a bad one is no reason to leave.
            with suppress(BadMaze):
                self._mazes[message.name] = read_maze(message.text)

    def of_room(self) -> list[MazeChoice]:
        """What would choose the room's mazes again. One that was sent has to be sent anew."""
        state, names = self._session.state, self._session.view.mazes
        assert state is not None
        if len(names) != len(state.mazes):
            names = [maze.name for maze in state.mazes]
        return [
            name if name in self.names or is_random(name) else maze
            for name, maze in zip(names, state.mazes, strict=True)
        ]
