"""Describes a course by all that decides how it plays, so that a new name or colour keeps its records.

Records are kept under this text, so its form must stay the same in later releases.
"""

import json
from collections.abc import Iterable
from functools import cache
from typing import get_type_hints

from common.mods.kinds import name_of
from common.things import Color, Thing
from ramp_rally.rules.hole import Layout, Obstacle


@cache
def cosmetic_keys(kind: type[Thing]) -> set[str]:
    """The keys of a kind of thing that change only how it looks."""
    hints = get_type_hints(kind, include_extras=True)
    colors = {key for key, hint in hints.items() if hint in (Color, Color | None)}
    return colors | ({"name", "hint", "world", "landscape"} if kind is Layout else {"color"})


def kind_of(thing: Thing) -> str:
    """The name of a thing's table in a course file."""
    return "hole" if isinstance(thing, Layout) else name_of(type(thing))


def describe(thing: Thing) -> str:
    """A thing's kind and keys. A key at its default is left out, so that new keys can be added later."""
    keys = thing.model_dump_json(exclude=cosmetic_keys(type(thing)), exclude_defaults=True, warnings=False)
    return kind_of(thing) + json.dumps(json.loads(keys, parse_int=_plain, parse_float=_plain), sort_keys=True)


def _plain(number: str) -> float:
    """One spelling for 0, 0.0 and -0.0."""
    return float(number) + 0.0


def describe_course(limit_over_par: int, holes: Iterable[tuple[Layout, list[Obstacle]]]) -> str:
    """The holes count in their order, and the things on a hole in any order."""
    lines = [f"limit_over_par {limit_over_par}"]
    for layout, things in holes:
        lines += [describe(layout), *sorted(map(describe, things))]
    return "\n".join(lines)
