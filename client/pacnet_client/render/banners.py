"""READY!, the end of a game or a round, a new Pac-Man, and a hint for a seat just taken."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from string import ascii_uppercase
from typing import Final

import pygame

from pacnet_client.render import font, labels, palette
from pacnet_client.render.hud import draw_note, text_scale
from pacnet_client.render.layout import SIGN_WIDTH, Layout
from pacnet_client.render.maze_image import MazeImage
from pacnet_client.render.names import fitting_size
from pacnet_client.render.palette import Colour
from pacnet_client.render.picture import Picture
from pacnet_client.render.plates import plate
from pacnet_client.render.rehearsal import rehearse
from pacnet_shared.geometry import TICKS_PER_S, TILE_PX
from pacnet_shared.rules.roster import holder_of
from pacnet_shared.rules.seats import NO_SEAT, PACMAN, SEAT_TABLE, is_ghost, is_pacman
from pacnet_shared.rules.state import OVER, PLAY, READY, ROUND_OVER
from pacnet_shared.steps import Steps

HINT_S: Final = 7.0


def prepare_banners(unseen: pygame.Surface, layout: Layout, picture: Picture) -> Steps[None]:
    """Each seat's hint, and a sign of each height with the letters and names that it may have."""
    for seat in picture.mode.seats if picture.own_players else ():
        yield from rehearse(partial(_draw_hint, unseen, layout, picture, seat.number))
    names = ("", "The computer", *picture.names.values()) if picture.mode.has_rivals else ("",)
    for name, count in product(names, ("", "3")):
        yield from rehearse(partial(_draw_sign, unseen, layout, 0, name, ascii_uppercase, count))


def draw_banners(
    surface: pygame.Surface,
    layout: Layout,
    image: MazeImage,
    picture: Picture,
    seated_s: Mapping[int, float],
) -> None:
    state, confirmed = picture.state, picture.confirmed
    is_crowded = picture.mode.pacman_count > 1
    if confirmed.phase == OVER:
        _draw_ending(surface, layout, image, picture)
    elif confirmed.phase == ROUND_OVER:
        _draw_round_winner(surface, layout, picture)
    elif state.phase == READY and not picture.mode.has_rivals:
        _draw_call(surface, layout, image, "READY!", palette.YELLOW)
    elif state.phase == READY and is_crowded:
        # A large sign would hide somebody's start.
        _draw_call(surface, layout, image, f"READY {_countdown(picture)}", palette.YELLOW)
    elif state.phase == confirmed.phase == READY:
        _draw_new_pacman(surface, layout, picture)
    newcomers = [
        s for s, age_s in seated_s.items() if (is_ghost(s) or is_crowded) and age_s < HINT_S
    ]
    if newcomers and state.phase in (READY, PLAY) and not picture.mode.notice(confirmed):
        _draw_hint(surface, layout, picture, min(newcomers, key=seated_s.__getitem__))


def _countdown(picture: Picture) -> int:
    return -((picture.state.phase_ticks - picture.mode.ready_ticks) // TICKS_PER_S)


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
    state, mode = picture.confirmed, picture.mode
    winners, name = mode.winners(state), ""
    if not state.won:
        call = "TIME UP" if state.ticks_left() == 0 else "GAME OVER"
        _draw_call(surface, layout, image, call, palette.RED)
        return
    if not mode.has_rivals:
        own = picture.own_seats()
        text = "YOU WIN!" if own and all(map(is_pacman, own)) else "PAC-MAN WINS!"
    elif sum(each.place == 1 for each in mode.standings(state)) > 1 and len(winners) != 1:
        text = "IT'S A TIE!"
    elif winners and list(picture.own_players) == winners:
        text = "YOU WIN!"
    else:
        name, text = picture.name_of(winners[0]) if winners else "The computer", "WINS!"
    _draw_sign(surface, layout, layout.maze.centery, name, text)


def _draw_round_winner(surface: pygame.Surface, layout: Layout, picture: Picture) -> None:
    seat = picture.confirmed.round_winner
    holder = None if seat == NO_SEAT else holder_of(picture.confirmed, seat)
    if seat == NO_SEAT:
        name, text = "", "DEAD HEAT"
    elif holder is not None and picture.own_players == (holder.id,):
        name, text = "", "YOUR ROUND!"
    else:
        name, text = picture.name_of(holder.id) if holder else "The computer", "WINS THE ROUND"
    _draw_sign(surface, layout, _away_from(layout, picture, seat), name, text)


def _away_from(layout: Layout, picture: Picture, seat: int) -> float:
    """A height in whichever half of the maze this actor is not."""
    is_low = (
        seat != NO_SEAT and picture.positions[seat][1] > picture.state.maze.height * TILE_PX / 2
    )
    return layout.maze.top + layout.maze.height * (0.16 if is_low else 0.84)


def _draw_new_pacman(surface: pygame.Surface, layout: Layout, picture: Picture) -> None:
    driver = picture.confirmed.pacman.driver
    if picture.own_players == (driver,):
        name, text = "", "YOU ARE PAC-MAN"
    else:
        name, text = picture.name_of(driver) if driver else "The computer", "IS PAC-MAN"
    _draw_sign(
        surface, layout, _away_from(layout, picture, PACMAN), name, text, str(_countdown(picture))
    )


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
    shared_screen = len(picture.own_players) > 1
    driver = picture.confirmed.actor(seat).driver
    who = f"{picture.name_of(driver)} is" if shared_screen and driver else "You are"
    text = f"{who} {SEAT_TABLE[seat].name}. {_aim(picture, seat)}"
    draw_note(surface, layout, text, palette.SEAT_COLOURS[seat])


def _aim(picture: Picture, seat: int) -> str:
    mode = picture.mode
    if is_pacman(seat):
        return (
            "An energizer lets you eat the others!"
            if mode.has_rivals
            else "Touch the fallen to rescue them!"
        )
    if mode.pacman_count > 1:
        return "Hunt the Pac-Men, and run when you turn blue!"
    if mode.has_rivals:
        return "Catch Pac-Man! Touch grey ghosts to recruit them."
    if picture.confirmed.settings.ghost_reversing == "cooldown":
        return "Catch Pac-Man! A full ring means you can reverse."
    return "Catch Pac-Man, and run when you turn blue!"
