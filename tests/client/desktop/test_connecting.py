"""The app on real loopback sockets, with real servers as child processes."""

import socket
import time

import pygame
import pytest

from pacnet_client.desktop.child_server import ChildServers
from pacnet_client.desktop.folders import Folders
from pacnet_client.desktop.known_servers import KnownServers
from pacnet_client.online.address import parse_address
from pacnet_client.online.destination import Destination
from pacnet_client.online.pasted import destination_from_text
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_shared.errors import PacnetError
from pacnet_shared.rules.seats import PINKY
from pacnet_shared.rules.settings import Settings
from tests.client.ui_world import room_scene


@pytest.fixture
def live(ui):
    ui.desktop.now_s = time.perf_counter

    def pass_time(seconds):
        ui.now_s = time.perf_counter()
        ui.desktop.wait(ui.now_s + min(seconds, 0.01))
        ui.now_s = time.perf_counter()

    ui.pass_time = pass_time
    ui.app.preferences.name = "Ann"
    ui.start(MainMenuScene(ui.app))
    return ui


@pytest.fixture(scope="module")
def locked_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PACNET_BIND", "127.0.0.1")
        patch.setenv("PACNET_PORT", "0")
        child = ChildServers(Folders(folder, folder)).start_hosting(
            Settings(), ["classic"], "hush", "Den"
        )
    while not (listening := child.poll()):
        time.sleep(0.02)
    yield f"127.0.0.1:{listening.port}"
    child.stop()


@pytest.fixture
def deaf_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


def test_solo_play_pauses_on_losing_focus_and_takes_its_server_with_it(live):
    live.choose("Play")
    live.choose("Classic")
    live.focus("As a ghost")
    live.tap("right", "return")
    child = live.top.stay.destination.child
    live.until(lambda: room_scene(live) and room_scene(live).state.games)
    assert room_scene(live).picture.own_seats() == [PINKY]
    assert {"--bind=127.0.0.1", "--no-web"} < set(child.process.args)
    assert len(child.password) > 30 and child.password not in " ".join(child.process.args)
    live.post(pygame.WINDOWFOCUSLOST)
    live.until("Paused")
    live.tap("escape")
    live.choose("Leave")
    live.choose("Leave")
    assert isinstance(live.top, MainMenuScene)
    assert child.process.poll() == 0


def test_a_host_sees_and_copies_the_address_and_is_warned_before_quitting(live):
    live.choose("Host a game")
    live.choose("Classic")
    live.choose("Start hosting")
    live.until("Invite friends")
    stay = room_scene(live).stay
    live.until(lambda: stay.session.is_owner and stay.session.state.held)
    live.until("only on the host's own computer")
    address = f"http://127.0.0.1:{stay.listening.port}/#code={stay.session.invite_code}"
    assert live.shows(address) and live.shows("Invite over the internet")
    live.choose("Copy the link")
    assert pygame.scrap.get_text() == address
    live.choose("Copy the join command")
    pasted = destination_from_text(pygame.scrap.get_text(), Destination())
    assert stay.listening.fingerprint.startswith(pasted.fingerprint) and pasted.code
    live.post(pygame.WINDOWCLOSE)
    live.post(pygame.QUIT)
    assert live.shows("ends the game for everyone")
    live.tap("escape")
    assert live.shows(address)

    stay.destination.child.process.kill()
    live.until("The server has stopped")
    live.post(pygame.QUIT)
    assert not live.app.scenes


def test_hosting_on_a_port_in_use_says_so(live, monkeypatch, locked_server):
    port = parse_address(locked_server).port
    monkeypatch.setenv("PACNET_PORT", str(port))
    live.choose("Host a game")
    live.choose("Classic")
    live.choose("Start hosting")
    live.until("Server trouble")
    assert live.shows(str(port)) and live.shows("in use")


def test_a_password_is_asked_for_and_never_shown(live, locked_server):
    live.app.push(ServerScene(live.app, Destination(locked_server)))
    for attempt in ("wrong", "hush"):
        live.until("Password")
        live.type(attempt)
        assert not live.shows(attempt) and live.shows("••••")
        live.tap("return")
    live.until(lambda: room_scene(live))


def test_a_changed_certificate_gets_no_password_until_it_is_trusted(live, locked_server):
    known, address = KnownServers(live.desktop.folders.data), parse_address(locked_server)
    known.remember_fingerprint(address, "0" * 64)
    for answer in ("Leave", "Trust it"):
        scene = ServerScene(live.app, Destination(locked_server, password="hush"))
        live.app.push(scene)
        live.until("different certificate")
        assert live.shows(scene.stay.connection.fingerprint[:32])
        assert scene.stay.session.welcome is None
        assert known.known_fingerprint(address) == "0" * 64
        live.choose(answer)
    live.until(lambda: room_scene(live))
    assert not any("impostor" in line.text for line in scene.stay.chat.entries)


def test_cancelling_while_the_server_starts_leaves_no_process(live):
    live.choose("Play")
    live.choose("Classic")
    live.hold("return")
    child = live.top.stay.destination.child
    live.tap("escape")
    assert isinstance(live.top, MainMenuScene)
    assert child.process.poll() is not None


def test_a_refused_connection_says_what_to_check(live, deaf_port):
    live.app.push(ServerScene(live.app, Destination(f"127.0.0.1:{deaf_port}")))
    live.until("Cannot join")
    assert live.shows(str(deaf_port))
    live.choose("Try again")
    live.until("Cannot join")
    live.choose("Back")
    assert isinstance(live.top, MainMenuScene)


def test_a_command_with_the_wrong_password_fails_with_one_line(live, locked_server):
    live.app.push(ServerScene(live.app, Destination(locked_server, password="no", terminal=print)))
    with pytest.raises(PacnetError, match="password"):
        live.until("never")


def test_a_guest_is_told_that_the_host_has_quit_and_is_back_at_the_menu(live, tmp_path):
    host = ChildServers(Folders(tmp_path, tmp_path)).start_hosting(Settings(), [], "", "Den")
    try:
        live.until(host.poll)
        live.choose("Join")
        live.choose("Type an address")
        live.type(f"127.0.0.1:{host.poll().port}")
        live.tap("return")
        live.until(lambda: room_scene(live) and room_scene(live).session.us)
        assert not room_scene(live).session.is_owner
    finally:
        host.stop()
    live.until("The host has left")
    live.tap("return")
    assert [type(scene) for scene in live.app.scenes] == [MainMenuScene]


def test_a_first_record_asks_for_a_name_and_is_found_from_the_menu(live):
    live.app.preferences.name = ""
    for label in ("Play", "Classic", "As Pac-Man"):
        live.choose(label)
    live.until(lambda: room_scene(live) and room_scene(live).state.score)
    live.tap("escape")
    live.choose("Leave")
    live.choose("Leave")
    assert live.shows("High score!")
    live.type("Zoë")
    live.tap("return")
    live.choose("High scores")
    live.choose("Solo and couch")
    live.until("Zoë")
    assert live.app.preferences.name == "Zoë" and live.shows("Classic")
