"""Why a connection could not be made or kept, in words that say what to do next."""

from typing import Final, NamedTuple

from pacnet_client.online.address import Address
from pacnet_shared.limits import FINGERPRINT_DIGITS

# Beside the reasons of a server's Refusal.
UNKNOWN_HOST: Final = "unknown-host"
REFUSED: Final = "refused"
TIMED_OUT: Final = "timed-out"
NOT_PACNET: Final = "not-pacnet"
# A browser never says why a socket failed.
UNREACHABLE: Final = "unreachable"
NOT_PRIVATE: Final = "not-private"
LOST: Final = "lost"
WRONG_FINGERPRINT: Final = "wrong-fingerprint"
# Ask the player, then call `Connection.trust_certificate`.
CERTIFICATE_CHANGED: Final = "certificate-changed"

_TEXTS: Final = {
    UNKNOWN_HOST: "No computer is called {address.host}. Check the spelling, and your connection.",
    REFUSED: "{address} refused the connection. Is the server running, and on port {address.port}?",
    TIMED_OUT: "{address} did not answer. Check the address, and that the host has opened "
    "port {address.port} for TCP and UDP.",
    NOT_PACNET: "{address} answered, but not as a pacnet server. Check the port; if it is right, "
    "the server is too busy, so try again soon.",
    UNREACHABLE: "{address} cannot be reached. Check your connection, and ask the host whether "
    "the game is still running.",
    NOT_PRIVATE: "A password is never sent to {address}, as the line is not encrypted. "
    "Ask the host for the invite link, which needs none.",
    LOST: "The connection to {address} was lost, and the server has not come back. "
    "Ask the host, then join again.",
    WRONG_FINGERPRINT: "{address} is not the server that the fingerprint names; its own is "
    "{fingerprint}. Ask the host for the join command.",
    CERTIFICATE_CHANGED: "{address} has a new certificate, so it may be an impostor and gets no "
    "password. If the host confirms it, join with --fingerprint {fingerprint}",
}


class Failure(NamedTuple):
    reason: str
    text: str


def failure(reason: str, address: Address, fingerprint: str = "") -> Failure:
    return Failure(
        reason, _TEXTS[reason].format(address=address, fingerprint=fingerprint[:FINGERPRINT_DIGITS])
    )
