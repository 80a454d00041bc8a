import pygame
import pytest

from pacnet_client.desktop.window import frame_rate_hz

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
