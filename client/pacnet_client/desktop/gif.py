"""Encodes a GIF a frame at a time, so that a clip of any length takes little memory."""

from collections.abc import Iterable
from typing import Final

import pygame
from PIL import GifImagePlugin, Image, ImageChops

TRAILER: Final = b";"

# The palette's last entry is left free to mean "as in the frame before".
_UNCHANGED: Final = 255
_LEAVE_IN_PLACE: Final = 1
_WHERE_ZERO: Final = [255] + [0] * 255


class GifEncoder:
    """One palette serves every frame, so that what stands still costs no bytes."""

    def __init__(self, samples: Iterable[pygame.Surface]) -> None:
        """The palette is chosen to suit `samples`."""
        self._palette = _palette_for([_image_of(sample) for sample in samples])
        self._last: Image.Image | None = None

    def encode(self, surface: pygame.Surface, duration_ms: int) -> bytes:
        """The first frame's bytes begin with the file's header. `TRAILER` follows the last."""
        frame = _image_of(surface).quantize(palette=self._palette, dither=Image.Dither.NONE)
        header: list[bytes] = []
        patch, corner = frame, (0, 0)
        if self._last is None:
            whole = frame.copy()
            whole.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
            header, _ = GifImagePlugin.getheader(whole, info={"loop": 0})
        else:
            change = ImageChops.difference(_indexes(frame), _indexes(self._last))
            box = change.getbbox() or (0, 0, 1, 1)
            patch, corner = frame.crop(box), box[:2]
            patch.paste(_UNCHANGED, mask=change.crop(box).point(_WHERE_ZERO))
        self._last = frame
        body = GifImagePlugin.getdata(
            patch, corner, duration=duration_ms, transparency=_UNCHANGED, disposal=_LEAVE_IN_PLACE
        )
        return b"".join(header + body)


def _image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def _indexes(frame: Image.Image) -> Image.Image:
    return Image.frombytes("L", frame.size, frame.tobytes())


def _palette_for(samples: list[Image.Image]) -> Image.Image:
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * height))
    colours = sheet.quantize(_UNCHANGED - 1, Image.Quantize.FASTOCTREE).getpalette() or []
    # Averaging would leave the background not quite black.
    palette = Image.new("P", (1, 1))
    palette.putpalette([0, 0, 0, *colours[: 3 * (_UNCHANGED - 1)]])
    return palette
