"""Text in other scripts: it has letters of its own, wraps, and costs nothing until it is shown."""

import pytest
from panda3d.core import TextNode

from common import theme
from common.window import fonts
from common.words import short

PIXELS = 16


def set_in_type(text, width=1000):
    letters = TextNode("text")
    letters.setFont(fonts.font(theme.FONT, PIXELS))
    letters.setWordwrap(width)
    letters.setWtext(fonts.printable(text, PIXELS))
    return letters


@pytest.mark.parametrize("word", ["迷宫", "氷の上、ジャンプ。", "오른쪽", "\u1106\u1175"])
def test_chinese_japanese_and_korean_have_letters_of_their_own(word):
    face = fonts.font(fonts.CJK_FONT, PIXELS)
    letters = fonts.CJK.findall(fonts.printable(word, PIXELS))
    advances = [face.getGlyph(ord(letter)).getAdvance() for letter in "".join(letters)]
    assert min(advances) > 0.85  # the empty box is narrower
    mixed = set_in_type(f"A{word}A").getWidth() - set_in_type("AA").getWidth()
    assert mixed == pytest.approx(sum(advances), abs=0.2)


@pytest.mark.parametrize("text", ["Tip: " + "向右转然后一直走" * 7, "오른쪽으로도세요" * 7])
def test_a_long_text_with_no_spaces_fills_its_lines(text):
    letters = set_in_type(text, width=21)
    assert letters.getNumRows() == 3 and 19 < letters.getWidth() <= 21


def test_other_scripts_do_not_open_the_large_font(monkeypatch):
    monkeypatch.setattr(fonts, "CJK_FONT", "fonts/missing.ttc")
    assert fonts.printable("Лунка Τρύπα Việt ★ ▶\1", 99) == "Лунка Τρύπα Việt ★ ▶ "


def test_wide_letters_count_double_when_a_name_is_cut():
    assert [short(text, 5) for text in ("", "maze5", "mazes6", "迷路", "迷路迷")] == [
        "",
        "maze5",
        "maze…",
        "迷路",
        "迷路…",
    ]
