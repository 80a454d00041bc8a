import os

import pygame
import pytest

from pacnet_client.desktop.discovery import Found
from pacnet_client.desktop.settings_file import SettingsFile
from pacnet_client.desktop.window import first_size
from pacnet_client.input.actions import CONTROLS, DEFAULT_KEYS
from pacnet_client.online.destination import Destination
from pacnet_client.online.pasted import destination_from_text
from pacnet_client.render import palette
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.ui.canvas import PAGE_HEIGHT, PAGE_WIDTH, Canvas
from pacnet_client.ui.dialogs import TextPrompt
from pacnet_shared.protocol.discovery import Listing
from pacnet_shared.rules.settings import VERSUS
from tests.client.ui_driver import Driver
from tests.client.ui_world import open_world, room_scene


@pytest.fixture
def menu(ui):
    ui.start(MainMenuScene(ui.app))
    return ui.top


def saved(ui):
    return SettingsFile(ui.desktop.folders.config).preferences


def test_the_title_introduces_the_ghosts_over_a_bot_playing(ui, menu):
    ui.tap("escape")
    for words in ("shadow", "speedy", "bashful", "pokey", '"clyde"', "5000"):
        assert ui.shows(words)
    assert all(ui.pixels_of(colour) > 300 for colour in palette.SEAT_COLOURS[:5])
    ui.wait(3)
    assert ui.top.match.state.score >= 100
    ui.pad("a")
    assert ui.top is menu


@pytest.mark.parametrize(
    "label", ["Play", "Host a game", "Join", "Replays", "Settings", "How to play"]
)
def test_each_page_opens_and_closes_by_pad_and_by_mouse(ui, menu, label):
    ui.choose(label, pad=True)
    assert ui.top is not menu
    ui.pad("b")
    assert ui.top is menu
    ui.click(label.upper())
    assert ui.top is not menu
    ui.click("Back")
    assert ui.top is menu


def test_practice_starts_from_the_menu(ui, menu):
    ui.choose("Practice")
    assert ui.shows("rewind")


def test_quit_ends_the_app(ui, menu):
    ui.tap("up", "return")
    assert not ui.app.scenes


def test_a_gamepad_alone_can_give_a_name(ui, menu):
    ui.choose("Settings", pad=True)
    ui.choose("Your name", pad=True)
    ui.pad("y", "dpad_right", "a", "y", "dpad_down", "dpad_right", "a", "a", "x", "start")
    assert saved(ui).name == "Bo"


def test_a_mouse_alone_can_give_a_name(ui, menu):
    for words in ("SETTINGS", "YOUR NAME", "CAPS", "J", "CAPS", "o", "x", "ERASE", "OK"):
        ui.click(words)
    assert saved(ui).name == "Jo"


def test_a_text_field_edits_pastes_and_ignores_hotkeys(ui, menu):
    answers = []
    ui.app.push(TextPrompt(ui.app, "Say", answers.append, 8, "old"))
    ui.type("ad")
    ui.tap("left", "m")
    ui.type("\x07m")
    pygame.scrap.put_text(" Жω\n")
    ui.key_event(pygame.KEYDOWN, "v", mod=pygame.KMOD_LCTRL)
    ui.tap("delete", "home")
    ui.type("123456")
    ui.tap("return")
    assert answers == ["1234amЖω"]
    assert ui.app.preferences.sound


def test_holding_a_direction_repeats_in_a_menu(ui, menu):
    ui.hold("down")
    ui.wait(2)
    assert menu.menu.focused().label == "Quit"


def test_settings_apply_and_persist(ui, menu):
    ui.choose("Settings")
    icons = ui.app.canvas.rect((80, 180, 224, 44))
    plain = ui.pixels_of(palette.WHITE, icons)
    ui.focus("Volume")
    ui.tap("left", "left")
    ui.choose("Colour-blind marks")
    ui.choose("Reduced flashing")
    assert ui.pixels_of(palette.WHITE, icons) > plain
    ui.tap("m", "f11")
    kept = saved(ui)
    assert (kept.volume, kept.sound, kept.full_screen) == (5, False, True)
    assert kept.colour_blind_marks and kept.reduced_flashing


def test_rebinding_trades_keys_and_the_hints_follow(ui, menu):
    ui.choose("Settings")
    ui.choose("Keys")
    ui.choose("Pause")
    ui.tap("m")
    assert (saved(ui).keys["pause"], saved(ui).keys["sound"]) == ("m", "p")
    assert ui.app.preferences.sound
    assert ui.top.menu.focused().value == "M"
    ui.tap("p")
    assert not ui.app.preferences.sound


