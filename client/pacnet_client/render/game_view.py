"""One frame of a game: the board, the rows above and below it, and the seats.

The frame follows from the `Picture` alone, but for how long the people at this screen have had
their seats. So predictions can be undone and replays rewound with no word to the view.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Final

import pygame

from pacnet_client.render import actors, markers, overlay, pacmen, palette, sight
from pacnet_client.render.banners import draw_banners, prepare_banners
from pacnet_client.render.display import DESKTOP, Display
from pacnet_client.render.hud import draw_hud, label_px, text_scale
from pacnet_client.render.intermissions import draw_intermission
from pacnet_client.render.layout import Layout, lay_out
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.patches import Patches
from pacnet_client.render.picture import Picture
from pacnet_client.render.rehearsal import rehearse
from pacnet_client.render.seat_cards import card_seats, draw_seat_cards
from pacnet_client.render.walls import size_tiles
from pacnet_shared.mazes.model import Maze
from pacnet_shared.rules.seats import GHOST_SEATS
from pacnet_shared.rules.state import CLEARED, INTERMISSION, LOBBY, OVER, PLAY, READY, State
from pacnet_shared.rules.timing import CLEARED_FLASH_TICKS, CLEARED_STILL_TICKS
from pacnet_shared.steps import Steps, take_step

_MAZE_FLASHES: Final = 4

_Images = dict[Maze, MazeImage]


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
        # The maze on show, and the next.
        self._images: _Images = {}
        self._preparing: Steps[None] | None = None
        self._preparing_for: object = None
        self._seated_at_s: dict[int, float] = {}

    @property
    def has_column(self) -> bool:
        """The seats and the free space are beside the board, and not below it."""
        return self.free_rect.left >= self.board_rect.right

    def draw(self, surface: pygame.Surface, picture: Picture, display: Display = DESKTOP) -> None:
        """Covers the whole of `surface`, whatever its size."""
        state, layout = picture.state, self.expect(surface.get_size(), picture, display)
        surface.fill(palette.BLACK)
        if not _fits(layout, surface.get_size()):
            return
        image, seated_s = _image_of(self._images, state.maze, layout), self._seated_s(picture)
        if state.phase == INTERMISSION:
            draw_intermission(surface.subsurface(layout.board), picture)
        else:
            _draw_board(surface.subsurface(layout.maze), layout, image, picture, seated_s)
        draw_hud(surface, layout, picture, self.patches)
        draw_seat_cards(surface, layout, picture, self.patches)
        draw_banners(surface, layout, image, picture, seated_s)

    def rehearse(self, size: tuple[int, int], picture: Picture, display: Display) -> Steps[None]:
        """Make all that `draw` will need for this picture."""
        # The game goes on between the steps, perhaps to another maze.
        picture = replace(picture, state=picture.state.copy(), confirmed=picture.confirmed.copy())
        layout, unseen = self.expect(size, picture, display), pygame.Surface((1, 1))
        if not _fits(layout, size):
            return
        image = _image_of(self._images, picture.state.maze, layout)
        yield from image.prepare_start(picture.has_limited_sight())
        seated_s = self._seated_s(picture)
        yield from rehearse(partial(_draw_board, unseen, layout, image, picture, seated_s))
        for draw in (draw_hud, draw_seat_cards):
            yield from rehearse(partial(draw, unseen, layout, picture, self.patches))
        yield from rehearse(partial(draw_banners, unseen, layout, image, picture, seated_s))

    def expect(self, size: tuple[int, int], picture: Picture, display: Display) -> Layout:
        """Lay the game out, and have `prepare` work towards it. `draw` does this too."""
        layout = _lay_out(size, picture.state.maze, picture, display)
        if layout is not self._layout:
            self._adopt(layout)
        mazes = picture.state.maze, _next_maze(picture.state)
        looks = picture.colour_blind, bool(picture.own_players), picture.mode
        if (layout, mazes, looks) != self._preparing_for:
            self._preparing_for = layout, mazes, looks
            self._images = {maze: self._images[maze] for maze in mazes if maze in self._images}
            self._preparing = _prepare(self._images, mazes, size, picture, display)
        return layout

    def prepare(self) -> bool:
        """One short step of drawing what the game will soon show. False if none is left."""
        return self._preparing is not None and take_step(self._preparing)

    def _adopt(self, layout: Layout) -> None:
        self._layout, self.patches = layout, Patches()
        self.board_rect, self.maze_rect = layout.board.copy(), layout.maze.copy()
        self.free_rect, self.scores_rect = layout.free.copy(), layout.top.copy()
        self.unit_px, self.least_label_px = layout.unit_px, layout.least_label_px
        self.pad_rect, self.button_rects = layout.pad, layout.buttons

    def _seated_s(self, picture: Picture) -> dict[int, float]:
        """By seat at this screen: how long it has been held. Time in the lobby does not count."""
        now_s = picture.now_s
        known = {} if picture.confirmed.phase == LOBBY else self._seated_at_s
        self._seated_at_s = {seat: known.get(seat, now_s) for seat in picture.steered_seats()}
        return {seat: abs(now_s - since_s) for seat, since_s in self._seated_at_s.items()}


def _lay_out(
    size: tuple[int, int], maze: Maze, picture: Picture, display: Display, more_cards: int = 0
) -> Layout:
    cards = len(card_seats(picture)) + more_cards if picture.side_panel else 0
    return lay_out(size, *size_tiles(maze), cards, display)


def _fits(layout: Layout, size: tuple[int, int]) -> bool:
    """If not, there is less than a pixel for each tile."""
    return pygame.Rect((0, 0), size).contains(layout.board)


def _next_maze(state: State) -> Maze:
    mazes = state.mazes
    between_games = state.phase in (OVER, LOBBY)
    return mazes[0 if between_games else (mazes.index(state.maze) + 1) % len(mazes)]


def _image_of(images: _Images, maze: Maze, layout: Layout) -> MazeImage:
    image = images.get(maze)
    if image is None or image.tile_px != layout.tile_px:
        image = images[maze] = MazeImage(maze, layout.tile_px, text_scale(layout, 0))
    return image


def _prepare(
    images: _Images,
    mazes: Iterable[Maze],
    size: tuple[int, int],
    picture: Picture,
    display: Display,
) -> Steps[None]:
    # Sight may be limited at any moment, when Pac-Man's seat changes hands.
    limited = picture.mode.hides_pacman(picture.confirmed, GHOST_SEATS)
    unseen = pygame.Surface((1, 1))
    for maze in dict.fromkeys(mazes):
        layout = _lay_out(size, maze, picture, display)
        if not _fits(layout, size):
            continue
        yield
        image = _image_of(images, maze, layout)
        yield
        yield from image.prepare_start(limited)
        for draw in (draw_hud, draw_seat_cards):
            yield from rehearse(partial(draw, unseen, layout, picture, Patches()))
        if limited:
            yield from sight.prepare_sight(image)
        if picture.own_players:
            yield from markers.prepare_markers(image)
        yield from actors.prepare_sprites(image.sprite_px, picture.colour_blind)
        if maze is not picture.state.maze:
            # The rest can wait, and would crowd this maze's Pac-Men out of their cache.
            return
        yield from prepare_banners(unseen, layout, picture)
        yield from pacmen.prepare_pacmen(image.sprite_px, picture)
        yield from image.prepare_flashing()
        # Every card changes its size when a Pac-Man comes or goes.
        for more_cards in (1, -1) if picture.mode.pacman_count > 1 else ():
            other = _lay_out(size, maze, picture, display, more_cards)
            yield from rehearse(partial(draw_seat_cards, unseen, other, picture, Patches()))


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

    backdrop.draw(board)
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
