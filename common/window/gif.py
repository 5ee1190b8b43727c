"""Makes an animated GIF, the one kind of moving picture that every chat app and browser plays."""

import io
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image, ImageOps

MOST_BYTES = 5_000_000  # a clip that would be larger is made again with smaller pictures
TOLERANCE = 10  # of 255; a pixel that has changed by less is left as it was, which takes no room
CLEAR = 255  # the colour's number that means "as it was"


class Frame(NamedTuple):
    jpeg: bytes  # as OpenGL gives it: upside down, with red and blue swapped
    seconds: float  # since the frame before


def make_gif(frames: list[Frame], report: Callable[[float], None]) -> bytes:
    """`report` is told how much is done, from 0 to 1."""
    width, height = Image.open(io.BytesIO(frames[-1].jpeg)).size
    done = 0.0
    while True:
        parts, began = [], done
        for number, part in enumerate(encode(frames, (width, height)), 1):
            parts.append(part)
            report(done := began + (1 - began) * number / len(frames))
            if (size := sum(map(len, parts))) > MOST_BYTES * (0.3 + 0.7 * number / len(frames)):
                break
        else:
            return b"".join([*parts, b";"])
        scale = max(0.6, min(0.85, (MOST_BYTES / (size * len(frames) / number)) ** 0.6))
        width, height, done = round(width * scale), round(height * scale), min(done, 0.9)


def encode(frames: list[Frame], size: tuple[int, int]) -> Iterator[bytes]:
    """The bytes of each frame in turn. Each has only the pixels that changed, in colours of its own."""
    shown = np.full((size[1], size[0], 3), -255, np.int16)
    # A GIF counts in hundredths of a second. The running total is rounded, so that no error adds up.
    ends = np.cumsum([0, *(frame.seconds for frame in [*frames[1:], frames[-1]])]).round(2)
    for number, (frame, seconds) in enumerate(zip(frames, np.diff(ends), strict=True)):
        picture = ImageOps.pad(ImageOps.flip(Image.open(io.BytesIO(frame.jpeg))), size)
        pixels = np.asarray(picture)[..., ::-1]
        change = abs(pixels - shown)
        changed = np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2]) > TOLERANCE
        changed[0, 0] = True
        np.copyto(shown, pixels, where=changed[..., None])
        few = Image.fromarray(pixels[changed][None]).quantize(CLEAR, Image.Quantize.FASTOCTREE)
        numbers = np.full(changed.shape, CLEAR, np.uint8)
        numbers[changed] = np.asarray(few)[0]
        image = Image.fromarray(numbers)
        image.putpalette(bytes(few.getpalette() or ()).ljust(3 * 256, b"\0"))
        header = [] if number else GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0]
        options = {"duration": round(seconds * 1000), "transparency": CLEAR, "disposal": 1}
        yield b"".join(header + GifImagePlugin.getdata(image, include_color_table=True, **options))
