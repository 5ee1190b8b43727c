"""A scene's tables: which are bodies and which are links, and the names by which they refer to each other."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from common.levels.errors import LevelError, TablePath
from common.levels.toml.document import Changes, TomlDocument, tables_named
from common.levels.toml.text import Table
from common.mods.kinds import find_kinds
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting
from drop_dummy.link import Link
from drop_dummy.rules.population import unused_name
from drop_dummy.rules.scene import MOST_BODIES, MOST_LINKS

Tables = dict[TablePath, Table]


class Kinds:
    """Every kind of thing, a mod's included, by its name in scene files."""

    def __init__(self) -> None:
        self.bodies = find_kinds("drop_dummy.entities", Body)
        self.fittings = find_kinds("drop_dummy.entities", Fitting)
        self.links = find_kinds("drop_dummy.entities", Link)

    def at(self, path: TablePath) -> Any:
        """The kind of the thing that a table describes."""
        name = path[-1][0]
        return self.fittings[name] if len(path) > 1 else self.bodies.get(name) or self.links[name]


def numbered(
    table: Table, kinds: Collection[str], parent: TablePath = ()
) -> Iterator[tuple[TablePath, Table]]:
    """The tables in a table that are named after one of the kinds, each with its path."""
    for name in (name for name in table if name in kinds):
        for index, fields in enumerate(tables_named(table, name)):
            yield (*parent, (str(name), index)), fields


def ends_in(fields: Table) -> list[Any]:
    """A link's two ends, as the file has them. If it is at fault, there may be more or fewer."""
    return fields["ends"] if isinstance(fields.get("ends"), list) else []


def name_in(end: Any) -> str | None:
    name = end.get("body") if isinstance(end, dict) else end
    return name if isinstance(name, str) else None


def with_name(end: Any, new_names: Mapping[str, str | None]) -> Any:
    """An end, with its body's new name if that has one."""
    name = new_names.get(name_in(end) or "")
    if not name:
        return end
    return end | {"body": name} if isinstance(end, dict) else name


def follow_changes(follow: Any, new_names: Mapping[str, str | None]) -> Table:
    """What changes in a camera's table. Its `follow` may be one name, or a list of them."""
    is_list = isinstance(follow, list)
    names = [str(name) for name in (follow if is_list else [follow]) if name]
    if new_names.keys().isdisjoint(names):
        return {}
    left = [new_names.get(name, name) for name in names]
    left = [name for name in left if name]
    if not left:
        return {"follow": None}
    return {"follow": left if is_list else left[0]}


def laid_over(fields: Table, changes: Table) -> Table:
    return {key: value for key, value in (fields | changes).items() if value is not None}


def merged(*changes: Changes) -> Tables:
    whole: Tables = {}
    for some in changes:
        for path, fields in some.items():
            whole[path] = whole.get(path, {}) | fields
    return whole


