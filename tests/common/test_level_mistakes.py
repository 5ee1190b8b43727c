"""What beginners type in TOML: it opens, or the message names the cause and the line."""

import pytest

from common import theme
from common.levels.document import Document
from common.levels.errors import LevelError
from common.levels.tables import make, take_tables
from common.levels.toml.text import parse_toml
from common.things import Color, Number, Thing


class Lamp(Thing):
    name: str = ""
    size: Number = 1
    count: int = 1
    lit: bool = False
    position: tuple[Number, Number, Number] = (0, 0, 0)
    color: Color = "#ffffff"


def lamps(text):
    return [make(Lamp, table) for table in take_tables(parse_toml(text), "lamp")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("size = 2,75", "decimal comma: write 2.75"),
        ("size = -0,5 m # deep", "decimal comma: write -0.5"),
        ("position = [1, 2,25, 0]", "decimal comma, write 2.25"),
        ('size = "1,5"', "decimal comma, write 1.5"),
        ("name = \u201cDesk\u201d", "curly quotes"),
        ("name = \u201eDesk\u201c", "curly quotes"),
        ("name = \u2018Desk\u2019", "curly quotes"),
        ('name = "Desk\u201d', "curly quotes"),
        ('name = "Desk', "a quote is never closed"),
        ("name = Desk lamp", 'text needs "quotes"'),
        ("name = 12", 'should be text, with "quotes"'),
        ('name = "a "big" one"', "text outside the quotes"),
        ("lit = True", "true or false in small letters, not True"),
        ("lit = yes", "write true or false"),
        ("size = .25", "write 0.25"),
        ("position = [1, -.5, 0]", "write 0.5"),
        ("size = 3.", "write 3.0"),
        ("size = 07", "cannot begin with 0"),
        ("size = 1/3", "cannot do sums"),
        ("size = 3;", "semicolon"),
        ("position = [1; 2; 3]", "not semicolons"),
        ("size = 2.5 cm", 'no unit: take out "cm"'),
        ("size = 30°", 'no unit: take out "°"'),
        ("count = 2.5", "whole number"),
        ("size\t3", "a tab"),
        ("position = [1\t2\t3]", "a tab"),
        ("position = [1 2 3]", "put commas"),
        ("position = (1, 2, 3)", "[square brackets]"),
        ("position = 1, 2, 3", "[square brackets]"),
        ("position = [1, 2, 3", "a [ is never closed"),
        ("position = [1\uff0c2, 3]", "fullwidth comma"),
        ("size: 3", "not a colon"),
        ("size = 3 count = 2", "a line of its own"),
        ("// a lamp", "a comment begins with #"),
        ("```toml", "take out the lines of ```"),
        ("[[lamp]", "two brackets"),
        ("[[lamp 2]]", "has no number"),
        ("color = #ff0000", "A colour needs quotes"),
        ('color = "gren"', 'is not a colour: write a name like "green"'),
        ('color = "#ff00"', "is not a colour"),
        ("LIT = true", '"lit" is given twice'),
    ],
)
@pytest.mark.parametrize("after", ["", "\n\n[[lamp]]\nsize = 2\n"])
def test_a_mistake_is_named_with_its_line(line, cause, after):
    first = "lit = true" if "twice" in cause else "# it's a \u201clamp\u201d, size = 1,5"
    with pytest.raises(LevelError) as error:
        lamps(f"[[lamp]]\n{first}\n{line}{after}")
    assert cause in str(error.value) and "line 3" in str(error.value)


def test_letter_case_is_ignored_in_keys_and_headings_but_kept_in_text():
    text = """
        [[Lamp]]
        NAME = "Big = [Red] # Lamp"
        [[lamp.Bulb]]
        Watts = 1
        [[LAMP]]
        "Name" = '''
[[Lamp]]
Size = 2'''
        [[Lamp.bulb]]
        watts = 2
        [[ lAmP.BULB ]]
        Base.Kind = {Screw = true}
    """
    assert parse_toml(text) == {
        "lamp": [
            {"name": "Big = [Red] # Lamp", "bulb": [{"watts": 1}]},
            {"name": "[[Lamp]]\nSize = 2", "bulb": [{"watts": 2}, {"base": {"kind": {"screw": True}}}]},
        ]
    }


@pytest.mark.parametrize(
    ("color", "code"),
    [("red", "#ff0000"), ("Sky Blue", "#87ceeb"), ("#f80", "#ff8800"), ("#12aB34", "#12aB34")],
)
def test_a_colour_may_be_a_name(color, code):
    assert lamps(f'[[lamp]]\ncolor = "{color}"')[0].color == code
    assert theme.rgba(color) == theme.rgba(code)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("size = 1".encode("utf-16"), "not UTF-8"),
        ("size = 1".encode("utf-16-le"), "not UTF-8"),
        ('name = "Zoë"'.encode("cp1252"), "not UTF-8"),
        (rb"{\rtf1\ansi size = 1}", "rich text"),
    ],
)
def test_a_file_that_is_not_plain_utf8_is_named(contents, cause, tmp_path):
    (tmp_path / "lamp.toml").write_bytes(contents)
    with pytest.raises(LevelError, match=rf"^lamp\.toml: .*{cause}"):
        Document.read(tmp_path / "lamp.toml")
