"""Small helps for writing to the player."""


def counted(number: int, word: str) -> str:
    """As in "1 stroke" and "2 strokes"."""
    return f"{number:,} {word}{'' if number == 1 else 's'}"


def short(text: str, most: int) -> str:
    """Cut to a number of characters, if it has more."""
    return text if len(text) <= most else text[: most - 1] + "…"
