"""The scene that is being edited, set out in a sandbox in which no time passes.

So the game's own looks can draw it, and Bullet can say what is under the pointer or beneath a thing.
"""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import numpy as np

from common.levels.errors import LevelError, TablePath
from common.levels.toml.document import Changes
from common.levels.toml.text import Table
from common.rotations import Array
from common.simulation import Physics, Point, Trial
from drop_dummy.body import Body, fittings_of
from drop_dummy.editor.scene.placed import Placed, best_of
from drop_dummy.editor.scene.tables import Kinds, SceneTables, Tables, ends_in, name_in, numbered
from drop_dummy.link import Link, Pivot
from drop_dummy.link.base import read_end
from drop_dummy.physics.links.tie import Tie
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor, Origin
from drop_dummy.rules.links.grips import plain
from drop_dummy.rules.links.linking import key_of
from drop_dummy.rules.scene import GRAVITY, LIMITS, MOST_BODIES, MOST_FITTINGS, MOST_LINKS, Scene

MOVABLE = ("position", "rotation", "velocity", "spin", "motion", "spot", "name")  # they change no look

Added = list[tuple[Any, Origin]]  # things that are new to the sandbox, and have not been started


def look_of(path: TablePath, fields: Table) -> str:
    """Two tables for which this is the same can share one body, by moving it."""
    return path[0][0] + repr([pair for pair in fields.items() if pair[0] not in MOVABLE])


def link_key(path: TablePath, fields: Table, ends: list[Placed | None]) -> object:
    """All that a link depends on. If its two bodies move as one, it need not be made again."""
    bodies = [vars(one.actor.body) for one in ends if one]
    start = bodies[0]["position"] if len(bodies) == 2 else (0, 0, 0)
    offsets = [round(a - b, 3) for keys in bodies for a, b in zip(keys["position"], start, strict=True)]
    rotations = [keys["rotation"] for keys in bodies]
    return path, repr(fields), *ends, *offsets, *rotations


class StillScene:
    def __init__(self, kinds: Kinds, arena: ModuleType) -> None:
        scene = Scene("", Physics(GRAVITY), [], arena=arena)
        self.kinds = kinds
        self.sandbox = Sandbox(scene, kinds.bodies, kinds.fittings, 0, kinds.links)
        self.tables = SceneTables({}, kinds)
        self.placed: dict[TablePath, Placed] = {}
        self.path_of: dict[Actor, TablePath] = {}
        self.links: dict[TablePath, Link | None] = {}  # None for one that cannot be made
        self.made: dict[object, Link | None] = {}  # the same, by link_key()

    def show(self, tables: SceneTables, changes: Changes | None = None) -> None:
        """Make the sandbox match some tables, with changes laid over them. What is right already is kept."""
        sandbox, things = self.sandbox, tables.with_changes(changes or {})
        is_new = tables is not self.tables
        self.tables = tables
        added = self.show_bodies({path: things[path] for path in tables.bodies})
        if added or is_new:
            self.number_bodies()
        added += self.show_links({path: things[path] for path in tables.links})
        # A look may need what on_start() sets, but nothing may move.
        with Trial(), sandbox.during("resuming"):
            for thing, origin in added:
                with contextlib.suppress(Exception):  # the advice reports it
                    sandbox.start(thing, origin)
        sandbox.moves += 1
        sandbox.events.clear()

    def fitting_count(self) -> int:
        return sum(len(actor.fitted) for actor in self.sandbox.actors)

    def check_room(self, names: list[str], fittings: int = 0) -> None:
        """Raises LevelError if more tables of these names, or more fittings, would pass a limit."""

        def check(what: str, count: int, more: int, limit: int) -> None:
            if more and count + more > limit:
                raise LevelError(f"a scene holds {limit} {what} at most")

        groups = [self.kinds.at(path).group for path in self.tables.bodies]
        new_groups = [self.kinds.bodies[name].group for name in names if name in self.kinds.bodies]
        check("things", len(groups), len(new_groups), MOST_BODIES)
        check("links", len(self.tables.links), len(names) - len(new_groups), MOST_LINKS)
        check("things fixed on", self.fitting_count(), fittings, MOST_FITTINGS)
        for group, limit in LIMITS.items():
            check(group.lower(), groups.count(group), new_groups.count(group), limit)

    def middle_of(self, path: TablePath) -> Point:
        one = self.placed.get(path)
        corners = one.bounds if one else self.ends_of(path)
        return plain(corners.mean(0))

    # Bodies

    def show_bodies(self, tables: Tables) -> Added:
        """Keep the bodies that are right, move spare ones that look right, and make the rest."""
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
        for unused in spares.values():
            for one in unused:
                self.sandbox.remove(one.actor.body)
        new = {path: self.put_in(path, fields) for path, fields in tables.items() if path not in self.placed}
        self.placed |= new
        self.placed = {path: self.placed[path] for path in tables}
        self.path_of = {one.actor: path for path, one in self.placed.items()}
        actors = [one.actor for one in new.values()]
        bodies: Added = [(actor.body, actor.origin) for actor in actors]
        return bodies + [(one.fitting, one.origin) for actor in actors for one in actor.fitted]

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
        except Exception:  # a mod can raise anything, and the advice reports it
            place: Table = {key: fields[key] for key in ("position", "rotation") if key in fields}
            body, own = best_of(Body, place), []
        for (step,), table in numbered(fields, kinds):
            with contextlib.suppress(LevelError, IndexError):
                fitting = best_of(kinds[step[0]], table)
                body.site_of(fitting)  # it raises IndexError if the body has no such part
                fittings[step] = fitting
        room = max(0, MOST_FITTINGS - self.fitting_count()) if own or fittings else 0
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

    def show_links(self, tables: Tables) -> Added:
        sandbox, old = self.sandbox, self.made
        added: Added = []
        self.links, self.made = {}, {}
        for path, fields in tables.items():
            ends = [self.at_end(end) for end in ends_in(fields)]
            key = link_key(path, fields, ends)
            if key in old:
                link = old.pop(key)
            elif link := self.join(path, fields, ends):
                added.append((link, sandbox.links[key_of(link)].origin))
            self.links[path] = self.made[key] = link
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
        except Exception:  # the advice reports it
            return None

    def tie_of(self, path: TablePath) -> Tie | None:
        return self.sandbox.tie_of(link) if (link := self.links.get(path)) else None

    def is_pivot(self, path: TablePath) -> bool:
        tie = self.tie_of(path)
        return tie is not None and isinstance(tie.constraint, Pivot)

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
