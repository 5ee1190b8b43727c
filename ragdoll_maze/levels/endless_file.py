"""Reads the level file that asks for generated mazes."""

import re

from common.levels.errors import LevelError, place
from ragdoll_maze.rules.endless import Plan

SMALLEST = 5  # cells each way
SIZE = r"(\d{1,9})[x×](\d{1,9})"
PLAN = re.compile(rf"{SIZE},? +(?:growing +by +{SIZE}(?P<tiles>,? +with +tiles)?|(?P<daily>each +day))")


def read_plan(text: str, largest: int) -> Plan | None:
    """In place of a map, a file may have a line such as "generate 11x7, growing by 4x2"."""
    if "##" in text:
        return None  # it has a map, so the rest is only a title
    for number, line in enumerate(text.lower().split("\n"), 1):
        if line.split()[:1] == ["generate"]:
            with place(line=number):
                if not (found := PLAN.fullmatch(line.strip().removeprefix("generate").strip())):
                    raise LevelError(
                        "write it like this: generate 11x7, growing by 4x2 (and perhaps: with tiles)"
                    )
                columns, rows, across, down = map(int, found.groups("0")[:4])
                if not SMALLEST <= min(columns, rows) <= max(columns, rows) <= largest:
                    raise LevelError(f"the first maze must be from {SMALLEST} to {largest} cells each way")
            daily = bool(found["daily"])
            return Plan((columns, rows), (across, down), largest, daily, daily or bool(found["tiles"]))
    return None