class SceneTables:
    """One version of a scene. It never changes: an edit is returned, as changes or as a new document."""

    def __init__(self, top: Table, kinds: Kinds) -> None:
        self.top, self.kinds = top, kinds
        self.bodies = dict(list(numbered(top, kinds.bodies))[:MOST_BODIES])
        self.links = dict(list(numbered(top, kinds.links.keys() - kinds.bodies.keys()))[:MOST_LINKS])
        self.fittings = {path: fields for body in self.bodies for path, fields in self.fittings_on(body)}
        self.things = self.bodies | self.fittings | self.links
        self.names = self.names_of(self.bodies)
        self.named = {name: path for path, name in self.names.items()}
        self.cameras = dict(numbered(top, ["camera"]))

    def fittings_on(self, body: TablePath) -> Iterator[tuple[TablePath, Table]]:
        return numbered(self.bodies[body], self.kinds.fittings, body)

    def with_changes(self, changes: Changes) -> Tables:
        """The bodies' and the links' tables, with changes laid over them."""
        tables = self.bodies | self.links
        for path, new in changes.items():
            top = path[:1]
            if len(path) > 1:  # a fitting's table is in its body's
                name, index = path[1]
                fittings = tables_named(tables[top], name)
                fittings[index] = laid_over(fittings[index], new)
                new = {name: fittings}
            if top in tables:
                tables[top] = laid_over(tables[top], new)
        return tables

    def names_of(self, bodies: Tables) -> dict[TablePath, str]:
        """What the sandbox would call each body: its own name, or an automatic one such as "ball 2"."""
        given = {str(fields["name"]) for fields in bodies.values() if fields.get("name")}
        counts, used, names = Counter[str](), set[str](), {}
        for path, fields in bodies.items():
            kind, own = self.kinds.at(path).__name__, str(fields.get("name", ""))
            counts[kind] += 1
            names[path] = unused_name(own, kind, counts[kind], used, given)
            used.add(names[path])
        return names

    def joined_by(self, link: TablePath) -> set[TablePath]:
        """The bodies that a link is on."""
        return {self.named[name] for name in map(name_in, ends_in(self.links[link])) if name in self.named}

    def naming(self, *bodies: TablePath) -> Tables:
        """The changes that give bodies their automatic names for good, so that a link can rely on them."""
        return {path: {"name": self.names[path]} for path in bodies}

    def references(self, new_names: Mapping[str, str | None], among: Tables | None = None) -> Tables:
        """The changes that make links, `touch` and `follow` use new names. None is for one that is gone."""
        changes: Tables = {}
        for path, fields in (self.things | self.cameras if among is None else among).items():
            new: Table = {}
            ends = ends_in(fields) if path in self.links else []
            if any(name_in(end) in new_names for end in ends):
                new["ends"] = [with_name(end, new_names) for end in ends]
            touch = fields.get("touch")
            if isinstance(touch, str) and touch in new_names:
                new["touch"] = new_names[touch] or True  # it still waits, for a touch on itself
            if path in self.cameras:
                new |= follow_changes(fields.get("follow"), new_names)
            if new:
                changes[path] = new
        return changes

    def renaming(self, body: TablePath, name: str) -> Tables:
        """The changes that give a body another name, or none. Raises LevelError if that cannot be done."""
        old = self.names[body]
        if self.named.get(name, body) != body:
            raise LevelError(f'another thing is called "{name}"')
        if not name and self.references({old: old}):
            raise LevelError("it needs a name, because something else refers to it")
        new = self.names_of(self.bodies | {body: self.bodies[body] | {"name": name}})
        return merged(self.following(new), {body: {"name": name or None}})

    def following(self, new: Mapping[TablePath, str], among: Tables | None = None) -> Tables:
        """The changes that keep each reference on its body, when these become all the bodies' names."""
        new_names = {old: new.get(path) for path, old in self.names.items() if new.get(path) != old}
        return self.references(new_names, among)

    def without(self, document: TomlDocument, paths: Collection[TablePath]) -> TomlDocument:
        """Take things out, and the links on them. Automatic names count on, so references follow them."""
        gone = set(paths) | {link for link in self.links if not self.joined_by(link).isdisjoint(paths)}
        tables = self.things | self.cameras
        left = {path: fields for path, fields in tables.items() if path not in gone and path[:1] not in gone}
        names = self.names_of({path: left[path] for path in self.bodies if path in left})
        outermost = [path for path in gone if len(path) == 1 or path[:1] not in gone]
        return document.with_changes(self.following(names, left)).without_tables(outermost)

    def next_paths(self, names: list[str]) -> list[TablePath]:
        """The paths that some more tables will get."""
        counts = Counter({name: len(tables_named(self.top, name)) for name in set(names)})
        paths: list[TablePath] = []
        for name in names:
            paths.append(((name, counts[name]),))
            counts[name] += 1
        return paths

    def copied(self, paths: Collection[TablePath]) -> list[TablePath]:
        """The bodies among some things, and each link that is on no other body."""
        bodies = set(paths) & self.bodies.keys()
        links = [link for link in self.links if self.joined_by(link) and self.joined_by(link) <= bodies]
        return [path for path in self.bodies if path in bodies] + links

    def naming_copies(self, copies: Mapping[TablePath, str], taken: Collection[str]) -> Tables:
        """The changes that give pasted bodies new names, and turn the pasted references to those.

        `copies` has every pasted table, each with the name of its original if it is a body.
        """
        among = {path: fields for path, fields in self.things.items() if path[:1] in copies}
        linked = {name_in(end) for path in copies if path in self.links for end in ends_in(self.links[path])}
        used, new_names, changes = set(taken), {}, {}
        numbers = Counter[str]()  # the last one that was tried after each stem
        for path, old in copies.items():
            if old and (old in linked or self.bodies[path].get("name")):
                name, stem = old, old.rstrip("0123456789").rstrip() or old
                while name in used:
                    numbers[stem] += 1
                    name = f"{stem} {numbers[stem] + 1}"
                used.add(name)
                new_names[old] = name
                changes[path] = {"name": name}
        return merged(changes, self.references(new_names, among))
