"""The game's name, with Pac-Man for its C."""

from pacnet_client.render import font, palette, sprites
from pacnet_client.ui.canvas import Canvas
from pacnet_shared.geometry import RIGHT


def draw_logo(canvas: Canvas, middle: float, top: float, size: float, now_s: float) -> None:
    advance = font.ADVANCE * size
    left = middle - 3.2 * advance
    for drop, pa, net in ((0.6, palette.RED, palette.BLUE), (0, palette.YELLOW, palette.CYAN)):
        canvas.text("PA", left + drop * size, top + drop * size, pa, size=size)
        canvas.text("NET", left + 3.4 * advance + drop * size, top + drop * size, net, size=size)
    mouth = (3, 4, 3, 1)[int(now_s * 8) % 4]
    pacman = sprites.pacman(canvas.px(10.5 * size), RIGHT, mouth)
    canvas.sprite(pacman, left + 2.7 * advance, top + 3.7 * size)
