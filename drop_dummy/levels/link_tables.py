"""Reads a scene's links from its tables, and writes them back."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from common.levels.errors import LevelError, TableStep
from common.levels.tables import take_things
from common.levels.toml.text import Table
from drop_dummy.link import End, Link
from drop_dummy.link.base import write_ends
from drop_dummy.link.constraints import SHORTEST
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Origin
from drop_dummy.rules.scene import MOST_LINKS

DECIMALS = 5


def read_links(table: Table, kinds: Mapping[str, type[Link]]) -> dict[TableStep, Link]:
    """Take the links' tables out of a scene's. Their ends are found when the sandbox is set out."""
    listed = {key: len(value) for key, value in table.items() if key in kinds and isinstance(value, list)}
    room = MOST_LINKS
    for key, count in listed.items():
        if count > room:
            problem = f"there are more links than the limit of {MOST_LINKS}"
            raise LevelError(problem, table=((key, room),), label=f"{key} {room + 1}")
        room -= count
    return take_things(table, kinds, MOST_LINKS)


def link_tables(sandbox: Sandbox, is_written: Callable[[Origin], bool]) -> Iterator[tuple[str, Table]]:
    """Each link's kind and its table, which holds the very same places. Bodies go by their lab names."""
    names = {kind: name for name, kind in sandbox.link_kinds.items()}
    for linked in sandbox.links.values():
        link, origin, actors = linked.link, linked.origin, sandbox.actors_of(linked.link)
        if is_written(origin) and all(is_written(actor.origin) for actor in actors if actor):
            ends = [shortened(end) for end in sandbox.exact_ends(link)]
            fields = origin.keys | {"ends": write_ends(ends), "color": linked.color}
            if "length" in fields:  # a winch may have changed it
                fields["length"] = max(SHORTEST, round(vars(link)["length"], DECIMALS))
            yield names[origin.kind], fields


def shortened(end: End) -> End:
    """An end with fewer decimals, and with no `at` if that is its body's middle."""
    at, rotation = (row and tuple((np.round(row, DECIMALS) + 0.0).tolist()) for row in (end.at, end.rotation))
    return end._replace(at=None if end.body and at == (0, 0, 0) else at, rotation=rotation)
