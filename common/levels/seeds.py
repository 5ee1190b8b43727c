"""Seeds for generated levels: one that a player types, and the one that everybody shares for a day."""

import re
from datetime import date

SEED_DIGITS = 9  # so that any seed on show can be typed in
DAY_VARIANT = re.compile(r" day \d{4}-\d\d-\d\d")


def short_seed(seed: int) -> int:
    """The part of a seed that counts."""
    return seed % 10**SEED_DIGITS


def today() -> date:
    """The date on this computer. A level asks once, as it opens, and keeps that day past midnight."""
    return date.today()


def day_seed(day: date) -> int:
    """4 January 2027 gives 20270104."""
    return day.year * 10_000 + day.month * 100 + day.day


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def day_variant(day: date) -> str:
    """The `variant` of a day's level, which gives each day a best result of its own."""
    return f"day {day.isoformat()}"


def without_day(record_name: str) -> str:
    return DAY_VARIANT.sub("", record_name)
