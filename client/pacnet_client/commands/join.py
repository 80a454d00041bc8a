"""`pacnet join`: play on a server."""

import argparse
import os

from pacnet_client.commands.menu import run_plan
from pacnet_client.online.destination import Plan, wish_from_word


def run(args: argparse.Namespace) -> int:
    return visit(args, wish_from_word(args.seat))


def visit(args: argparse.Namespace, wish: int | None) -> int:
    plan = Plan(
        args.address,
        wish=wish,
        name=args.name,
        room=args.room,
        password=os.environ.get("PACNET_PASSWORD", ""),
        fingerprint=args.fingerprint,
        tcp=args.tcp,
    )
    return run_plan(plan.checked())
