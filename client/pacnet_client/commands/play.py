"""`pacnet play`: a solo game, at once."""

import argparse

from pacnet_client.desktop.child_server import ChildServers
from pacnet_client.desktop.folders import user_folders
from pacnet_client.online.destination import Destination, wish_from_word
from pacnet_shared.disk.reading import load_maze
from pacnet_shared.errors import PacnetError
from pacnet_shared.rules.settings import Settings


def run(args: argparse.Namespace) -> int:
    if args.brain is not None:
        from pacnet_client.commands.play_bot import watch

        return watch(args)
    if args.seed is not None:
        raise PacnetError("--seed is a bot's game's; add --brain BOT, or use --maze random:SEED.")
    if args.maze is not None:
        # A bad maze is refused here, before a window has opened for nothing.
        load_maze(args.maze)
    child = ChildServers(user_folders()).start_solo(Settings(), [args.maze or "classic"])
    try:
        # Only now, so that the server starts up while pygame loads.
        from pacnet_client.commands.menu import go_to

        return go_to(Destination(child=child, wish=wish_from_word(args.seat)))
    finally:
        child.stop()
