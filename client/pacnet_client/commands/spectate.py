"""`pacnet spectate`: watch a server's game."""

import argparse

from pacnet_client.commands.join import join_as


def run(args: argparse.Namespace) -> int:
    return join_as(args, wish=None)
