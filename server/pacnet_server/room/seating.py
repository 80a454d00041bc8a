"""A room's players: giving out ids and seats, and noticing who has gone quiet."""

from typing import Final

from pacnet_server.room.audience import Audience
from pacnet_server.room.member import Member, Participant, Refused
from pacnet_server.stream.relay import Relay
from pacnet_shared import limits
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.protocol import messages as m
from pacnet_shared.rules import roster
from pacnet_shared.rules.commands import JOIN, LEAVE, PRESENCE, WANT, Command
from pacnet_shared.rules.modes import mode_of
from pacnet_shared.rules.seats import ANY_SEAT, LAST_PLAYER_ID, NO_SEAT, SEAT_TABLE
from pacnet_shared.rules.state import DROPPED, IDLE, PRESENT, Player, State
from pacnet_shared.rules.step import step
from pacnet_shared.text import unique_name

# With the time between looks, the computer covers a silent player within a second.
SILENT_TICKS: Final = 48
IDLE_TICKS: Final = 30 * TICKS_PER_S
_AWAY_KEPT_TICKS: Final = limits.SEAT_KEPT_S * TICKS_PER_S
PLAYERS_PER_ADDRESS: Final = limits.PLAYERS_PER_ROOM // 2


class Seating:
    def __init__(self, audience: Audience, relay: Relay) -> None:
        # Before this tick, `look_round` would find nothing to do.
        self.look_due_tick = 0
        self._audience = audience
        self._relay = relay
        self._last_id = 0

    def everyone(self) -> dict[int, Participant]:
        """By player id."""
        members = self._audience.members
        return {player: each for member in members for player, each in member.players.items()}

    def upcoming(self) -> State:
        """The state after the next tick, so that two who ask at once are not promised one seat."""
        match = self._relay.match
        state = match.state.copy()
        step(state, match.schedule.at(state.tick + 1))
        return state

    def name_of(self, player_id: int) -> str | None:
        participant = self.everyone().get(player_id)
        return participant.name if participant else None

    def objection(self, asked: m.AddPlayer) -> m.SeatTaken | None:
        if asked.will_wait or mode_of(self._relay.match.state.settings).finds_place_for(asked.wish):
            return None
        state = self.upcoming()
        if roster.free_seat_for(state, asked.wish) != NO_SEAT:
            return None
        mode = mode_of(state.settings)
        holders = {player.seat: self.name_of(player.id) for player in state.players}
        taken = ", ".join(
            f"{holders[seat]} has {SEAT_TABLE[seat].name}" for seat in mode.seats_for(asked.wish)
        )
        free = [seat for seat in mode.seats if seat.number not in holders]
        offer = ", ".join(seat.name for seat in free)
        way_out = f"You can take {offer}, or watch." if free else "You can queue, or watch."
        text = f"{taken}. {way_out}"
        if len(text) > m.LINE_CHARS:
            text = f"Those seats are taken. {way_out}"
        return m.SeatTaken(asked, text, [seat.number for seat in free])

    def lack_of_space(self, member: Member) -> str:
        """Why the member cannot have one more player, if they cannot."""
        members = self._audience.members
        if len(member.players) >= limits.PLAYERS_PER_CONNECTION:
            return "One screen has room for five players."
        if sum(len(each.players) for each in members) >= limits.PLAYERS_PER_ROOM:
            return "The queue is full, but you can watch."
        housemates = [each for each in members if each.household == member.household]
        if sum(len(each.players) for each in housemates) >= PLAYERS_PER_ADDRESS:
            return f"Your address has {PLAYERS_PER_ADDRESS} players here, but you can watch."
        return ""

    def add(self, member: Member, asked: m.AddPlayer) -> int:
        if lack := self.lack_of_space(member):
            raise Refused(m.NOT_ALLOWED, lack)
        everyone = self.everyone()
        # Ids go round rather than being reused at once, as the log may still hold the last owner's.
        self._last_id = self._last_id % LAST_PLAYER_ID + 1
        while self._last_id in everyone or self._relay.match.state.player(self._last_id):
            self._last_id = self._last_id % LAST_PLAYER_ID + 1
        name = self.free_name(member, asked.name or member.name)
        is_first = all(each.identity != (member.person, "") for each in everyone.values())
        identity = (member.person, "" if is_first else name)
        play_tick = self._relay.match.state.play_tick
        member.players[self._last_id] = Participant(name, identity, play_tick)
        self.look_due_tick = 0
        self._relay.append(Command(JOIN, self._last_id, asked.wish))
        self._audience.tell(f"{name} joined", but=member)
        self.announce(member)
        return self._last_id

    def remove(self, member: Member, player_id: int) -> None:
        self._audience.tell(f"{member.players.pop(player_id).name} left", but=member)
        self._relay.append(Command(LEAVE, player_id))
        self.announce(member)

    def forget_all(self) -> None:
        """For a room that has failed, whose log cannot be trusted to take more."""
        for member in self._audience.members:
            member.players.clear()

    def announce(self, member: Member) -> None:
        self._audience.changed()
        if member.stream is not None:
            member.send(m.Seated(member.player_names()))

    def renew_wishes(self, member: Member, players: list[m.AddPlayer]) -> None:
        """For the kept players of a member who is back."""
        kept = self.upcoming().players if member.players else []
        for participant in member.players.values():
            participant.away_tick = None
        for player_id, asked in zip(member.players, players, strict=False):
            wished = any(each.id == player_id and each.wish == asked.wish for each in kept)
            if not wished and asked.wish != ANY_SEAT:
                self._relay.append(Command(WANT, player_id, asked.wish))

    def move_to(self, relay: Relay) -> None:
        """Carry everyone over to a new match, in the seats that they have."""
        old = self.upcoming()
        self._relay, self.look_due_tick = relay, 0
        for each in self.everyone().values():
            each.active_play_tick, each.presence = 0, PRESENT
            each.stick_tick, each.has_moved = 0, False
            each.away_tick = None if each.away_tick is None else 0
            each.idle = each.idle and each.away_tick is not None
        if len(old.pacmen) != len(relay.match.state.pacmen):
            # The seats are not the same ones, so all are dealt again, to the most particular first.
            for player in sorted(old.players, key=lambda each: (each.wish, each.seat)):
                relay.append(Command(JOIN, player.id, player.wish))
            return
        players = sorted(old.players, key=_turn_order)
        for player in players:
            wish = player.wish if player.seat == NO_SEAT else player.seat
            relay.append(Command(JOIN, player.id, wish))
        # Their wishes decide who is next to be Pac-Man, so those carry over too.
        for player in players:
            if player.seat != NO_SEAT and player.wish != player.seat:
                relay.append(Command(WANT, player.id, player.wish))

    def rename(self, member: Member, participant: Participant, name: str) -> None:
        if name != participant.name:
            self._audience.tell(f"{participant.name} is now called {name}", but=member)
        member.name = participant.name = name
        self.announce(member)

    def free_name(self, member: Member, wanted: str, but: Participant | None = None) -> str:
        own = [each.name for each in member.players.values() if each is not but]
        return unique_name(wanted, self._audience.names_other_than(member) + own)

    def set_away(self, participant: Participant, away: bool) -> None:
        """The computer covers for them at once, and their seat is kept as through a drop."""
        state = self._relay.match.state
        participant.away_tick, participant.has_moved = state.tick if away else None, False
        if not away:
            participant.idle, participant.active_play_tick = False, state.play_tick
        self.look_round()

    def look_round(self) -> None:
        """Hand the seats of the silent and the idle to the computer, and give them back."""
        state = self._relay.match.state
        self.look_due_tick = state.tick + SILENT_TICKS
        for member in self._audience.members:
            silent_tick = member.stream.heard_tick + SILENT_TICKS + 1 if member.stream else 0
            for player_id, each in member.players.items():
                if each.has_moved:
                    each.has_moved = False
                    each.idle, each.away_tick, each.active_play_tick = False, None, state.play_tick
                elif each.away_tick is not None:
                    each.idle = each.idle or state.tick - each.away_tick > _AWAY_KEPT_TICKS
                elif state.driven_by(player_id) is None:
                    each.active_play_tick = state.play_tick
                elif state.play_tick - each.active_play_tick >= IDLE_TICKS:
                    each.idle = True
                is_absent = state.tick >= silent_tick or each.away_tick is not None
                presence = IDLE if each.idle else DROPPED if is_absent else PRESENT
                if presence != each.presence:
                    each.presence = presence
                    self._relay.append(Command(PRESENCE, player_id, presence))
                # Someone who is missing may be back at any time.
                due_tick = silent_tick if presence == PRESENT else 0
                self.look_due_tick = min(self.look_due_tick, due_tick)

    def present(self) -> list[Member]:
        """Those who are here and playing, or queueing to."""
        return [
            member
            for member in self._audience.members
            if any(each.presence == PRESENT for each in member.players.values())
        ]


def _turn_order(player: Player) -> tuple[bool, int]:
    """The seated, by who has gone longest without being Pac-Man, and then the queue."""
    queues = player.seat == NO_SEAT
    return queues, player.since if queues else player.pacman_since
