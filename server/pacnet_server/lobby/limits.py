"""What each address may use of the server."""

from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest
from typing import Final

from pacnet_server.lobby.addresses import household
from pacnet_shared.rate_limit import Bucket

CONNECTIONS_PER_ADDRESS: Final = 32
ROOMS_PER_ADDRESS: Final = 8
# Connections that have yet to say hello. Past these, the oldest makes way for the newest.
GREETINGS_PER_ADDRESS: Final = 32
GREETINGS: Final = 512


class Allowance:
    """One address's. A LAN party shares it."""

    def __init__(self, trusted: bool) -> None:
        self.trusted = trusted
        self.handshakes = Bucket(burst=2 * CONNECTIONS_PER_ADDRESS, per_s=5)
        self.wrong_passwords = Bucket(burst=10, per_s=0.1)


class AddressLimits:
    def __init__(self, trusted: Iterable[str]) -> None:
        self._trusted = {household(address) for address in trusted}
        self._allowances: dict[str, Allowance] = {}

    def allowance(self, address: str) -> Allowance:
        key = household(address)
        if key not in self._allowances:
            self._allowances[key] = Allowance(key in self._trusted)
        return self._allowances[key]

    def is_trusted(self, address: str) -> bool:
        return household(address) in self._trusted

    def password_fault(self, address: str, given: bytes, wanted: bytes, now_s: float) -> str | None:
        """Why this password will not do, if it will not. Giving none does not count as a try."""
        if not wanted:
            return None
        if not given:
            return "needs a password"
        tries = self.allowance(address).wrong_passwords
        if tries.is_empty(now_s):
            return "has had too many wrong passwords from your address; wait a minute"
        # Digests are of one length, so not even the password's length shows in the timing.
        if compare_digest(sha256(given).digest(), sha256(wanted).digest()):
            return None
        tries.take(now_s)
        return "has another password"

    def forget_idle(self, now_s: float) -> None:
        self._allowances = {
            key: each
            for key, each in self._allowances.items()
            if not (each.handshakes.is_full(now_s) and each.wrong_passwords.is_full(now_s))
        }
