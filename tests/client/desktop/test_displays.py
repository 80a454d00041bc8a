import pygame
import pytest

from pacnet_client.desktop.window import Window, frame_rate_hz
from pacnet_client.ui.targets import TextBox

FULL_HD, RETINA, FIVE_K = 1920 * 1080, 3024 * 1964, 5120 * 2880


@pytest.mark.parametrize(
    ("refresh_hz", "pixels", "rate_hz"),
    [
        (0, FULL_HD, 60),
        (144, FULL_HD, 144),
        (360, FULL_HD, 120),
        (60, FIVE_K, 60),
        (120, RETINA, 60),
        (119, RETINA, 59.5),
        (144, RETINA, 72),
    ],
)
def test_a_large_window_is_drawn_on_every_second_or_third_refresh(refresh_hz, pixels, rate_hz):
    assert frame_rate_hz(refresh_hz, pixels) == rate_hz


def test_the_rate_is_that_of_the_display_that_the_window_is_on(ui, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", lambda: [60, 144])
    window = ui.desktop.window
    for display, rate_hz in ((1, 144), (0, 60), (2, 60)):
        window.notice(pygame.Event(pygame.WINDOWDISPLAYCHANGED, display_index=display))
        assert window.frame_rate_hz == rate_hz


def test_an_input_method_is_shown_the_field_in_points_on_a_retina_display(ui, monkeypatch):
    told = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", told.append)
    monkeypatch.setattr(Window, "density", 2)
    ui.desktop.window.edit_text(TextBox(pygame.Rect(200, 100, 400, 40), "", 16, False, ""))
    assert told == [[100, 50, 200, 20]]
