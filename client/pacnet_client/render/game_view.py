"""One frame of a game: the board, the rows above and below it, and the seats."""

import pygame

from pacnet_client.render import palette, sprites
from pacnet_client.render.picture import Picture


class GameView:
    """The three rects are those of the last `draw`."""

    def __init__(self) -> None:
        # The maze with its score and lives rows; the maze alone; the free space by the seats.
        self.board_rect = pygame.Rect()
        self.maze_rect = pygame.Rect()
        self.free_rect = pygame.Rect()

    def draw(self, surface: pygame.Surface, picture: Picture) -> None:
        maze = picture.state.maze
        tile = max(1, min(surface.width // (maze.width + 12), surface.height // maze.height))
        self.board_rect = self.maze_rect = pygame.Rect(0, 0, maze.width * tile, maze.height * tile)
        self.free_rect = pygame.Rect(self.board_rect.right, 0, 12 * tile, surface.height)
        surface.fill(palette.BLACK)
        for seat, (x, y) in enumerate(picture.positions):
            sprites.blit_centred(
                surface, sprites.seat_icon(seat, 2 * tile), (x * tile / 8, y * tile / 8)
            )
