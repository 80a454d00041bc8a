"""`pacnet bot LINK|HOST[:PORT]`"""

import argparse
import getpass
import json
import math
import os
import signal
import sys
from time import perf_counter
from typing import Final

from pacnet_client.commands.bot_files import load_brain
from pacnet_client.commands.maze_option import chosen_mazes
from pacnet_client.desktop.folders import user_folders
from pacnet_client.desktop.known_servers import KnownServers
from pacnet_client.desktop.network import Network
from pacnet_client.online.address import parse_address
from pacnet_client.online.connection import Connection
from pacnet_client.online.destination import Destination
from pacnet_client.online.failures import Failure
from pacnet_client.online.session import News, Session, Status
from pacnet_client.online.session_bot import SessionBot
from pacnet_shared.bots.brain import BotFailed
from pacnet_shared.errors import PacnetError
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules.seats import ANY_SEAT, NO_SEAT, SEAT_TABLE

# Twice a tick, so that none goes by unseen.
LOOK_EVERY_S: Final = 0.5 / TICKS_PER_S


def run(args: argparse.Namespace) -> int:
    try:
        bot = BotRun(args)
        bot.play(args.seconds or math.inf)
    except BotFailed as failure:
        print(f"{failure}pacnet: {args.skill} failed, and has no seat now.", file=sys.stderr)
        return 1
    report = bot.report()
    print(json.dumps(report) if args.json else ", ".join(f"{k} {v}" for k, v in report.items()))
    return 0


class BotRun:
    """One bot on one server, from dialling to its report."""

    def __init__(self, args: argparse.Namespace) -> None:
        destination, brain = Destination().following(args), load_brain(args.skill)
        name, wish, code = destination.name or "Bot", destination.wish, destination.code
        if wish is None:
            raise PacnetError("a bot cannot watch: take 'watch' off the link, or give --as")
        self._password = os.environ.get("PACNET_PASSWORD") or None
        self._session = Session(
            name, self._password, code=code, is_bot=True, allow_udp=not args.tcp
        )
        self._bot = SessionBot(self._session, brain)
        # With no seat named it waits its turn, as the sixth in a Versus match must.
        self._entry = destination.room, [m.AddPlayer(name, wish, will_wait=wish == ANY_SEAT)]
        room_password = os.environ.get("PACNET_ROOM_PASSWORD")
        self._session.enter_room(
            *self._entry, room_password, mazes=chosen_mazes(args.maze), code=code
        )
        self._seat = NO_SEAT
        self._score = 0
        self._warnings: list[str] = []
        self._interrupted, self._tried_room_password = False, bool(room_password)
        self._network = Network()
        self._connection = Connection(
            self._network.dial,
            parse_address(destination.address),
            self._session,
            perf_counter,
            fingerprint=destination.fingerprint,
            memory=KnownServers(user_folders().data),
        )

    def play(self, seconds: float) -> None:
        """For this long once it is in the room, or until Ctrl+C."""
        session, until_s = self._session, math.inf
        # Twisted would log a KeyboardInterrupt as a failure, and carry on.
        former_handler = signal.signal(signal.SIGINT, self._interrupt)
        try:
            while not self._interrupted and perf_counter() < until_s:
                self._network.pump(LOOK_EVERY_S)
                self._connection.poll()
                self._bot.play(perf_counter())
                if session.status is Status.FAILED:
                    self._recover()
                for news in session.take_news():
                    self._hear(news)
                if session.own_players:
                    until_s = min(until_s, perf_counter() + seconds)
                    while self._warnings:
                        print(self._warnings.pop(), file=sys.stderr)
                    self._note_seat()
        finally:
            signal.signal(signal.SIGINT, former_handler)
            self._network.say_goodbye(self._connection)

    def report(self) -> dict[str, object]:
        session = self._session
        link = session.link(perf_counter())
        return {
            "seat": None if self._seat == NO_SEAT else SEAT_TABLE[self._seat].word,
            "score": self._score,
            "transport": link.transport if link else None,
            "ticks": self._bot.ticks,
            "inputs": session.inputs,
            "late_inputs": session.late_inputs,
            "desyncs": session.desyncs,
            "reconnects": session.reconnects,
            "rtt_ms": link.rtt_ms if link else None,
        }

    def _interrupt(self, *_: object) -> None:
        """The second one is for a bot that is stuck in a loop of its own."""
        self._interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def _note_seat(self) -> None:
        state = self._session.state
        player = state.player(self._session.own_players[0]) if state else None
        if player is None:
            return
        if player.seat != self._seat:
            doing = (
                "waiting" if player.seat == NO_SEAT else f"playing {SEAT_TABLE[player.seat].name}"
            )
            print(f"{self._session.names[player.id]} is {doing}.", file=sys.stderr)
        self._seat, self._score = player.seat, player.score

    def _recover(self) -> None:
        failure = self._session.failure
        assert failure is not None
        if failure.reason != m.WRONG_PASSWORD:
            raise PacnetError(failure.text)
        self._session.set_password(self._ask_password(failure.text, "PACNET_PASSWORD"))
        self._connection.retry()

    def _hear(self, news: News) -> None:
        match news:
            case m.SeatTaken(text=text):
                raise PacnetError(text)
            case m.Refusal(m.ROOM_PASSWORD, text):
                # The server's password is not offered sooner, or it would lock a room that we make.
                untried = None if self._tried_room_password else self._password
                self._tried_room_password = True
                password = untried or self._ask_password(text, "PACNET_ROOM_PASSWORD")
                self._session.enter_room(*self._entry, password)
            case m.Refusal(m.NO_ENTRY | m.PUT_OUT | m.ROOM_CODE | m.ROOM_GONE, text):
                raise PacnetError(text)
            case Failure(text=text):
                # If it is to keep us out, that will be the last and only line.
                self._warnings.append(text)
            case m.Refusal(text=text):
                print(text, file=sys.stderr)

    def _ask_password(self, why: str, variable: str) -> str:
        if not sys.stdin.isatty():
            raise PacnetError(f"{why} Set {variable} to give it.")
        own_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            return getpass.getpass(f"{why}\nPassword: ")
        except EOFError:
            raise PacnetError(why) from None
        finally:
            signal.signal(signal.SIGINT, own_handler)
