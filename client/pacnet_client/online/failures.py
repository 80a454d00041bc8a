"""Why a connection could not be made or kept, in words that say what to do next."""

from typing import Final, NamedTuple

from pacnet_client.online.address import Endpoint
from pacnet_shared.limits import FINGERPRINT_DIGITS
from pacnet_shared.links import Site

# Beside the reasons of a server's Refusal.
UNKNOWN_HOST: Final = "unknown-host"
REFUSED: Final = "refused"
TIMED_OUT: Final = "timed-out"
NOT_PACNET: Final = "not-pacnet"
# A browser never says why a socket failed.
UNREACHABLE: Final = "unreachable"
# A web server has answered in plain HTTP.
NOT_TLS: Final = "not-tls"
NOT_PRIVATE: Final = "not-private"
UNVERIFIED: Final = "unverified"
# A proxy or a tunnel has answered that it cannot reach the server.
NOBODY_BEHIND: Final = "nobody-behind"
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
    NOT_TLS: "{address} answered, but with no encryption. Check the port, and ask the host.",
    NOT_PRIVATE: "A password is never sent to {address}, as the line is not encrypted. "
    "Ask the host for the invite link, which needs none.",
    UNVERIFIED: "{address} has a certificate that cannot be verified, so it may be an impostor. "
    "Check this computer's date, and tell the host.",
    NOBODY_BEHIND: "The server behind {address} is not running. Ask the host for a new link.",
    LOST: "The connection to {address} was lost, and the server has not come back. "
    "Ask the host, then join again.",
    WRONG_FINGERPRINT: "{address} is not the server that the fingerprint names; its own is "
    "{fingerprint}. Ask the host for the join command.",
    CERTIFICATE_CHANGED: "{address} has a new certificate, so it may be an impostor and gets no "
    "password. If the host confirms it, join with --fingerprint {fingerprint}",
}

# Ports and firewalls are not the likely cause of these.
_LINK_IS_DEAD: Final = "{address} cannot be reached. Check your connection, or ask for a new link."
_LINK_TEXTS: Final = {
    **_TEXTS,
    UNKNOWN_HOST: "{address} was not found. A new link can take a minute to work, and one that "
    "was shared from home ends when its host stops.",
    REFUSED: _LINK_IS_DEAD,
    TIMED_OUT: _LINK_IS_DEAD,
    NOT_PACNET: "{address} answered, but not as a pacnet server. Check the link; if it is right, "
    "the server is too busy, so try again soon.",
}


class Failure(NamedTuple):
    reason: str
    text: str


def failure(reason: str, address: Endpoint, fingerprint: str = "") -> Failure:
    text = (_LINK_TEXTS if isinstance(address, Site) else _TEXTS)[reason]
    return Failure(
        reason, text.format(address=address, fingerprint=fingerprint[:FINGERPRINT_DIGITS])
    )
