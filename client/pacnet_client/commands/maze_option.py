"""`--maze`, for the commands that may make a room."""

from pacnet_client.online.maze_choice import MazeChoice
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.mazes.generator import is_random
from pacnet_shared.mazes.shipped import shipped_names


def chosen_mazes(word: str | None) -> tuple[MazeChoice, ...]:
    """A bad file or seed is refused here, before anything has been dialled."""
    if word is None:
        return ()
    maze = load_maze(word)
    return (word.lower() if word.lower() in shipped_names() or is_random(word) else maze,)
