"""What the server prints for its host: the links to send, and a QR code on a terminal."""

import sys
from collections.abc import Sequence
from typing import Final

from pacnet_server.config import Config
from pacnet_server.lobby.addresses import parse_ip
from pacnet_shared import RELEASE
from pacnet_shared.limits import FINGERPRINT_DIGITS
from pacnet_shared.links import (
    INTERNET,
    THIS_COMPUTER,
    THIS_NETWORK,
    THROUGH_CLOUDFLARE,
    qr_modules,
)
from pacnet_shared.protocol.messages import InviteLink

_REACH_WORDS: Final = {
    THIS_COMPUTER: "this computer only",
    THIS_NETWORK: "this network only",
    INTERNET: "anywhere",
}
# By whether the upper and the lower module are dark.
_HALF_BLOCKS: Final = {
    (False, False): " ",
    (True, False): "\N{UPPER HALF BLOCK}",
    (False, True): "\N{LOWER HALF BLOCK}",
    (True, True): "\N{FULL BLOCK}",
}
# Whatever the terminal's own colours are, as some cameras cannot read a negative.
_BLACK_ON_WHITE: Final = "\x1b[30;107m"
_PLAIN: Final = "\x1b[0m"


def welcome(
    config: Config,
    port: int,
    links: Sequence[InviteLink],
    ways_in: Sequence[tuple[str, bool]],
    fingerprint: str,
) -> str:
    """`ways_in` are addresses for `pacnet join`, each with whether it works only nearby."""
    is_loopback = parse_ip(config.bind or "::").is_loopback
    near = _REACH_WORDS[THIS_COMPUTER if is_loopback else THIS_NETWORK]
    pages = [link for link in links if link.reach in _REACH_WORDS]
    lines = [f"pacnet-server {RELEASE} is listening on port {port}. Friends join with:"]
    lines += [
        f"  pacnet join {address} --fingerprint {fingerprint[:FINGERPRINT_DIGITS]}"
        + (f"  # {near}" if lan_only else "")
        for address, lan_only in ways_in
    ]
    if pages:
        lines.append("Or send them this link, which opens in any browser with nothing to install:")
        lines += [f"  {url}  # {_REACH_WORDS[reach]}" for url, reach in pages]
        # The tunnel's link is about to come, with a QR code of its own.
        lines += [] if config.share else _qr_lines(pages[0].url)
    if not is_loopback:
        lines.append(f"Open TCP and UDP port {port} in the firewall.")
    if not (is_loopback or config.share or any(link.reach == INTERNET for link in links)):
        if not config.no_web:
            lines.append("For a link that works anywhere, add --share.")
        elif all(lan_only for _, lan_only in ways_in):
            lines.append(
                "For friends elsewhere, forward both on the router and set --public-address."
            )
    entry = "There is no password."
    if config.password:
        entry = f"Joining takes the password{', or the link' if pages else ''}."
    lines.append(f"{entry} Data is in {config.data_dir}. Ctrl+C stops the server.")
    if config.share:
        lines.append(f"{THROUGH_CLOUDFLARE} Opening the tunnel...")
    return "\n".join(lines)


def tunnel_opened(url: str) -> str:
    heading = "Send this link to friends anywhere. It may take a minute to start working:"
    return "\n".join([heading, f"  {url}", *_qr_lines(url)])


def _qr_lines(url: str) -> list[str]:
    """None, unless the output is a terminal that can show them."""
    blocks = "".join(_HALF_BLOCKS.values())
    if not sys.stdout.isatty() or b"?" in blocks.encode(sys.stdout.encoding, "replace"):
        return []
    rows = qr_modules(url)
    rows.append([False] * len(rows))
    lines = [
        "".join(_HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
    if sys.platform == "win32":
        # An older console would print the colour codes. Its text is light, so draw the light parts.
        return [f"  {line.translate(str.maketrans(blocks, blocks[::-1]))}" for line in lines]
    return [f"  {_BLACK_ON_WHITE}{line}{_PLAIN}" for line in lines]
