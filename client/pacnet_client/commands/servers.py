"""`pacnet servers`: list the servers on the LAN."""

import argparse
import json

from pacnet_client.desktop.discovery import Search
from pacnet_client.online.address import Found
from pacnet_shared import RELEASE


def run(args: argparse.Namespace) -> int:
    servers = Search().wait()
    print(json.dumps([as_json(server) for server in servers]) if args.json else report(servers))
    return 0


def as_json(server: Found) -> dict[str, object]:
    listing = server.listing._asdict()
    del listing["server_id"]
    return {"address": server.address, "ping_ms": round(server.ping_ms, 1), **listing}


def report(servers: tuple[Found, ...]) -> str:
    if not servers:
        return "No server answered on this network. If you know its address: pacnet join HOST"
    lines = [f"{'ADDRESS':<21}  PLAYERS  ROOMS     PING  NAME"]
    for server in servers:
        listing = server.listing
        lines.append(
            f"{server.address:<21}  {listing.players:>7}  {listing.rooms:>5}"
            f"  {server.ping_ms:>4.0f} ms  {listing.name}"
            + (" (password)" if listing.locked else "")
            + (f" (release {listing.release})" if listing.release != RELEASE else "")
        )
    return "\n".join([*lines, "", f"To play: pacnet join {servers[0].address}"])
