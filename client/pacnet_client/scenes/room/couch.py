"""Several people at one screen: which device steers which player."""

from collections.abc import Sequence
from typing import NamedTuple

from pacnet_client.input.actions import ARROWS, WASD, is_pad
from pacnet_client.input.events import Input, Press, Release, Unplugged
from pacnet_client.input.stick import Stick
from pacnet_client.online.session import Session
from pacnet_shared.rules.seats import ANY_SEAT

_NO_DEVICE = ""


class Guest(NamedTuple):
    device: str
    name: str


class Couch:
    """Every device steers the first player, until it takes a seat of its own as a guest."""

    def __init__(self, session: Session, opened_with: str) -> None:
        self._session = session
        # What the first player has steered with. A guest cannot take the last of these.
        self._first_devices = {opened_with} if is_pad(opened_with) else set()
        # In the order of the session's players, since ids change from room to room.
        self._guests: list[str] = []
        self._leaving: set[int] = set()
        self._sticks: dict[int, Stick] = {}

    @property
    def players(self) -> list[int]:
        self._leaving.intersection_update(self._session.own_players)
        return [each for each in self._session.own_players if each not in self._leaving]

    def devices(self) -> dict[int, str]:
        """By player. The first has every free device, and is known by the one that they favour."""
        keys = [each for each in (ARROWS, WASD) if each not in self._guests]
        used = sorted(each for each in self._first_devices if is_pad(each) or each in keys)
        return dict(
            zip(self.players, [*[*used, *keys, _NO_DEVICE][:1], *self._guests], strict=False)
        )

    def guests(self) -> list[Guest]:
        names = (self._session.names[each] for each in self.players[1:])
        return [Guest(*each) for each in zip(self._guests, names, strict=False)]

    def begin_with(self, guests: Sequence[Guest]) -> None:
        """For a room that is entered from outside any, with seats asked for these."""
        self._guests = [each.device for each in guests]

    def player_for(self, device: str) -> int | None:
        place = self._guests.index(device) + 1 if device in self._guests else 0
        return next(iter(self.players[place:]), None)

    def handle(self, event: Input, now_s: float) -> None:
        if isinstance(event, Unplugged):
            self._guests = [_NO_DEVICE if each == event.device else each for each in self._guests]
            self._first_devices.discard(event.device)
        elif isinstance(event, Press | Release) and event.direction is not None:
            if event.device not in self._guests:
                self._first_devices.add(event.device)
            player = self.player_for(event.device)
            if player is not None and self._sticks.setdefault(player, Stick()).handle(event):
                self._session.steer(player, self._sticks[player].direction, now_s)

    def release_all(self, now_s: float) -> None:
        for player, stick in self._sticks.items():
            stick.release()
            self._session.steer(player, stick.direction, now_s)

    def claim(self, device: str) -> int | None:
        """The player whom this device steers from now on, or None if it needs a new one."""
        if device not in self._guests and self._first_devices != {device}:
            if _NO_DEVICE in self._guests:
                # A pad whose battery died comes back under another number.
                self._guests[self._guests.index(_NO_DEVICE)] = device
                self._first_devices.discard(device)
            elif not self._first_devices and {ARROWS, WASD} <= {device, *self._guests}:
                # When both halves press their button, one of them must be the first player.
                self._first_devices.add(device)
            else:
                return None
        return self.player_for(device)

    def add_guest(self, device: str, name: str) -> None:
        self._guests.append(device)
        self._first_devices.discard(device)
        self._session.ask.add_player(name, ANY_SEAT, will_wait=True)

    def forget_unseated(self) -> None:
        """The server has refused whoever asked last."""
        del self._guests[max(0, len(self.players) - 1) :]

    def remove(self, player: int) -> None:
        if player in self.players:
            # If it is the first player who goes, the first guest takes over every free device.
            place = max(0, self.players.index(player) - 1)
            del self._guests[place : place + 1]
            self._leaving.add(player)
            self._session.ask.remove_player(player)
