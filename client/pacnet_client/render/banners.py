"""Words over the maze: READY!, the end of a game, a new Pac-Man, and a new ghost's hint."""

from collections.abc import Mapping
from typing import Final

import pygame

from pacnet_client.render import font, labels, palette
from pacnet_client.render.hud import label_px, text_scale
from pacnet_client.render.layout import SIGN_WIDTH, Layout
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.names import fitting_size
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.plates import plate
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.seats import PACMAN, SEAT_TABLE
from pacnet_shared.rules.state import OVER, PLAY, READY

HINT_S: Final = 7.0


def draw_banners(
    surface: pygame.Surface,
    layout: Layout,
    image: MazeImage,
    picture: Picture,
    seated_s: Mapping[int, float],
) -> None:
    state, confirmed = picture.state, picture.confirmed
    if confirmed.phase == OVER:
        _draw_ending(surface, layout, image, picture)
    elif state.phase == READY and not picture.mode.has_rivals:
        _draw_call(surface, layout, image, "READY!", palette.YELLOW)
    elif state.phase == confirmed.phase == READY:
        _draw_new_pacman(surface, layout, image, picture)
    newcomers = [seat for seat, age_s in seated_s.items() if seat != PACMAN and age_s < HINT_S]
    if newcomers and state.phase in (READY, PLAY):
        _draw_hint(surface, layout, picture, min(newcomers, key=seated_s.__getitem__))


def _draw_call(
    surface: pygame.Surface, layout: Layout, image: MazeImage, text: str, colour: Colour
) -> None:
    """On the fruit's spot, as in the arcade, unless that is where Pac-Man starts."""
    x, y = image.place(image.maze.fruit)
    start_x, start_y, _ = image.maze.pacman_start
    scale = max(text_scale(layout, 0.75), round(image.sprite_px / 16))
    box = pygame.Rect((0, 0), font.text_size(text, scale)).inflate(4 * scale, 4 * scale)
    box.center = round(x), round(y)
    pacman = pygame.Rect(0, 0, image.sprite_px, image.sprite_px)
    pacman.center = image.place((start_x, start_y))
    if box.colliderect(pacman):
        box.top = pacman.bottom
    box = box.move(layout.maze.topleft).clamp(layout.board)
    pygame.draw.rect(surface, palette.BLACK, box, border_radius=round(2 * scale))
    font.draw_text(surface, text, (box.centerx, box.top + 2 * scale), scale, colour, "centre")


def _draw_ending(
    surface: pygame.Surface, layout: Layout, image: MazeImage, picture: Picture
) -> None:
    state = picture.confirmed
    if not state.won:
        _draw_call(surface, layout, image, "GAME OVER", palette.RED)
    elif not picture.mode.has_rivals:
        you = picture.own_seats() == [PACMAN]
        _draw_sign(surface, layout, layout.maze.centery, "", "YOU WIN!" if you else "PAC-MAN WINS!")
    elif picture.own_players == (state.winner,):
        _draw_sign(surface, layout, layout.maze.centery, "", "YOU WIN!")
    else:
        _draw_sign(surface, layout, layout.maze.centery, picture.name_of(state.winner), "WINS!")


def _draw_new_pacman(
    surface: pygame.Surface, layout: Layout, image: MazeImage, picture: Picture
) -> None:
    state, driver = picture.state, picture.confirmed.pacman.driver
    if picture.own_players == (driver,):
        name, text = "", "YOU ARE PAC-MAN"
    else:
        name, text = picture.name_of(driver) if driver else "The computer", "IS PAC-MAN"
    # In whichever half of the maze he is not.
    he_is_low = image.place(picture.positions[PACMAN])[1] > layout.maze.height / 2
    y = layout.maze.top + layout.maze.height * (0.16 if he_is_low else 0.84)
    seconds = -((state.phase_ticks - picture.mode.ready_ticks) // TICKS_PER_S)
    _draw_sign(surface, layout, y, name, text, str(seconds))


def _draw_sign(
    surface: pygame.Surface, layout: Layout, y: float, name: str, text: str, count: str = ""
) -> None:
    unit, scale = layout.unit_px, text_scale(layout, 1.3)
    box = pygame.Rect(0, 0, SIGN_WIDTH * unit, (3 + 2 * bool(name) + 3 * bool(count)) * unit)
    box.center = layout.maze.centerx, round(y)
    box.clamp_ip(layout.board)
    surface.blit(plate(box.size, unit, palette.YELLOW), box)
    x, y = box.centerx, box.top + 0.9 * unit
    if name:
        width = box.width - 2 * unit
        size_px = fitting_size(name, round(1.7 * unit), layout.least_label_px, width)
        labels.draw_label(
            surface, name, (x, y - 0.1 * unit), size_px, palette.WHITE, "centre", width
        )
        y += 2 * unit
    font.draw_text(surface, text, (x, y), scale, palette.YELLOW, "centre")
    font.draw_text(surface, count, (x, y + 2 * unit), text_scale(layout, 2.5), align="centre")


def _draw_hint(surface: pygame.Surface, layout: Layout, picture: Picture, seat: int) -> None:
    """It stands in for the row of lives, where it hides none of the maze."""
    if picture.mode.has_rivals:
        aim = "Catch Pac-Man! Touch grey ghosts to recruit them."
    elif picture.confirmed.settings.ghost_reversing == "cooldown":
        aim = "Catch Pac-Man! A full ring means you can reverse."
    else:
        aim = "Catch Pac-Man, and run when you turn blue!"
    unit, colour = layout.unit_px, palette.SEAT_COLOURS[seat]
    box = layout.bottom.inflate(-unit // 2, -unit // 6)
    surface.blit(plate(box.size, unit, colour), box)
    shared_screen = len(picture.own_players) > 1
    driver = picture.confirmed.actor(seat).driver
    who = f"{picture.name_of(driver)} is" if shared_screen and driver else "You are"
    text, size_px = f"{who} {SEAT_TABLE[seat].name}. {aim}", label_px(layout, 0.82)
    lines = labels.wrap_label(text, size_px, box.width - unit // 2)[:2]
    pitch = min(size_px, box.height / 2)
    top = box.centery - pitch * len(lines) / 2
    for row, line in enumerate(lines):
        labels.draw_label(surface, line, (box.centerx, top + row * pitch), size_px, align="centre")
