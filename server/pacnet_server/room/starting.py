"""When the lobby may start a game: the owner decides, and a bot hurries nobody."""

from typing import Final

from pacnet_server.room.audience import Audience
from pacnet_server.room.member import Member
from pacnet_server.room.moderation import Moderation
from pacnet_server.stream.relay import Relay
from pacnet_shared.geometry import TICKS_PER_S
from pacnet_shared.rules.commands import HOLD, SET_READY, Command
from pacnet_shared.rules.state import LOBBY, OVER

# How long a guest who is ready waits for an owner who does nothing at all.
OWNER_PATIENCE_TICKS: Final = 45 * TICKS_PER_S
# How long people have with the results before the bots' readiness counts.
BOT_PATIENCE_TICKS: Final = 20 * TICKS_PER_S


class Starting:
    def __init__(self, audience: Audience, moderation: Moderation, waits: bool) -> None:
        self.held = False
        self._audience = audience
        self._moderation = moderation
        # The room was opened from a menu, so it waits even for an owner who is alone or watching.
        self._waits = waits
        self._kept_waiting_ticks = 0
        self._ready_bots: set[int] = set()

    def heard_from(self, member: Member) -> None:
        if self._moderation.leads(member):
            self._kept_waiting_ticks = 0

    def bot_is_ready(self, player_id: int) -> None:
        self._ready_bots.add(player_id)

    def review(self, relay: Relay, passed_ticks: int) -> None:
        state, held = relay.match.state, False
        if state.phase in (LOBBY, OVER):
            ready = {player.id for player in state.players if player.ready}
            self._release_bots(relay, ready)
            held = self._should_hold(ready, passed_ticks)
        else:
            self._ready_bots.clear()
            self._kept_waiting_ticks = 0
        if held != state.held or held != self.held:
            self.held = held
            self._audience.changed()
            relay.append(Command(HOLD, 0, int(held)))

    def _release_bots(self, relay: Relay, ready: set[int]) -> None:
        state, members = relay.match.state, self._audience.members
        people = {player for each in members if not each.is_bot for player in each.players}
        waited = state.phase == LOBBY and state.phase_ticks >= BOT_PATIENCE_TICKS
        if not people or people & ready or waited:
            for player in sorted(self._ready_bots):
                relay.append(Command(SET_READY, player, 1))
            self._ready_bots.clear()

    def _should_hold(self, ready: set[int], passed_ticks: int) -> bool:
        leaders = [each for each in self._moderation.leaders() if not each.is_bot]
        if not self._waits:
            screens = sum(bool(each.players) for each in self._audience.members)
            leaders = [each for each in leaders if each.players and screens > 1]
        if not leaders or any(player in ready for each in leaders for player in each.players):
            return False
        if not ready:
            self._kept_waiting_ticks = 0
            return True
        self._kept_waiting_ticks += passed_ticks
        is_here = any(each.stream is not None for each in leaders)
        return is_here and self._kept_waiting_ticks < OWNER_PATIENCE_TICKS
