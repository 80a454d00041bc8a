"""Who a player is. One secret stays at home, and each server is shown a token of its own."""

import hmac
import secrets
from typing import Final

from pacnet_shared.protocol.messages import TOKEN_BYTES

SECRET_BYTES: Final = 32


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def person_token(secret: bytes, server: str) -> bytes:
    """No server can use it to pass for the player on another, or to follow them there."""
    return hmac.digest(secret, f"person {server}".encode(), "sha256")[:TOKEN_BYTES]
