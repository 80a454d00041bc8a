"""msgpack, with the limits that bytes from outside need."""

from collections.abc import Callable
from typing import Any, Final

import msgpack

from pacnet_shared.errors import BadData

# Unchecked, 64 KiB of nested array headers can claim 80 MB.
MAX_ARRAY_ITEMS: Final = 1024

# One packer is several times quicker than a new one for each message, and holds the GIL.
pack: Final[Callable[[Any], bytes]] = msgpack.Packer().pack


def unpack(data: bytes) -> Any:
    """The caller checks the shape, by exact type. Never log the result: it may nest deeply."""
    try:
        return msgpack.unpackb(data, max_array_len=MAX_ARRAY_ITEMS, max_map_len=0, max_ext_len=0)
    except ValueError:
        raise BadData("the bytes are not the msgpack that was expected") from None
