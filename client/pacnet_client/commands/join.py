"""`pacnet join`: play on a server."""

import argparse
import os

from pacnet_client.commands.menu import go_to
from pacnet_client.online.destination import Destination, wish_from_word


def run(args: argparse.Namespace) -> int:
    return join_as(args, wish_from_word(args.seat))


def join_as(args: argparse.Namespace, wish: int | None) -> int:
    destination = Destination(
        args.address,
        wish=wish,
        name=args.name,
        room=args.room,
        password=os.environ.get("PACNET_PASSWORD", ""),
        room_password=os.environ.get("PACNET_ROOM_PASSWORD", ""),
        fingerprint=args.fingerprint,
        tcp=args.tcp,
    )
    return go_to(destination.checked())
