"""Fitting a name into the room that it has."""

from functools import lru_cache

from pacnet_client.render import labels


def fitting_size(text: str, size_px: int, least_px: int, width_px: int) -> int:
    """The largest label size up to `size_px` at which all of `text` fits, or else the least."""
    return _fitted(text, size_px, least_px, width_px, labels.fonts_revision())


@lru_cache(maxsize=256)
def _fitted(text: str, size_px: int, least_px: int, width_px: int, _: object) -> int:
    while size_px > least_px and (wide := labels.label_size(text, size_px)[0]) > width_px:
        size_px = max(least_px, min(size_px - 1, size_px * width_px // wide))
    return size_px