def test_no_rebinding_locks_a_player_out_of_the_menus(ui, menu):
    ui.choose("Settings")
    ui.choose("Keys")
    for label, key in (("Up", "return"), ("Down", "j")):
        ui.choose(label)
        ui.tap(key)
    ui.choose("Reset all keys")
    ui.choose("Reset")
    assert saved(ui).keys == DEFAULT_KEYS


def test_every_key_has_a_pad_button_and_a_key_to_itself():
    assert all(control.button for control in CONTROLS)
    assert len(set(DEFAULT_KEYS.values())) == len(CONTROLS)


def test_damaged_settings_are_reported_on_screen(tmp_path, monkeypatch):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "settings.toml").write_text("volume = 3\nsound = yes\n")
    ui = Driver(tmp_path, monkeypatch)
    ui.start(MainMenuScene(ui.app))
    assert ui.shows("line 2")
    ui.tap("return")
    assert isinstance(ui.top, MainMenuScene)
    ui.close()


def test_with_no_audio_device_the_menus_are_silent(tmp_path, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    ui = Driver(tmp_path, monkeypatch)
    ui.start(MainMenuScene(ui.app))
    ui.choose("Settings")
    assert pygame.mixer.get_init() is None
    assert ui.shows("Volume")
    ui.close()


def test_the_rules_on_offer_follow_the_mode(ui, menu):
    ui.choose("Play")
    form = ui.top.form
    ui.choose("Classic")
    ui.choose("Advanced")
    assert ui.shows("Lives") and not ui.shows("Points to win")
    ui.tap("escape")
    ui.focus("Mode")
    ui.tap("right")
    assert ui.top.menu.focused().label == "Mode"
    ui.choose("Advanced")
    ui.focus("Points to win")
    ui.tap("right", "right")
    assert (form.settings.mode, form.settings.target_points) == (VERSUS, 2000)
    assert not ui.shows("Lives")


def test_a_bad_address_can_be_corrected_and_a_good_one_is_remembered(ui, menu):
    open_world(ui)
    ui.choose("Join")
    ui.choose("Type an address")
    ui.type("arcade:99999")
    ui.tap("return")
    assert ui.shows("is not an address")
    ui.choose("Correct it")
    ui.tap("end", "backspace", "return")
    ui.type("Ann")
    ui.tap("return")
    ui.until(lambda: room_scene(ui))
    assert saved(ui).recent_servers == ["arcade:9999"]


def test_the_lan_is_searched_only_when_asked(ui, menu):
    searches = []

    class Answered:
        finished = True
        servers = (Found("10.0.0.7", 4000, 12.3, Listing(1, "9.9", "Den", 3, 1, True)),)

        def __init__(self):
            searches.append(self)

    ui.desktop.search_lan = Answered
    open_world(ui)
    ui.app.preferences.name = "Ann"
    ui.choose("Join")
    assert not searches
    ui.choose("Search this network")
    ui.focus("Den")
    assert ui.shows("3 players, 12 ms") and ui.shows("needs a password, runs release 9.9")
    ui.tap("return")
    assert ui.top.stay.destination.address == "10.0.0.7:4000"


def test_a_whole_join_command_can_be_pasted():
    digits = "ab" * 16
    destination = destination_from_text(
        f"`pacnet join '[::1]:4000' --fingerprint={digits} --room den`", Destination()
    )
    assert (destination.address, destination.fingerprint, destination.room) == (
        "[::1]:4000",
        digits,
        "den",
    )


@pytest.mark.parametrize(
    "desktop", [(640, 480), (1280, 720), (1366, 768), (1080, 1920), (3840, 2160)]
)
@pytest.mark.parametrize("last_used", [[], [5000, 3000]])
def test_the_first_window_fits_the_desktop(desktop, last_used):
    width, height = first_size(desktop, last_used)
    assert width <= 0.9 * desktop[0] and height <= 0.9 * desktop[1]
    assert max(width / desktop[0], height / desktop[1]) > 0.6


@pytest.mark.parametrize("size", [(288, 216), (896, 1152), (1000, 700), (3440, 1440)])
def test_the_page_is_whole_and_centred_in_any_window(size):
    surface = pygame.Surface(size)
    canvas = Canvas(surface)
    page = canvas.rect(canvas.page)
    assert surface.get_rect().contains(page)
    assert page.center == surface.get_rect().center
    # Only where the desktop's page could not be read does the page take the window's shape.
    assert (canvas.page == (0, 0, PAGE_WIDTH, PAGE_HEIGHT)) == (size != (288, 216))


def test_vsync_is_asked_of_sdl_at_the_next_start(ui, menu, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    ui.choose("Settings")
    ui.choose("Vsync")
    assert "SDL_RENDER_VSYNC" not in os.environ
    Driver(tmp_path, monkeypatch).close()
    assert os.environ["SDL_RENDER_VSYNC"] == os.environ["SDL_FRAMEBUFFER_ACCELERATION"] == "1"
