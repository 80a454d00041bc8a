"""A maze as someone chooses it for a game."""

from pacnet_shared.limits import MAZE_NAME_CHARS
from pacnet_shared.mazes.model import Maze
from pacnet_shared.text import clean_text

# A name that the server knows, or a maze of the player's own, which has to be sent to it.
MazeChoice = str | Maze


def name_of(choice: MazeChoice) -> str:
    return choice if isinstance(choice, str) else choice.name


def name_for_server(choice: MazeChoice) -> str:
    """A sent maze hides the server's of the same name from then on, so it goes under another."""
    return choice if isinstance(choice, str) else clean_text(f"own {choice.name}", MAZE_NAME_CHARS)
