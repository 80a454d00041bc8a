"""A guest's walk through every screen, by touch or by mouse. Run, it draws contact sheets:

python -m tests.client.tour FOLDER [WIDTHxHEIGHT...]
"""

import sys
import tempfile
from ipaddress import ip_address
from pathlib import Path

import pygame
import pytest

from pacnet_client.online.destination import Destination
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.menus.title import TitleScene
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.dialogs import Dialog
from pacnet_server.net.invites import Invites
from pacnet_shared.protocol.messages import Score
from pacnet_shared.rules.seats import ANY_SEAT, INKY, PACMAN
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.state import LOBBY
from tests.client.screens import SHAPES, Screen
from tests.client.ui_driver import Driver
from tests.client.ui_world import open_world, room_scene, until_play

NAMES = ("Marie-Antoinette", "Bo", "Christopher Lee", "Di", "Flo")
LONG_CHAT = "this maze is wide, so where does a long chat line like this one go?"
SCORES = [Score(NAMES[place % 5], 123450 - 9000 * place, 12 - place) for place in range(10)]


def tour(ui, screen):
    """Yields the name of each screen, while it is showing."""
    services = {"invites": Invites([ip_address("192.168.1.20")], 28031)}
    world = open_world(ui, settings=Settings(lives=1), as_host=True, services=services)
    yield from _before_joining(ui, screen)
    ui.app.push(ServerScene(ui.app, Destination("arcade", name="Ann", wish=INKY)))
    ui.frames()
    yield "connecting"
    ui.wait(0.5)
    others = [extra(world, NAMES[0], PACMAN), *(extra(world, name) for name in NAMES[1:])]
    others[0].session.ask.say(LONG_CHAT)
    yield from _in_a_game(ui, screen)
    yield from _between_games(ui, screen, world, others)
    yield from _room_menu(ui, screen)
    room_scene(ui).stay.connection.drop()
    ui.until("Reconnecting")
    yield "reconnecting"


def extra(world, name, wish=ANY_SEAT):
    """Another player, who draws nothing and so costs little."""
    player = world.join(name, wish)
    player.on_frame = lambda _: None
    return player


def _before_joining(ui, screen):
    ui.start(MainMenuScene(ui.app), TitleScene(ui.app))
    yield "title"
    screen.tap_at((9, 9))
    yield "main menu"
    yield from _visit(screen, "Join")
    screen.tap("Practice")
    yield "practice options"
    screen.tap("Play")
    yield "practice"
    screen.tap("Options")
    screen.tap("Leave")
    screen.tap("How to play")
    first = screen.words[:8]
    for page in range(1, 10):
        yield f"how to play {page}"
        screen.tap("Next page")
        if screen.words[:8] == first:
            break
    screen.tap("Back")
    screen.tap("Settings")
    yield "settings"
    screen.tap("Your name")
    yield "name"
    screen.tap("Cancel")
    screen.tap("Keys")
    screen.tap("Left")
    yield "key prompt"
    screen.tap("Cancel")
    yield "keys"
    screen.tap("Back")
    screen.tap("Pad buttons")
    yield "pad buttons"
    screen.tap("Back")
    screen.tap("Back")


def _in_a_game(ui, screen):
    until_play(ui)
    yield "game"
    screen.tap("Pause")
    ui.until("Paused")
    yield "paused"
    yield from _visit(screen, "Seat")
    screen.tap("Chat")
    yield "chat"
    screen.tap("Type a message…")
    yield "typing"
    screen.tap("Cancel")
    screen.tap("Resume")


def _between_games(ui, screen, world, others):
    room = room_scene(ui)
    play_out(ui, world)
    room.session.high_scores = SCORES
    ui.wait(0.2)
    yield "results"
    yield from _visit(screen, "Last catch")
    room.session.ask.configure(Settings(mode="royale"), ["classic"])
    ui.until("Royale")
    yield "twelve seats"
    room.session.ask.configure(Settings(mode="versus", target_points=50), ["classic"])
    ui.until("Versus")
    yield "lobby"
    for each in (room, *others):
        each.session.ask.set_ready(True)
    ui.until(lambda: room.state.phase != LOBBY)
    yield "versus"
    play_out(ui, world)
    yield "podium"
    room.session.high_scores = SCORES


def _room_menu(ui, screen):
    screen.tap("Menu")
    yield "menu"
    screen.tap("People")
    yield "people"
    screen.tap(next(each.text for each in screen.words if NAMES[0] in each.text))
    yield "person"
    screen.tap("Back")
    screen.tap("Back")
    yield from _visit(screen, "High scores")
    _reopen_menu(screen)
    screen.tap("Invite friends")
    ui.until("Copy the link")
    yield "invite"
    screen.tap("Back")
    _reopen_menu(screen)
    screen.tap("Change game")
    yield "mode cards"
    screen.tap("Royale")
    yield "change game"
    yield from _visit(screen, "Maze")
    yield from _visit(screen, "Advanced")
    screen.tap("Back")
    screen.tap("Back")
    _reopen_menu(screen)
    screen.tap("Rooms")
    ui.wait(0.3)
    yield "rooms"
    screen.tap("Make a room")
    screen.tap("Co-op")
    yield "make a room"
    for _ in ("form", "cards", "rooms", "menu"):
        screen.tap("Back")
    ui.app.push(Dialog(ui.app, "Take note", "A long message goes on and on. " * 12))
    ui.app.toast("The server has refused, and says why in a sentence of some length.")
    ui.frames()
    yield "long dialog"
    screen.tap("OK")


def _reopen_menu(screen):
    """So that it is scrolled to its top again."""
    screen.tap("Back")
    screen.tap("Menu")


def _visit(screen, label):
    screen.tap(label)
    yield label.lower()
    screen.tap("Back")


def play_out(ui, world):
    """Nobody steers Pac-Man, so he is soon caught."""
    for _ in range(300):
        world.run(0.8)
        ui.frames()
        if room_scene(ui).state.phase == LOBBY:
            return
    raise AssertionError("the game did not end")


def _draw_sheets(folder, shape):
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        ui = Driver(Path(home), patch)
        screen, shots = Screen(ui, patch, shape), []
        for name in tour(ui, screen):
            shots.append(pygame.transform.smoothscale_by(screen.surface, 1 / shape.density))
            for fault in screen.faults():
                print(f"{shape} {name}: {fault}")
        ui.close()
    pitch_x, pitch_y = shape.width + 8, shape.height + 8
    across, down = max(2, 2000 // pitch_x), max(2, 1750 // pitch_y)
    for first in range(0, len(shots), across * down):
        sheet = pygame.Surface((across * pitch_x, down * pitch_y))
        sheet.fill((90, 90, 90))
        for index, shot in enumerate(shots[first : first + across * down]):
            sheet.blit(shot, (index % across * pitch_x + 4, index // across * pitch_y + 4))
        pygame.image.save(sheet, folder / f"{shape}-{first // (across * down) + 1}.png")


if __name__ == "__main__":
    for each in SHAPES:
        if str(each) in sys.argv[2:] or not sys.argv[2:]:
            _draw_sheets(Path(sys.argv[1]), each)
