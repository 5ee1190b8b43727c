"""The scene that is being edited, set out in a sandbox in which no time passes.

So the game's own looks can draw it, and Bullet can say what is under the pointer or beneath a thing.
"""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any

import numpy as np

from common.inspector.keys import keys_of
from common.levels.errors import LevelError, TablePath
from common.levels.tables import make
from common.levels.toml_document import Changes, tables_named
from common.levels.toml_text import Table
from common.rotations import Array, from_angles, rotate
from common.simulation import Physics, Trial
from common.things import Kind
from drop_dummy.body import Body, fittings_of
from drop_dummy.editor.tables import Kinds, SceneTables, ends_in, name_in, numbered
from drop_dummy.link import Link, Pivot
from drop_dummy.link.base import read_end
from drop_dummy.physics.links.tie import Tie
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor, Fitted
from drop_dummy.rules.links.linking import key_of
from drop_dummy.rules.scene import GRAVITY, MOST_FITTINGS, Scene

MOVABLE = ("position", "rotation", "velocity", "spin", "motion", "spot", "name")  # they change no look


def best_of(kind: type[Kind], fields: Table) -> Kind:
    """A thing from those of a table's keys that are right. Raises LevelError if no more can be left out."""
    fields = {key: value for key, value in fields.items() if key in kind.model_fields}
    stand_ins = {name: key.sample for name, key in keys_of(kind).items() if key.is_needed}
    while True:
        try:
            return make(kind, stand_ins | fields)
        except LevelError as error:
            if fields.pop(error.place.key, None) is None:
                raise


def laid_over(fields: Table, changes: Table) -> Table:
    return {key: value for key, value in (fields | changes).items() if value is not None}


def own_box(body: Body) -> Array:
    """The lowest and the highest corner of the box round a body, in its own axes."""
    if body.pose:
        return body.model_copy(update={"position": (0, 0, 0), "rotation": (0, 0, 0)}).bounds()
    parts = body.assembly().parts
    middles = np.array([part.position for part in parts])
    reach = np.array([part.shape.reach(np.array(part.rotation)) for part in parts])
    return np.array([(middles - reach).min(0), (middles + reach).max(0)])


@dataclass(eq=False)
class Placed:
    """A body in the sandbox, with the table that it stands for."""

    actor: Actor
    fields: Table
    listed: list[tuple[str, int]]  # the steps to its fittings' tables. They are the last of its fittings.
    bounds: Array = field(default_factory=lambda: np.zeros((2, 3)))  # of the upright box round it

    @cached_property
    def box(self) -> Array:
        return own_box(self.actor.body)

    def key(self, name: str) -> Array:
        """Its position, rotation, velocity or spin, as the table has it."""
        return np.array(vars(self.actor.body)[name], float)

    def in_arena(self, points: Any) -> Array:
        """Where some places in its own axes are."""
        return rotate(from_angles(*self.key("rotation")), points) + self.key("position")

    @property
    def fitted(self) -> dict[tuple[str, int], Fitted]:
        return dict(zip(self.listed[::-1], self.actor.fitted[::-1], strict=False))


def look_of(path: TablePath, fields: Table) -> str:
    """Two tables for which this is the same can share one body, by moving it."""
    return path[0][0] + repr([pair for pair in fields.items() if pair[0] not in MOVABLE])


