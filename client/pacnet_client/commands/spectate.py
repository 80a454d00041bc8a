"""`pacnet spectate`: watch a server's game."""

import argparse

from pacnet_client.commands.join import visit


def run(args: argparse.Namespace) -> int:
    return visit(args, wish=None)
