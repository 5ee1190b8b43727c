"""Small helps for writing to the player."""


def counted(number: int, word: str) -> str:
    """As in "1 stroke" and "2 strokes"."""
    return f"{number:,} {word}{'' if number == 1 else 's'}"