class StillScene:
    tables: SceneTables

    def __init__(self, kinds: Kinds, arena: ModuleType) -> None:
        scene = Scene("", Physics(GRAVITY), [], arena=arena)
        self.kinds, self.sandbox = kinds, Sandbox(scene, kinds.bodies, kinds.fittings, 0, kinds.links)
        self.placed: dict[TablePath, Placed] = {}
        self.path_of: dict[Actor, TablePath] = {}
        self.links: dict[TablePath, Link | None] = {}  # None for one that cannot be made
        self.made: dict[object, Link | None] = {}  # the same, by all that each depends on

    def show(self, tables: SceneTables, changes: Changes | None = None) -> None:
        """Make the sandbox match some tables, with changes laid over them. What is right already is kept."""
        things, is_new = tables.bodies | tables.links, tables is not getattr(self, "tables", None)
        for path, new in (changes or {}).items():
            if len(path) > 1:  # a fitting's table is in its body's
                (name, index), others = path[1], tables_named(things[path[:1]], path[1][0])
                new = {name: [*others[:index], laid_over(others[index], new), *others[index + 1 :]]}
            if path[:1] in things:
                things[path[:1]] = laid_over(things[path[:1]], new)
        self.tables, sandbox = tables, self.sandbox
        added = self.show_bodies({path: things[path] for path in tables.bodies})
        if added or is_new:
            self.number_bodies()
        added += self.show_links({path: things[path] for path in tables.links})
        with (
            Trial(),
            sandbox.during("resuming"),
        ):  # a look may need what on_start() sets, but nothing may move
            for thing, origin in added:
                with contextlib.suppress(Exception):  # the solver reports it
                    sandbox.start(thing, origin)
        sandbox.moves += 1
        sandbox.events.clear()

    # Bodies

    def show_bodies(self, tables: dict[TablePath, Table]) -> list[tuple[Any, Any]]:
        """Returns each thing that it has added, with its origin."""
        old, self.placed = self.placed, {}
        for path, fields in tables.items():
            if path in old and (old[path].fields is fields or old[path].fields == fields):
                self.placed[path] = old.pop(path)
        spares = defaultdict(list)
        for path, one in reversed(old.items()):
            spares[look_of(path, one.fields)].append(one)
        for path in [path for path in tables if path not in self.placed]:
            if same := spares.get(look_of(path, tables[path])):
                self.placed[path] = self.move(same.pop(), tables[path])
        for one in (one for some in spares.values() for one in some):
            self.sandbox.remove(one.actor.body)
        new = {path: self.put_in(path, fields) for path, fields in tables.items() if path not in self.placed}
        self.placed |= new
        self.placed = {path: self.placed[path] for path in tables}
        self.path_of = {one.actor: path for path, one in self.placed.items()}
        actors = [one.actor for one in new.values()]
        return [(a.body, a.origin) for a in actors] + [
            (f.fitting, f.origin) for a in actors for f in a.fitted
        ]

    def move(self, one: Placed, fields: Table) -> Placed:
        body, rig, was = one.actor.body, one.actor.rig, one.key("position")
        made = best_of(type(body), {key: fields[key] for key in MOVABLE if key in fields})
        is_turned = vars(made)["rotation"] != vars(body)["rotation"]
        vars(body).update({key: vars(made)[key] for key in MOVABLE if key in vars(made)})
        if is_turned:
            self.put_back(one)
        else:  # this is much quicker
            self.sandbox.world.shift(rig, one.key("position") - was)
            one.bounds = one.bounds + one.key("position") - was
        one.fields = fields
        return one

    def put_back(self, one: Placed) -> None:
        """Put a body where its table says."""
        self.sandbox.world.move(one.actor.rig, one.actor.body.poses(one.actor.assembly))
        one.bounds = one.actor.rig.bounds()

    def put_in(self, path: TablePath, fields: Table) -> Placed:
        """A body that cannot be made is shown as a plain box, and a fitting that cannot is left out."""
        kinds, fittings = self.kinds.fittings, {}
        try:
            body = best_of(self.kinds.at(path), fields | {"motion": ()})
            if len(body.pose) not in (0, len(body.assembly().pieces), len(body.assembly().parts)):
                body.pose = ()
            own = [one for one in fittings_of(body) if type(one) not in map(kinds.get, fields)]
        except Exception:  # a mod can raise anything, and the solver reports it
            body, own = best_of(Body, {key: fields[key] for key in MOVABLE[:2] if key in fields}), []
        for (step,), table in numbered(fields, kinds):
            with contextlib.suppress(LevelError, IndexError):
                body.site_of(fitting := best_of(kinds[step[0]], table))
                fittings[step] = fitting
        room = (
            max(0, MOST_FITTINGS - sum(len(actor.fitted) for actor in self.sandbox.actors if actor.fitted))
            if own or fittings
            else 0
        )
        actor = self.sandbox.put_in(body, fittings=[*own, *fittings.values()][:room])
        return Placed(actor, fields, list(fittings)[: max(0, room - len(own))], actor.rig.bounds())

    def number_bodies(self) -> None:
        """Give each the name and the colour that it will have in play."""
        counts = Counter[object]()
        for path, one in self.placed.items():
            actor = one.actor
            actor.name, actor.number = self.tables.names[path], counts[type(actor.body)]
            actor.fitted = tuple(
                fit._replace(number=n) for n, fit in enumerate(actor.fitted, counts["fitted"])
            )
            counts.update({type(actor.body): 1, "fitted": len(actor.fitted)})
        self.sandbox.edits += 1

    # Links

    def show_links(self, tables: dict[TablePath, Table]) -> list[tuple[Any, Any]]:
        sandbox, old, added = self.sandbox, self.made, []
        self.links, self.made = {}, {}
        for path, fields in tables.items():
            ends = [self.at_end(end) for end in ends_in(fields)]
            bodies = [vars(one.actor.body) for one in ends if one]
            start = bodies[0]["position"] if len(bodies) == 2 else (0, 0, 0)  # two may move as one
            places = [
                (round(a - b, 3), keys["rotation"])
                for keys in bodies
                for a, b in zip(keys["position"], start, strict=True)
            ]
            key = path, repr(fields), *ends, *places
            if key not in old:
                old[key] = self.join(path, fields, ends)
                added += [(link, sandbox.links[key_of(link)].origin) for link in [old[key]] if link]
            self.links[path] = self.made[key] = old.pop(key)
        for link in old.values():
            if link and sandbox.has(link):
                sandbox.remove(link)
        return added

    def at_end(self, end: Any) -> Placed | None:
        return self.placed.get(self.tables.named.get(name_in(end) or "", ()))

    def join(self, path: TablePath, fields: Table, bodies: list[Placed | None]) -> Link | None:
        try:
            ends = [
                read_end(end)._replace(body=one.actor.body) if one else end
                for end, one in zip(ends_in(fields), bodies, strict=True)
            ]
            return self.sandbox.join(best_of(self.kinds.at(path), fields | {"ends": ends})).link
        except Exception:  # the solver reports it
            return None

    def tie_of(self, path: TablePath) -> Tie | None:
        return self.sandbox.tie_of(link) if (link := self.links.get(path)) else None

    def is_pivot(self, path: TablePath) -> bool:
        return bool((tie := self.tie_of(path)) and isinstance(tie.constraint, Pivot))

    def ends_of(self, path: TablePath) -> Array:
        """Where the two ends of a link or a fitting are. An end that is at fault hangs above the other."""
        if tie := self.tie_of(path):
            return np.array(tie.places())
        if len(path) > 1:
            one = self.placed[path[:1]]
            if fitted := one.fitted.get(path[1]):
                return np.array(one.actor.ends_of(fitted, one.actor.rig.poses(), 0))
            return one.key("position") + np.array([(0, 0, 0), (0, 2, 0)])
        known = {}
        for number, end in enumerate(ends_in(self.tables.links[path])[:2]):
            with contextlib.suppress(ValueError):
                if body := self.at_end(end):
                    known[number] = body.key("position")
                elif not name_in(end):
                    known[number] = np.array(read_end(end).at)
        loose = next(iter(known.values()), np.zeros(3)) + np.array([1, 3, 0])
        return np.array([known.get(0, loose), known.get(1, loose if known else np.zeros(3))])

    def joined_to(self, paths: Iterable[TablePath]) -> list[TablePath]:
        """Some things, and all that must move with them: what hinges and welds join them to, and those."""
        neighbours = defaultdict(list)
        for link in filter(self.is_pivot, self.links):
            for body in self.tables.joined_by(link):
                neighbours[body].append(link)
                neighbours[link].append(body)
        found = list(paths)
        seen = set(found)
        for path in found:  # the list grows as we go
            found += [other for other in neighbours[path] if other not in seen]
            seen.update(neighbours[path])
        return found
