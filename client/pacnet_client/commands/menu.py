"""`pacnet`: the title screen, and the menu behind it."""

import argparse
import sys

from pacnet_client.desktop.platform import run_window
from pacnet_client.online.destination import Destination
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.menus.title import TitleScene
from pacnet_client.scenes.room.connecting import ServerScene


def run(args: argparse.Namespace) -> int:
    return run_window(lambda app: (MainMenuScene(app), TitleScene(app)))


def go_to(destination: Destination) -> int:
    """Go straight to a game. Leaving it leads to the menu."""
    typed = destination._replace(terminal=lambda line: print(f"pacnet: {line}", file=sys.stderr))
    return run_window(lambda app: (MainMenuScene(app), ServerScene(app, typed)))
