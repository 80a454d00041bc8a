"""A maze as someone chooses it for a game."""

from pacnet_shared.mazes.model import Maze

# A name that the server knows, or a maze of the player's own, which has to be sent to it.
MazeChoice = str | Maze


def name_of(choice: MazeChoice) -> str:
    return choice if isinstance(choice, str) else choice.name
