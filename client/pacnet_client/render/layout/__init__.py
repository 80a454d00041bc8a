"""Where the parts of a game go in a window of any shape. No part ever lies over another."""

from functools import lru_cache

from pacnet_client.render.display import DESKTOP, LEAST_LABEL_POINTS, Display
from pacnet_client.render.layout import desktop, phone
from pacnet_client.render.layout.frame import SIGN_WIDTH, Frame, Layout

__all__ = ["SIGN_WIDTH", "Layout", "lay_out"]


@lru_cache(maxsize=8)
def lay_out(
    size: tuple[int, int], cols: int, rows: int, cards: int, display: Display = DESKTOP
) -> Layout:
    """With no cards there is only the board. The rectangles are shared: do not change them."""
    frame = Frame(*size, cols, rows, cards, LEAST_LABEL_POINTS * display.density)
    return phone.lay_out(frame) if display.touch else desktop.lay_out(frame)
