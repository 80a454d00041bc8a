"""A room's players: giving out ids and seats, and noticing who has gone quiet."""

from collections.abc import Iterable
from typing import Final

from pacnet_server.lobby.member import Member, Refused
from pacnet_server.stream.relay import Hand, Relay
from pacnet_shared import limits
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules import roster
from pacnet_shared.rules.commands import JOIN, LEAVE, PRESENCE, WANT, Command
from pacnet_shared.rules.seats import (
    ANY_GHOST,
    ANY_SEAT,
    LAST_PLAYER_ID,
    NO_SEAT,
    SEAT_NAMES,
    SEATS,
    seats_for,
)
from pacnet_shared.rules.settings import VERSUS
from pacnet_shared.rules.state import DROPPED, IDLE, PRESENT, State
from pacnet_shared.rules.step import step
from pacnet_shared.text import unique_name

# With the time between looks, the computer covers a silent player within a second.
SILENT_TICKS: Final = 48
IDLE_TICKS: Final = 30 * TICKS_PER_S


class Sitter:
    def __init__(self, member: Member, name: str, play_tick: int) -> None:
        self.member = member
        self.name = name
        self.hand = Hand(member.feed)
        # As last entered in the log.
        self.presence = PRESENT
        self.active_play_tick = play_tick
        self.idle = False


class Seating:
    def __init__(self, relay: Relay) -> None:
        self.relay = relay
        # By player id.
        self.sitters: dict[int, Sitter] = {}
        self._last_id = 0

    def upcoming(self) -> State:
        """The state after the next tick, so that two who ask at once are not promised one seat."""
        match = self.relay.match
        state = match.state.copy()
        step(state, match.schedule.at(state.tick + 1))
        return state

    def name_of(self, player_id: int) -> str | None:
        sitter = self.sitters.get(player_id)
        return sitter.name if sitter else None

    def objection(self, asked: m.AddPlayer) -> m.SeatTaken | None:
        state = self.upcoming()
        # In Versus the seats go round, so anyone who is not particular is in the match.
        easy = asked.wish == ANY_SEAT or (asked.wish == ANY_GHOST and state.settings.mode == VERSUS)
        if easy or asked.will_wait or roster.free_seat_for(state, asked.wish) != NO_SEAT:
            return None
        holders = {player.seat: self.name_of(player.id) for player in state.players}
        taken = ", ".join(
            f"{holders[seat]} has {SEAT_NAMES[seat]}" for seat in seats_for(asked.wish)
        )
        free = [seat for seat in SEATS if seat not in holders]
        offer = ", ".join(SEAT_NAMES[seat] for seat in free)
        way_out = f"You can take {offer}, or watch." if free else "You can queue, or watch."
        return m.SeatTaken(asked, f"{taken}. {way_out}", free)

    def add(self, member: Member, asked: m.AddPlayer, names_taken: Iterable[str]) -> int:
        if len(member.players) >= limits.PLAYERS_PER_CONNECTION:
            raise Refused(m.NOT_ALLOWED, "One screen has room for five players.")
        if len(self.sitters) >= limits.PLAYERS_PER_ROOM:
            raise Refused(m.NOT_ALLOWED, "The queue is full, but you can watch.")
        # Ids go round rather than being reused at once, as the log may still hold the last owner's.
        self._last_id = self._last_id % LAST_PLAYER_ID + 1
        while self._last_id in self.sitters:
            self._last_id = self._last_id % LAST_PLAYER_ID + 1
        player_id = self._last_id
        name = member.players[player_id] = unique_name(asked.name or member.name, names_taken)
        self.sitters[player_id] = Sitter(member, name, self.relay.match.state.play_tick)
        self._enter(player_id, asked.wish)
        return player_id

    def _enter(self, player_id: int, wish: int) -> None:
        self.relay.hands[player_id] = self.sitters[player_id].hand
        self.relay.match.append(Command(JOIN, player_id, wish))

    def remove(self, player_id: int) -> None:
        del self.sitters.pop(player_id).member.players[player_id]
        del self.relay.hands[player_id]
        self.relay.match.append(Command(LEAVE, player_id))

    def move_to(self, relay: Relay) -> None:
        """Carry everyone over to a new match, in the seats that they have."""
        players = sorted(self.upcoming().players, key=lambda player: (player.seat, player.since))
        self.relay = relay
        for player in players:
            old = self.sitters[player.id]
            self.sitters[player.id] = Sitter(old.member, old.name, 0)
            self._enter(player.id, player.wish if player.seat == NO_SEAT else player.seat)
        # Their wishes decide who is next to be Pac-Man, so those carry over too.
        for player in players:
            if player.seat != NO_SEAT and player.wish != player.seat:
                relay.match.append(Command(WANT, player.id, player.wish))

    def look_round(self) -> None:
        """Hand the seats of the silent and the idle to the computer, and give them back."""
        state = self.relay.match.state
        driving = [state.pacman.driver] + [ghost.driver for ghost in state.ghosts]
        for player_id, sitter in self.sitters.items():
            hand = sitter.hand
            if hand.moved:
                hand.moved = sitter.idle = False
                sitter.active_play_tick = state.play_tick
            elif player_id not in driving:
                sitter.active_play_tick = state.play_tick
            elif state.play_tick - sitter.active_play_tick >= IDLE_TICKS:
                sitter.idle = True
            feed = hand.feed
            silent = feed is None or state.tick - feed.heard_tick > SILENT_TICKS
            presence = IDLE if sitter.idle else DROPPED if silent else PRESENT
            if presence != sitter.presence:
                sitter.presence = presence
                self.relay.match.append(Command(PRESENCE, player_id, presence))
