"""What each address may use of the server."""

from collections.abc import Callable, Iterable
from typing import Final

from pacnet_server.lobby.addresses import household
from pacnet_server.room.member import Refused
from pacnet_shared.rate_limit import Bucket

CONNECTIONS_PER_ADDRESS: Final = 32
ROOMS_PER_ADDRESS: Final = 8
# Connections that have yet to say hello. Past these, the oldest makes way for the newest.
GREETINGS_PER_ADDRESS: Final = 32
GREETINGS: Final = 512

# Seconds of CPU: at once, and then for each second. A connection within its own share is served
# even when a housemate has spent the address's, so the shares together are the real ceiling.
ADDRESS_BURST_S: Final = 0.12
ADDRESS_SHARE: Final = 0.022
CONNECTION_BURST_S: Final = 0.005
CONNECTION_SHARE: Final = 0.0007
# An address that owes more gets no new connections. A whole party joining at once owes less.
ADDRESS_CREDIT_S: Final = 0.25


class Allowance:
    """One address's. A LAN party shares it, and it outlasts any connection."""

    def __init__(self, trusted: bool) -> None:
        self.trusted = trusted
        self.handshakes = Bucket(burst=2 * CONNECTIONS_PER_ADDRESS, per_s=5)
        self.work_s = Bucket(ADDRESS_BURST_S, ADDRESS_SHARE)
        self.chat = Bucket(burst=20, per_s=4)
        # Each is read or generated.
        self.mazes = Bucket(burst=24, per_s=0.25)
        self._wrong_guesses = Bucket(burst=10, per_s=0.1)

    def may_guess(self, now_s: float) -> bool:
        return not self._wrong_guesses.is_empty(now_s)

    def guess(self, is_right: Callable[[], bool], reason: str, now_s: float) -> bool:
        """Try a password or an invite code. After too many wrong ones, even the right one fails."""
        if not self.may_guess(now_s):
            text = "There have been too many wrong tries from your address. Wait a minute."
            raise Refused(reason, text)
        if is_right():
            return True
        self._wrong_guesses.take(now_s)
        return False

    def is_unused(self, now_s: float) -> bool:
        buckets = (self.handshakes, self.work_s, self.chat, self.mazes, self._wrong_guesses)
        return all(each.is_full(now_s) for each in buckets)


class AddressLimits:
    def __init__(self, trusted: Iterable[str]) -> None:
        self._trusted = {household(address) for address in trusted}
        self._allowances: dict[str, Allowance] = {}

    def of(self, household: str) -> Allowance:
        if household not in self._allowances:
            self._allowances[household] = Allowance(household in self._trusted)
        return self._allowances[household]

    def forget_unused(self, now_s: float) -> None:
        used = self._allowances.items()
        self._allowances = {key: each for key, each in used if not each.is_unused(now_s)}
