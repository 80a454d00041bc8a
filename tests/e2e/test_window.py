"""Two real windows under Xvfb, from the title screen to playing together."""

import json
import socket
import subprocess
import sys

import pytest

from pacnet_client.render import palette
from pacnet_client.ui.canvas import HIGHLIGHT
from tests.e2e.desktop import AVAILABLE, Desktop

pytestmark = pytest.mark.skipif(not AVAILABLE, reason="needs Xvfb and xdotool")


def status(host):
    data_dir = host.folder / "data" / "pacnet" / "hosted"
    command = [sys.executable, "-m", "pacnet_server", "status", "--json", "--data-dir", data_dir]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def members(host):
    return {member["name"]: member for member in status(host)["members"]}


def leave_the_title(desktop):
    desktop.until(lambda: desktop.pixels_of(palette.CYAN) > 1000)
    desktop.focus()
    desktop.keys("Return")
    desktop.until(lambda: desktop.pixels_of(HIGHLIGHT) > 1000)


def answer(desktop, text):
    # Letters are text only once the prompt is open, which dims the menu's focus bar.
    desktop.until(lambda: desktop.pixels_of(HIGHLIGHT) < 1000)
    desktop.xdotool("type", text)
    desktop.keys("Return")


def test_from_the_title_to_a_hosted_game_that_a_second_window_joins(tmp_path):
    with Desktop(tmp_path / "host") as host, Desktop(tmp_path / "guest") as guest:
        host.start()
        guest.start()

        leave_the_title(host)
        host.keys("Down", "Return", "Return", "Return")
        answer(host, "Ann")
        # Of what follows the prompt, only the invitation has a green row.
        host.until(lambda: host.pixels_of(palette.GREEN) > 300)
        port = status(host)["port"]

        leave_the_title(guest)
        guest.keys("Down", "Down", "Return", "Return")
        answer(guest, f"127.0.0.1:{port}")
        answer(guest, "Bo")

        guest.until(lambda: guest.pixels_of(palette.RED) > 2000)
        host.keys("Escape")
        for desktop in (host, guest):
            # In the lobby, Blinky is drawn larger than anywhere else.
            desktop.until(lambda desktop=desktop: desktop.pixels_of(palette.RED) > 2000)
            desktop.keys("space")
        for desktop, key in ((host, "Right"), (guest, "w")):
            desktop.until(lambda desktop=desktop: desktop.pixels_of(palette.DOT) > 2000)
            desktop.keys(key)
        host.until(lambda: all(member["inputs"] for member in members(host).values()))
        seats = {name: member["seats"] for name, member in members(host).items()}
        assert seats == {"Ann": ["pacman"], "Bo": ["blinky"]}

        assert guest.stop() == (0, "")
        assert host.stop() == (0, "")
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))
