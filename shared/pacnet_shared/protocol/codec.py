"""Messages to bytes and back. The transport puts a 16-bit length before each."""

import unicodedata
from functools import cache
from typing import Any, cast, get_args

from pacnet_shared.errors import BadData, PacnetError
from pacnet_shared.limits import PASSWORD_CHARS
from pacnet_shared.packing import pack, unpack
from pacnet_shared.protocol.bounds import Reader, reader_for
from pacnet_shared.protocol.messages import PROTOCOL, ClientMessage, ServerMessage
from pacnet_shared.rules.settings import Settings
from pacnet_shared.text import clean_text, from_console

_FROM_CLIENT = {kind.__name__: kind for kind in get_args(ClientMessage)}
_FROM_SERVER = {kind.__name__: kind for kind in get_args(ServerMessage)}


class OtherProtocol(BadData):
    """A Hello from another release, whose remaining fields we cannot know."""

    def __init__(self, protocol: int, release: str) -> None:
        super().__init__(f"pacnet {release} speaks protocol {protocol}")
        self.protocol = protocol
        self.release = release


def encode(message: ClientMessage | ServerMessage) -> bytes:
    fields = [each.to_wire() if isinstance(each, Settings) else each for each in message]
    return pack([type(message).__name__, *fields])


def decode_from_client(data: bytes) -> ClientMessage:
    values = unpack(data)
    match values:
        case ["Hello", int(protocol), str(release), *_] if protocol != PROTOCOL:
            raise OtherProtocol(protocol, clean_text(release, 32))
    return cast(ClientMessage, _read(values, _FROM_CLIENT))


def decode_from_server(data: bytes) -> ServerMessage:
    return cast(ServerMessage, _read(unpack(data), _FROM_SERVER))


def _read(values: Any, kinds: dict[str, Any]) -> object:
    named = type(values) is list and values and type(values[0]) is str
    if not named or values[0] not in kinds:
        raise BadData("a message is of no known kind")
    return _reader(kinds[values[0]])(values[1:])


@cache
def _reader(kind: type) -> Reader:
    return reader_for(kind, kind.__name__)


def password_bytes(password: str | None) -> bytes:
    """The same bytes however a keyboard composed the accents."""
    composed = unicodedata.normalize("NFC", from_console(password or ""))
    if len(composed) > PASSWORD_CHARS:
        raise PacnetError(f"a password has at most {PASSWORD_CHARS} characters")
    return composed.encode("utf-8", "replace")
