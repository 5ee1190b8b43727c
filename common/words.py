"""Helpers for the text that a player reads."""

from bisect import bisect
from itertools import accumulate
from unicodedata import east_asian_width


def counted(number: int, word: str) -> str:
    """A number and its noun, as in "1 stroke" and "2 strokes"."""
    return f"{number:,} {word}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    """With a capital first letter. str.capitalize() would also make the rest small."""
    return text[:1].upper() + text[1:]


def short(text: str, most: int) -> str:
    """A text cut to at most this many characters. Wide ones, such as Chinese, count as two."""
    widths = list(accumulate(2 if east_asian_width(letter) in "WF" else 1 for letter in text[: most + 1]))
    return text if not text or widths[-1] <= most else text[: bisect(widths, most - 1)] + "…"
