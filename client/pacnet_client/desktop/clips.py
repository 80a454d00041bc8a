"""Saving a clip as a GIF."""

from collections.abc import Iterator
from typing import Final

from pacnet_client.render.film import Camera, Clip
from pacnet_shared.geometry import TICKS_PER_S

_TICKS_A_FRAME: Final = 2
_PALETTE_SAMPLES: Final = 20
# Together these keep ten seconds under 3 MB.
_FIRST_FRAME_BYTES: Final = 150_000
_BYTES_A_TICK = 4400  # not Final: a test lowers it


def make_gif(clip: Clip) -> Iterator[tuple[float, bytes]]:
    """After each frame, the share that is done and the file's next bytes."""
    # Here, so that Pillow is loaded only by those who make a clip.
    from pacnet_client.desktop.gif import TRAILER, GifEncoder

    camera, samples = Camera(clip), []
    for position in range(clip.start, clip.end, -(-clip.ticks // _PALETTE_SAMPLES)):
        samples.append(camera.frame_at(position).copy())
        yield 0, b""
    encoder, done_ticks, spent_bytes = GifEncoder(samples), 0, 0
    while done_ticks < clip.ticks:
        # A scene so busy that the file would grow too large for a chat gets fewer frames.
        over_bytes = spent_bytes - _FIRST_FRAME_BYTES - done_ticks * _BYTES_A_TICK
        ticks = _TICKS_A_FRAME + max(0, min(over_bytes // _BYTES_A_TICK, TICKS_PER_S))
        duration_ms = _clock_ms(done_ticks + ticks) - _clock_ms(done_ticks)
        piece = encoder.encode(camera.frame_at(clip.start + done_ticks), duration_ms)
        yield done_ticks / clip.ticks, piece
        done_ticks, spent_bytes = done_ticks + ticks, spent_bytes + len(piece)
    yield 1, TRAILER


def _clock_ms(ticks: int) -> int:
    """GIF counts in hundredths of a second, so frames of unequal length keep the true speed."""
    return ticks * 100 // TICKS_PER_S * 10
