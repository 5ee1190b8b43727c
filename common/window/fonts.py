"""Fonts, each made for exactly one size, because stretched letters blur."""

import re
import unicodedata
from functools import cache, lru_cache

from panda3d.core import DynamicTextFont, Filename, SamplerState, TextProperties, TextPropertiesManager

from common.folders import asset

LINE_HEIGHT = 1.36  # of the font's size
OVERSAMPLING = 2  # letters are made at twice the size, so that they can sit evenly between pixels
CJK_FONT = "fonts/wqy-microhei.ttc"  # Chinese, Japanese and Korean; it is 5 MB, so it is read only if needed
CJK = re.compile("[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]+")
# Chinese and Japanese have no spaces: a line may end after any of their letters, unless punctuation follows.
LINE_MAY_END = re.compile("(?<=[\u3001\u3002\u3041-\u9fff\uff0c])(?=[\u3041-\u30fa\u3400-\u9fff])")
NO_WIDTH = 0.001  # the scale of a space that only marks where a line may end


@cache
def typeface(file: str) -> DynamicTextFont:
    face = DynamicTextFont(Filename.fromOsSpecific(str(asset(file))))
    if not face.isValid():
        raise ValueError(f"assets/{file} is missing, or is not a font")
    return face


@lru_cache(32)
def font(file: str, pixels: int) -> DynamicTextFont:
    face = typeface(file).makeCopy()  # the copies share the file's contents
    face.setPixelsPerUnit(pixels * OVERSAMPLING)
    face.setScaleFactor(1)
    face.setNativeAntialias(True)
    face.setPageSize(512, 512)
    face.setLineHeight(round(pixels * LINE_HEIGHT) / pixels)
    face.minfilter = face.magfilter = SamplerState.FT_linear
    return face


@cache
def cjk_styles(pixels: int) -> tuple[str, str]:
    """Panda3D's codes that switch a text to the CJK font, and to letters of no width. \\2 switches back."""
    letters, gap = TextProperties(), TextProperties()
    letters.setFont(font(CJK_FONT, pixels))
    gap.setGlyphScale(NO_WIDTH)
    TextPropertiesManager.getGlobalPtr().setProperties(f"cjk{pixels}", letters)
    TextPropertiesManager.getGlobalPtr().setProperties("gap", gap)
    return f"\1cjk{pixels}\1", "\1gap\1"


def printable(text: str, pixels: int) -> str:
    """A text as Panda3D needs it: with no stray control characters, and a change of font round any CJK."""

    def in_cjk_font(run: re.Match[str]) -> str:
        letters, gap = cjk_styles(pixels)
        return letters + LINE_MAY_END.sub(f"{gap} \2", run[0]) + "\2"

    text = unicodedata.normalize("NFC", text)  # a Mac's file names have letters and their accents apart
    text = "".join(character if character.isprintable() or character == "\n" else " " for character in text)
    return CJK.sub(in_cjk_font, text)
