"""Makes an animated GIF, the one kind of moving picture that every chat app and browser plays."""

import io
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageOps

MOST_BYTES = 5_000_000  # a clip that would be larger gets smaller pictures
TRIAL_GAP = 15  # one frame in this many is tried first, to estimate the size
TOLERANCE = 10  # of 255; a pixel that has changed by less is left as it was, which takes no room
STILL_TOLERANCE = 2  # the same for a pixel that has come to rest, so that no faint trail stays
SAMPLE, RARE_COLORS = 3000, 64  # pixels that a frame's colours are chosen from, and colours
CLEAR = 255  # the colour's number that means "as it was"


class Frame(NamedTuple):
    jpeg: bytes  # as OpenGL gives it: upside down, with red and blue swapped
    seconds: float  # since the frame before


def make_gif(frames: list[Frame], report: Callable[[float], None]) -> bytes:
    """`report` is told how much is done, from 0 to 1."""
    size = Image.open(io.BytesIO(frames[-1].jpeg)).size
    while True:
        trials = [list(encode(frames[at : at + 2], size))[-1] for at in range(0, len(frames), TRIAL_GAP)]
        total = len(frames) * sum(map(len, trials)) / len(trials)
        if total < 0.85 * MOST_BYTES:
            parts = []
            for part in encode(frames, size):
                parts.append(part)
                report(len(parts) / len(frames))
            if (total := sum(map(len, parts))) < MOST_BYTES:
                return b"".join([*parts, b";"])
        scale = (0.75 * MOST_BYTES / total) ** 0.55
        size = round(size[0] * scale), round(size[1] * scale)


def difference(one: NDArray[Any], other: NDArray[Any]) -> NDArray[Any]:
    """For each pixel, the largest of the differences in red, green and blue."""
    change = abs(one - other)
    return np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2])


def in_few_colors(pixels: NDArray[Any]) -> Image.Image:
    """A list of pixels as a picture one row high, in the 255 colours that suit it best."""
    sample = Image.fromarray(pixels[None, :: 1 + len(pixels) // SAMPLE])
    # The first colours cover what is common, and the rest what is rare, such as a small red ragdoll.
    colors = sample.quantize(CLEAR - RARE_COLORS, Image.Quantize.MEDIANCUT).getpalette() or []
    colors += sample.quantize(RARE_COLORS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(colors)
    return Image.fromarray(pixels[None]).quantize(palette=palette, dither=Image.Dither.NONE)


def encode(frames: list[Frame], size: tuple[int, int]) -> Iterator[bytes]:
    """The bytes of each frame in turn. Each has only the pixels that changed, in colours of its own."""
    shown = np.full((size[1], size[0], 3), -255, np.int16)
    pixels = shown.copy()
    # A GIF counts in hundredths of a second. The running total is rounded, so that no error adds up.
    ends = np.cumsum([0, *(frame.seconds for frame in [*frames[1:], frames[-1]])]).round(2)
    for number, (frame, seconds) in enumerate(zip(frames, np.diff(ends), strict=True)):
        picture = ImageOps.fit(ImageOps.flip(Image.open(io.BytesIO(frame.jpeg))), size)
        before, pixels = pixels, np.asarray(picture)[..., ::-1].astype(np.int16)
        changed = difference(pixels, shown) > np.where(difference(pixels, before), TOLERANCE, STILL_TOLERANCE)
        changed[0, 0] = True  # a frame cannot be empty
        np.copyto(shown, pixels, where=changed[..., None])
        few = in_few_colors(pixels[changed].astype(np.uint8))
        numbers = np.full(changed.shape, CLEAR, np.uint8)
        numbers[changed] = np.asarray(few)[0]
        image = Image.fromarray(numbers)
        image.putpalette(bytes(few.getpalette() or ()).ljust(3 * 256, b"\0"))
        header = [] if number else GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0]
        options = {"duration": round(seconds * 1000), "transparency": CLEAR, "disposal": 1}
        yield b"".join(header + GifImagePlugin.getdata(image, include_color_table=True, **options))
