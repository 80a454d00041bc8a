"""`pacnet spectate`: watch a server's game."""

import argparse

from pacnet_client.commands import join


def run(args: argparse.Namespace) -> int:
    return join.run(args, watch=True)
