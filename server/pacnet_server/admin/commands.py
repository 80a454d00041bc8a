"""The operator's commands, at the command line's end. Each returns what to print."""

import argparse
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final

from pacnet_server.admin.channel import RunningServer, ask, running_servers
from pacnet_server.config import Config
from pacnet_server.storage import score_file
from pacnet_server.storage.bans import Bans, as_banned
from pacnet_shared.errors import PacnetError

_LOCK_WAIT_S: Final = 2.0

Command = Callable[[argparse.Namespace, Config], str]


def status(args: argparse.Namespace, config: Config) -> str:
    facts = ask(_the_server(args, config), "status")
    return json.dumps(facts) if args.json else _status_report(facts)


def scores(args: argparse.Namespace, config: Config) -> str:
    """Reads the file, so it needs no running server."""
    boards = score_file.read_leaders(config.data_dir / score_file.FILE_NAME, _LOCK_WAIT_S)
    if args.json:
        rows = [
            {"rank": rank, **score._asdict()}
            for leaders in boards.values()
            for rank, score in enumerate(leaders, 1)
        ]
        return json.dumps(rows)
    tables = [
        f"{board}\n"
        + _table(
            ("#", "POINTS", "LEVEL", "DATE", "REPLAY", "NAME"),
            (
                (rank, each.points, each.level, each.played_at[:10], each.replay or "-", each.name)
                for rank, each in enumerate(leaders, 1)
            ),
        )
        for board, leaders in boards.items()
    ]
    return "\n\n".join(tables) or f"No scores yet in {config.data_dir}."


def say(args: argparse.Namespace, config: Config) -> str:
    heard_by = ask(_the_server(args, config), "say", text=" ".join(args.text))
    return f"Sent to everyone here ({heard_by})."


def kick(args: argparse.Namespace, config: Config) -> str:
    return f"Kicked {ask(_the_server(args, config), 'kick', who=args.who)}."


def ban(args: argparse.Namespace, config: Config) -> str:
    """A ban is the folder's, so every server on it is told, and none need be running."""
    servers = running_servers(config.data_dir)
    if args.who is None:
        return "\n".join(sorted(_banned(config, servers))) or "Nobody is banned."
    address = as_banned(args.who) or ask(_the_server(args, config), "address_of", who=args.who)
    if not servers:
        Bans(config.data_dir).add(address)
        return f"Banned {address} in {config.data_dir}, where no server is running."
    answers = [ask(server, "ban", address=address) for server in servers]
    kicked = [name for answer in answers for name in answer["kicked"]]
    done = f"Banned {address}" + (f" and kicked {', '.join(kicked)}." if kicked else ".")
    if all(answer["fault"] for answer in answers):
        raise PacnetError(f"{done} It will not outlast a restart: {answers[0]['fault']}")
    return done


def unban(args: argparse.Namespace, config: Config) -> str:
    servers, address = running_servers(config.data_dir), as_banned(args.address)
    if address is None or address not in _banned(config, servers):
        raise PacnetError(f"{args.address} is not banned: `pacnet-server ban` lists what is")
    if not servers:
        Bans(config.data_dir).remove(address)
    for server in servers:
        ask(server, "unban", address=address)
    return f"Lifted the ban on {address}."


def _banned(config: Config, servers: list[RunningServer]) -> frozenset[str]:
    """A running server may hold a ban that it could not save."""
    if not servers:
        return Bans(config.data_dir).listed
    return frozenset(each for server in servers for each in ask(server, "status")["banned"])


def _the_server(args: argparse.Namespace, config: Config) -> RunningServer:
    servers = running_servers(config.data_dir)
    if not servers:
        raise PacnetError(
            f"no server is running in {config.data_dir}: start one, or give its --data-dir"
        )
    if len(servers) == 1 and "port" not in args:
        return servers[0]
    for server in servers:
        if server.game_port == config.port:
            return server
    ports = " or ".join(sorted(str(server.game_port) for server in servers))
    raise PacnetError(f"choose one of the servers in {config.data_dir} with --port {ports}")


def _status_report(facts: dict[str, Any]) -> str:
    minutes, late = facts["uptime_s"] // 60, facts["tick_lateness_ms"]
    parts = [
        f"{facts['name']}: release {facts['release']}, port {facts['port']},"
        f" up {minutes // 60} h {minutes % 60} min\n"
        f"Tick lateness: median {late['median']} ms, 99% {late['p99']} ms, worst {late['max']} ms;"
        f" {facts['skipped_ticks']} ticks skipped\n"
        f"Packets: {facts['dropped_datagrams']} dropped, {facts['unsent_datagrams']} unsent\n"
        f"Banned addresses: {len(facts['banned'])}"
    ]
    parts.append(_table(["REACH", "LINK"], ((k["reach"], k["url"]) for k in facts["links"])))
    if facts["rooms"]:
        head = ["MODE", "MAZE", "PLAYERS", "SPECTATORS", "PASSWORD", "ROOM"]
        parts.append(_table(head, map(_room_row, facts["rooms"])))
    if facts["members"]:
        head = ["#", "ADDRESS", "LINK", "PING", "LATE INPUTS", "SEATS", "ROOM", "NAME"]
        parts.append(_table(head, map(_member_row, facts["members"])))
    else:
        parts.append("Nobody is here.")
    return "\n\n".join(parts)


def _room_row(room: dict[str, Any]) -> Sequence[object]:
    facts = [room[key] for key in ("mode", "maze", "players", "spectators")]
    return (*facts, "yes" if room["locked"] else "no", room["name"])


def _member_row(member: dict[str, Any]) -> Sequence[object]:
    return (
        member["number"],
        member["address"],
        member["transport"] if member["connected"] else "dropped",
        f"{member['ping_ms']} ms",
        f"{member['late_inputs']} of {member['inputs']}",
        ",".join(member["seats"]) or "-",
        member["room"] or "-",
        member["name"],
    )


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Names go last, where wide or right-to-left letters cannot disturb the columns."""
    cells = [list(head), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
