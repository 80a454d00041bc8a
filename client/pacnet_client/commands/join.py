"""`pacnet join`: play on a server."""

import argparse
import os

from pacnet_client.commands.maze_option import chosen_mazes
from pacnet_client.commands.menu import go_to
from pacnet_client.online.destination import Destination


def run(args: argparse.Namespace, watch: bool = False) -> int:
    destination = Destination(
        password=os.environ.get("PACNET_PASSWORD", ""),
        room_password=os.environ.get("PACNET_ROOM_PASSWORD", ""),
        mazes=() if watch else chosen_mazes(args.maze),
    )
    return go_to(destination.following(args, watch))
