"""One game, and the people around it."""

import logging
from typing import Final

from pacnet_server.lobby.host_options import Services
from pacnet_server.lobby.member import Member, Refused
from pacnet_server.room.results import Results
from pacnet_server.room.seating import Seating
from pacnet_server.room.votes import Ballots, Pauses
from pacnet_server.stream.client_stream import Feed
from pacnet_server.stream.relay import Relay
from pacnet_server.stream.router import Switchboard
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.limits import SPECTATORS_PER_ROOM
from pacnet_shared.match import Match
from pacnet_shared.mazes.model import Maze
from pacnet_shared.protocol import messages as m
from pacnet_shared.protocol.codec import encode
from pacnet_shared.rules import commands
from pacnet_shared.rules import events as kinds
from pacnet_shared.rules.commands import Command, encode_command
from pacnet_shared.rules.events import Event
from pacnet_shared.rules.keyframe import encode_keyframe
from pacnet_shared.rules.seats import ANY_SEAT
from pacnet_shared.rules.settings import Settings
from pacnet_shared.rules.setup import new_state
from pacnet_shared.rules.state import LOBBY, OVER, PRESENT
from pacnet_shared.text import unique_name

log = logging.getLogger(__name__)

LOOK_ROUND_TICKS: Final = 10
# A multiple of the heartbeat, so that a quiet room's checksums cost no extra packets.
AUDIT_TICKS: Final = 2 * TICKS_PER_S
PINGS_TICKS: Final = 3 * TICKS_PER_S
# In a bigger crowd than this, spectators come and go unannounced.
_ANNOUNCED_CROWD: Final = 16


def _texts(mazes: tuple[Maze, ...]) -> list[str]:
    return [maze.text for maze in mazes]


