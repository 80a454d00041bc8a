"""The mouse's cursor."""

from pacnet_client.browser import host

_visible = True


def get_visible() -> bool:
    return _visible


def set_visible(value: bool) -> None:
    global _visible
    _visible = value
    host.show_cursor(value)
