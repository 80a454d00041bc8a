"""One frame of a game: the board, the rows above and below it, and the seats.

The frame follows from the `Picture` alone, but for how long the people at this screen have had
their seats. So predictions can be undone and replays rewound with no word to the view.
"""

from typing import Final

import pygame

from pacnet_client.render import actors, markers, overlay, pacmen, palette, sight
from pacnet_client.render.banners import draw_banners
from pacnet_client.render.display import DESKTOP, Display
from pacnet_client.render.hud import draw_hud, label_px, text_scale
from pacnet_client.render.intermissions import draw_intermission
from pacnet_client.render.layout import Layout, lay_out
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.patches import Patches
from pacnet_client.render.picture import Picture
from pacnet_client.render.seat_cards import card_seats, draw_seat_cards
from pacnet_client.render.walls import size_tiles
from pacnet_shared.rules.state import CLEARED, INTERMISSION, LOBBY, PLAY, READY
from pacnet_shared.rules.timing import CLEARED_FLASH_TICKS, CLEARED_STILL_TICKS

_MAZE_FLASHES: Final = 4


class GameView:
    def __init__(self) -> None:
        # As of the last `draw`: the maze with its two rows, the maze alone, and the space that is
        # left by the seats.
        self.board_rect = pygame.Rect()
        self.maze_rect = pygame.Rect()
        self.free_rect = pygame.Rect()
        self.unit_px = self.least_label_px = 1
        self.scores_rect = pygame.Rect()
        # Only under a finger: where the d-pad and the buttons belong.
        self.pad_rect = pygame.Rect()
        self.button_rects: tuple[pygame.Rect, ...] = ()
        self.patches = Patches()
        self._layout: Layout | None = None
        self._image: MazeImage | None = None
        self._prepared_for: object = None
        self._seated_at_s: dict[int, float] = {}

    @property
    def has_column(self) -> bool:
        """The seats and the free space are beside the board, and not below it."""
        return self.free_rect.left >= self.board_rect.right

    def draw(self, surface: pygame.Surface, picture: Picture, display: Display = DESKTOP) -> None:
        """Covers the whole of `surface`, whatever its size."""
        state = picture.state
        cards = len(card_seats(picture)) if picture.side_panel else 0
        layout = lay_out(surface.get_size(), *size_tiles(state.maze), cards, display)
        if layout is not self._layout:
            self._adopt(layout)
        surface.fill(palette.BLACK)
        if not surface.get_rect().contains(layout.board):
            # There is less than a pixel for each tile.
            return
        image, seated_s = self._prepare(layout, picture), self._seated_s(picture)
        if state.phase == INTERMISSION:
            draw_intermission(surface.subsurface(layout.board), picture)
        else:
            _draw_board(surface.subsurface(layout.maze), layout, image, picture, seated_s)
        draw_hud(surface, layout, picture, self.patches)
        draw_seat_cards(surface, layout, picture, self.patches)
        draw_banners(surface, layout, image, picture, seated_s)

    def _adopt(self, layout: Layout) -> None:
        self._layout, self.patches = layout, Patches()
        self.board_rect, self.maze_rect = layout.board.copy(), layout.maze.copy()
        self.free_rect, self.scores_rect = layout.free.copy(), layout.top.copy()
        self.unit_px, self.least_label_px = layout.unit_px, layout.least_label_px
        self.pad_rect, self.button_rects = layout.pad, layout.buttons

    def _prepare(self, layout: Layout, picture: Picture) -> MazeImage:
        """All slow drawing happens here, when the window, the maze or an option has changed."""
        image, maze = self._image, picture.state.maze
        if image is None or image.maze is not maze or image.tile_px != layout.tile_px:
            image = self._image = MazeImage(maze, layout.tile_px, text_scale(layout, 0))
        needs = image, picture.colour_blind, bool(picture.own_players), picture.has_limited_sight()
        if needs != self._prepared_for:
            self._prepared_for = needs
            actors.prepare_sprites(image.sprite_px, picture.colour_blind)
            pacmen.prepare_pacmen(image.sprite_px, picture)
            if picture.own_players:
                markers.prepare_markers(image)
            if picture.has_limited_sight():
                sight.prepare_sight(image)
        return image

    def _seated_s(self, picture: Picture) -> dict[int, float]:
        """By seat at this screen: how long it has been held. Time in the lobby does not count."""
        now_s = picture.now_s
        known = {} if picture.confirmed.phase == LOBBY else self._seated_at_s
        self._seated_at_s = {seat: known.get(seat, now_s) for seat in picture.steered_seats()}
        return {seat: abs(now_s - since_s) for seat, since_s in self._seated_at_s.items()}


def _draw_board(
    board: pygame.Surface,
    layout: Layout,
    image: MazeImage,
    picture: Picture,
    seated_s: dict[int, float],
) -> None:
    """From the back to the front. `board` is just the maze, which clips actors in the tunnels."""
    state = picture.state
    flash_ticks = state.phase_ticks - CLEARED_STILL_TICKS if state.phase == CLEARED else -1
    if flash_ticks >= CLEARED_FLASH_TICKS:
        return
    in_flash = flash_ticks * 2 * _MAZE_FLASHES // CLEARED_FLASH_TICKS % 2 == 0
    white = flash_ticks >= 0 and (in_flash or picture.reduced_flashing)
    backdrop = image.flashing if white else image.with_dots(state.food)
    limited = picture.has_limited_sight()
    dark = limited and state.phase == PLAY
    explained = picture.overlay and not limited and state.phase in (READY, PLAY)

    for area in sight.lit_areas(image, picture) if dark else [board.get_rect()]:
        board.blit(backdrop, area, area)
    actors.draw_energizers(board, image, picture)
    if explained:
        overlay.draw_plans(board, image, picture)
    actors.draw_fruit_points(board, image, picture)
    if not dark:
        actors.draw_fruit(board, image, picture)
    if not actors.is_cleared_away(state):
        pacmen.draw_pacmen(board, image, picture)
    if dark:
        sight.darken(board, image, picture)
        # Ghosts can eat it, so they are shown where it is.
        actors.draw_fruit(board, image, picture)
    actors.draw_ghosts(board, image, picture)
    actors.draw_ghost_points(board, image, picture)
    if explained:
        overlay.draw_targets(board, image, picture)
    markers.draw_markers(board, image, picture, seated_s, label_px(layout, 0.72))
