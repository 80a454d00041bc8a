"""`pacnet`: the title screen, and the menu behind it."""

import argparse

from pacnet_client.online.destination import Plan
from pacnet_client.scenes.menus.main_menu import MainMenuScene
from pacnet_client.scenes.room.connecting import ServerScene
from pacnet_client.ui.app import App


def run(args: argparse.Namespace) -> int:
    app = App()
    menu = MainMenuScene(app)
    return app.run(menu, menu.title_screen())


def run_plan(plan: Plan) -> int:
    """Go straight to a game. Leaving it leads to the menu."""
    app = App()
    return app.run(MainMenuScene(app), ServerScene(app, plan._replace(from_terminal=True)))
