"""Bounds for the fields of a message, and the readers that enforce them."""

from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

from pacnet_shared.errors import BadData
from pacnet_shared.rules.settings import Settings, settings_from_wire
from pacnet_shared.text import clean_text

Reader = Callable[[Any], Any]


class Between(NamedTuple):
    low: int
    high: int


class AtMost(NamedTuple):
    """Bytes, characters or items."""

    length: int


class Shown(NamedTuple):
    """Text that people will see. Reading it cleans it, so no end trusts the other to have."""

    chars: int


def reader_for(hint: Any, label: str) -> Reader:
    """A function that turns unpacked msgpack into `hint`, or raises BadData."""
    if hint is Settings:
        return settings_from_wire
    if get_origin(hint) is UnionType:
        (kind,) = (each for each in get_args(hint) if each is not NoneType)
        read = reader_for(kind, label)
        return lambda value: None if value is None else read(value)
    if get_origin(hint) is Annotated:
        return _bounded_reader(hint.__origin__, hint.__metadata__[0], label)
    if hint is bool:
        return _bounded_reader(bool, Between(False, True), label)
    return _record_reader(hint)


def _record_reader(record: Any) -> Reader:
    hints = get_type_hints(record, include_extras=True)
    readers = [reader_for(hint, f"{record.__name__}.{name}") for name, hint in hints.items()]

    def read(values: Any) -> Any:
        if type(values) is not list or len(values) != len(readers):
            raise BadData(f"a {record.__name__} has the wrong fields")
        return record(*[each(value) for each, value in zip(readers, values, strict=True)])

    return read


def _bounded_reader(kind: Any, bound: Between | AtMost | Shown, label: str) -> Reader:
    exact_type = get_origin(kind) or kind
    read_item = reader_for(get_args(kind)[0], label) if exact_type is list else None

    def read(value: Any) -> Any:
        if type(value) is not exact_type:
            raise BadData(f"{label} has the wrong type")
        if isinstance(bound, Between):
            if not bound.low <= value <= bound.high:
                raise BadData(f"{label} is out of range")
        elif len(value) > bound[0]:
            raise BadData(f"{label} is longer than {bound[0]}")
        elif isinstance(bound, Shown):
            return clean_text(value, bound.chars)
        return [read_item(item) for item in value] if read_item else value

    return read
