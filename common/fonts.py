"""Fonts, each made for exactly one size, because stretched letters blur."""

from functools import lru_cache

from panda3d.core import DynamicTextFont, Filename, SamplerState

from common.assets import asset

LINE_HEIGHT = 1.36  # of the font's size
DETAIL = 2  # letters are made at twice the size, so that they can sit evenly between pixels


@lru_cache(32)
def font(file: str, pixels: int) -> DynamicTextFont:
    face = DynamicTextFont(Filename.fromOsSpecific(str(asset(file))))
    if not face.isValid():
        raise ValueError(f"assets/{file} is missing, or is not a font")
    face.setPixelsPerUnit(pixels * DETAIL)
    face.setScaleFactor(1)
    face.setNativeAntialias(True)
    face.setPageSize(512, 512)
    face.setLineHeight(round(pixels * LINE_HEIGHT) / pixels)
    face.minfilter = face.magfilter = SamplerState.FT_linear
    return face


def printable(text: str) -> str:
    """Panda3D reads some control characters as commands."""
    return "".join(character if character.isprintable() or character == "\n" else " " for character in text)