class Room:
    def __init__(
        self,
        name: str,
        settings: Settings,
        mazes: tuple[Maze, ...],
        switchboard: Switchboard,
        services: Services,
    ) -> None:
        self.name = name
        self.members: list[Member] = []
        # The default room has no maker, and usually no owner.
        self.owner: Member | None = None
        self.maker_address: str | None = None
        self.password = b""
        # Addresses and tokens that were kicked, and until when.
        self.barred: dict[str | bytes, float] = {}
        self.ballots = Ballots()
        self._pauses = Pauses()
        self._switchboard = switchboard
        self._services = services
        self._recorder = services.new_recorder() if services.new_recorder else None
        self._results = Results(services, self._recorder, self.broadcast)
        self._view_wait_ticks = 0
        self._view_stale = False
        self._pings_shown_ms: dict[Member, int] = {}
        self._begin_match(settings, mazes)
        self.seating = Seating(self.relay)

    def _begin_match(self, settings: Settings, mazes: tuple[Maze, ...]) -> None:
        self.state = new_state(settings, mazes, int.from_bytes(self._services.random_bytes(4)))
        self.match = Match(self.state)
        self.relay = Relay(self.match, self._switchboard.send, self._send_keyframe_on)
        self._hunted = False
        self._results.show_table(self.state)
        if self._recorder is not None:
            self._recorder.restart(self.state)

    # Each tick.

    def tick(self) -> None:
        match, tick = self.match, self.state.tick + 1
        events = match.advance()
        if self._recorder is not None and (events or match.applied or tick % TICKS_PER_S == 0):
            self._recorder.stepped(self.state, match.applied, events)
        for event in events:
            if event.kind > kinds.EXTRA_LIFE:
                self._react(event)
        if tick % LOOK_ROUND_TICKS == 0:
            self._look_round()
            if tick % AUDIT_TICKS == 0:
                self.relay.audit()
        self.relay.flush()

    def _react(self, event: Event) -> None:
        if event.kind == kinds.CAUGHT:
            self.relay.hurry()
        elif event.kind == kinds.GAME_BEGAN:
            self._results.begin_game()
        elif event.kind == kinds.GAME_ENDED:
            self._bank_scores()
            winner = self.seating.name_of(event.value)
            if winner is not None:
                self._results.count_win(winner)
                self._view_stale = True
            self._log("game ended", score=self.state.score, level=self.state.level)

    def _look_round(self) -> None:
        state = self.state
        self.seating.look_round()
        if state.hunted != self._hunted:
            self._hunted = state.hunted
            self._results.show_table(state)
        kept_waiting = state.paused and not state.countdown_ticks and len(self.voters()) != 1
        if kept_waiting and self._pauses.has_run_out(LOOK_ROUND_TICKS):
            self.match.append(Command(commands.RESUME))
        if state.tick % PINGS_TICKS == 0 and any(map(self._ping_has_moved, self.members)):
            self._view_stale = True
        self._view_wait_ticks -= LOOK_ROUND_TICKS
        if self._view_stale and self._view_wait_ticks <= 0:
            # The view goes to everyone and lists everyone, so a crowd gets it less often.
            self._view_stale, self._view_wait_ticks = False, 2 * len(self.members)
            self._pings_shown_ms = {member: member.link.rtt_ms for member in self.members}
            self.broadcast(self._view())

    def _ping_has_moved(self, member: Member) -> bool:
        shown_ms = self._pings_shown_ms.get(member, 0)
        return bool(member.players) and abs(member.link.rtt_ms - shown_ms) > 15 + shown_ms // 10

    # Coming and going.

    def admit(self, member: Member, players: list[m.AddPlayer]) -> None:
        """Also for a member who is back after a drop, and keeps the players that they had."""
        if member.room is not self:
            member.room = self
            member.name = unique_name(member.name, self._names_other_than(member))
            self.members.append(member)
            self._log("joined", member)
            if not players and len(self.members) <= _ANNOUNCED_CROWD:
                self.tell(f"{member.name} is watching", but=member)
        self._connect(member)
        for player_id in list(member.players)[len(players) :]:
            self.remove_player(member, player_id)
        kept = self.seating.upcoming().players if member.players else []
        for player_id, asked in zip(list(member.players), players, strict=False):
            wished = any(each.id == player_id and each.wish == asked.wish for each in kept)
            if not wished and asked.wish != ANY_SEAT:
                self.match.append(Command(commands.WANT, player_id, asked.wish))
        member.send(self._view())
        member.send(self._results.table())
        self._reseated(member)
        for asked in players[len(member.players) :]:
            self.add_player(member, asked)

    def is_full(self) -> bool:
        return sum(not member.players for member in self.members) >= SPECTATORS_PER_ROOM

    def add_player(self, member: Member, asked: m.AddPlayer) -> None:
        objection = self.seating.objection(asked)
        if objection is not None:
            member.send(objection)
            return
        taken = [*self._names_other_than(member), *member.players.values()]
        player_id = self.seating.add(member, asked, taken)
        name = member.players[player_id]
        if self._recorder is not None:
            self._recorder.named(player_id, name)
        self.tell(f"{name} joined", but=member)
        self._reseated(member)

    def remove_player(self, member: Member, player_id: int) -> None:
        if player_id in member.players:
            self._results.bank(self.state, player_id, self.seating.sitters[player_id])
            self.tell(f"{member.players[player_id]} left", but=member)
            self.seating.remove(player_id)
            self._reseated(member)

    def dismiss(self, member: Member) -> None:
        self.disconnect(member)
        for player_id in list(member.players):
            self.remove_player(member, player_id)
        self.members.remove(member)
        member.room = None
        self._view_stale = True
        self._log("left", member)
        if member is self.owner and self.members:
            self.owner = max(self.members, key=lambda each: (bool(each.feed), bool(each.players)))
            self.tell(f"{self.owner.label} now owns this room")

    def close(self) -> None:
        self._bank_scores()
        if self._recorder is not None:
            self._recorder.close()

    def _connect(self, member: Member) -> None:
        self.disconnect(member)
        line = self._switchboard.open(self.relay, member.tunnel)
        member.feed = line.feed
        self.apply_link(member)
        self._give_hands(member)
        mazes = _texts(self.state.mazes)
        member.send(
            m.Start(self.name, line.feed.stream_id, line.key, mazes, self._keyframe(line.feed))
        )

    def disconnect(self, member: Member) -> None:
        """End their stream. Their seats stay theirs."""
        if member.feed is not None:
            self._switchboard.close(member.feed)
            member.feed = None
            self._give_hands(member)

    def _give_hands(self, member: Member) -> None:
        if member.feed is not None:
            member.feed.is_player = bool(member.players)
        for player_id in member.players:
            self.seating.sitters[player_id].hand.feed = member.feed

    def _reseated(self, member: Member) -> None:
        self._give_hands(member)
        self._view_stale = True
        if member.feed is not None:
            member.send(m.Seated(_player_names(member)))

    def _names_other_than(self, member: Member) -> list[str]:
        others = [each for each in self.members if each is not member]
        return [name for each in others for name in (each.label, *each.players.values())]

    # Requests.

    def voters(self) -> list[Member]:
        """Those who are here and playing, or queueing to."""
        sitters = self.seating.sitters.values()
        return list({each.member: None for each in sitters if each.presence == PRESENT})

    def ask(self, member: Member, command: Command, now_s: float) -> None:
        kind, state = command.kind, self.state
        if kind == commands.NEW_GAME:
            if self.carries(member, "restart", "a new game", now_s):
                self._bank_scores()
                self.match.append(Command(commands.NEW_GAME))
            return
        if command.player not in member.players:
            raise Refused(m.NOT_ALLOWED, "Only a player can do that. Take a seat first.")
        sitter = self.seating.sitters[command.player]
        sitter.hand.moved = True
        self.seating.look_round()
        if kind == commands.PAUSE:
            if (state.paused and not state.countdown_ticks) or state.phase in (LOBBY, OVER):
                return
            self._pauses.take_turn(member, len(self.voters()) > 1, now_s)
            self.tell(f"{sitter.name} paused the game", but=member)
        if kind in (commands.WANT, commands.SET_READY, commands.PAUSE, commands.RESUME):
            self.match.append(command)

    def carries(self, member: Member, motion: object, words: str, now_s: float) -> bool:
        """Whether the member's word is enough, or their vote makes a majority."""
        if member is self.owner or self.members == [member]:
            return True
        voters = self.voters()
        if member not in voters:
            raise Refused(m.NOT_ALLOWED, "Only players can vote. Take a seat first.")
        count, needed = self.ballots.cast(motion, member, voters, now_s)
        if needed > 1:
            self.tell(f"{member.label} voted for {words} ({count} of {needed} needed)")
        return count >= needed

    def configure(self, settings: Settings, mazes: tuple[Maze, ...]) -> None:
        """Settings are fixed for a match, so this begins another with the same people."""
        changed = settings != self.state.settings or _texts(mazes) != _texts(self.state.mazes)
        self._bank_scores()
        self._results.begin_game()
        connected = [member for member in self.members if member.feed is not None]
        for member in connected:
            self.disconnect(member)
        self._begin_match(settings, mazes)
        self.seating.move_to(self.relay)
        for member in connected:
            self._connect(member)
        if changed:
            self.tell("The room's settings have changed")

    def apply_link(self, member: Member) -> None:
        if member.feed is not None:
            rtt_ms, loss_pct = member.link
            member.feed.set_link(rtt_ms * TICKS_PER_S // 1000, lossy=loss_pct > 0)

    def send_keyframe(self, member: Member) -> None:
        if member.feed is not None:
            member.send(self._keyframe(member.feed))

    def _send_keyframe_on(self, feed: Feed) -> None:
        self.send_keyframe(next(member for member in self.members if member.feed is feed))

    def _keyframe(self, feed: Feed) -> m.Keyframe:
        feed.entries_had, feed.sent_tick = self.relay.entries, self.state.tick
        pending = [m.Entry(at, encode_command(each)) for at, each in self.match.schedule.pending()]
        return m.Keyframe(encode_keyframe(self.state), feed.entries_had, feed.inputs_had, pending)

    def _bank_scores(self) -> None:
        for player_id, sitter in self.seating.sitters.items():
            self._results.bank(self.state, player_id, sitter)

    # Telling people.

    def broadcast(self, message: m.ServerMessage, but: Member | None = None) -> None:
        frame = encode(message)
        for member in self.members:
            if member is not but and member.wire is not None and member.feed is not None:
                member.wire.send_frame(frame)

    def tell(self, text: str, but: Member | None = None) -> None:
        self.broadcast(m.Notice(text), but)

    def _view(self) -> m.RoomView:
        people = [
            m.Person(each.number, each.label, _player_names(each), each.link.rtt_ms, each.is_bot)
            for each in self.members
        ]
        return m.RoomView(self.owner.number if self.owner else 0, people, self._results.tally())

    def summary(self) -> m.RoomSummary:
        state = self.state
        watching = sum(not member.players for member in self.members)
        players = len(self.seating.sitters)
        return m.RoomSummary(
            self.name, state.settings.mode, state.maze.name, players, watching, bool(self.password)
        )

    def _log(self, what: str, member: Member | None = None, **fields: object) -> None:
        who = {"member": member.number, "name": member.name} if member else {}
        log.info(what, extra={"fields": {"room": self.name, **who, **fields}})


def _player_names(member: Member) -> list[m.PlayerName]:
    return [m.PlayerName(*pair) for pair in member.players.items()]
