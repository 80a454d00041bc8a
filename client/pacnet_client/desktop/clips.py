"""Saving a clip as a GIF."""

from collections.abc import Iterator
from typing import Final

from pacnet_client.render.film import Camera, Clip
from pacnet_shared.geometry import TICKS_PER_S

_TICKS_A_FRAME: Final = 2
_PALETTE_SAMPLES: Final = 20


def make_gif(clip: Clip) -> Iterator[tuple[float, bytes]]:
    """After each frame, the share that is done and the file's next bytes."""
    # Here, so that Pillow is loaded only by those who make a clip.
    from pacnet_client.desktop.gif import TRAILER, GifEncoder

    camera, samples = Camera(clip), []
    for sample in camera.frames(-(-clip.ticks // _PALETTE_SAMPLES)):
        samples.append(sample.copy())
        yield 0, b""
    encoder = GifEncoder(samples)
    for count, frame in enumerate(camera.frames(_TICKS_A_FRAME)):
        piece = encoder.encode(frame, _start_ms(count + 1) - _start_ms(count))
        yield count * _TICKS_A_FRAME / clip.ticks, piece
    yield 1, TRAILER


def _start_ms(frame: int) -> int:
    """GIF counts in hundredths of a second, so frames of unequal length keep the true speed."""
    return frame * _TICKS_A_FRAME * 100 // TICKS_PER_S * 10
