"""Adds links to the arena and removes them, keeping their memory and the physics in step."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray
from pydantic import ValidationError

from common.faults import ModError
from common.levels.errors import LevelError, TableStep, in_table
from common.mods.tunables import checker
from common.scripting.game_object import Key, home_of
from common.scripting.store import freeze
from common.simulation import Event
from drop_dummy.body import Body
from drop_dummy.link import Distance, End, Link, Pivot
from drop_dummy.link.base import read_ends
from drop_dummy.link.constraints import SHORTEST
from drop_dummy.physics.links.tie import Attachment, Tie, group_of, is_tethered
from drop_dummy.rules.actor import Actor, Origin
from drop_dummy.rules.links.grips import (
    Grip,
    actor_named,
    attachments_for,
    check_attachments,
    end_for,
    grip_for,
    meeting_at_pivot,
)
from drop_dummy.rules.motion import Motion
from drop_dummy.rules.scene import MOST_LINKS


class Linked(NamedTuple):
    """A link that is in the arena. It never changes, so snapshots can share it."""

    link: Link
    origin: Origin
    number: int  # how many links were made before it
    grips: tuple[Grip, ...]

    @property
    def color(self) -> str:
        return self.link.color or self.link.colors[self.number % len(self.link.colors)]


class Linking(Motion):
    held_keys: frozenset[str] = frozenset()  # like the hand, they are the player's, and no part of a snapshot

    def empty(self) -> None:
        super().empty()
        self.links: dict[Key, Linked] = {}
        self.ties: dict[Key, Tie] = {}

    # For the hooks

    def find(self, kind: type | str) -> tuple[Any, ...]:
        """It also takes a link's name."""
        return super().find(kind) or tuple(one.link for one in self.links.values() if one.link.name == kind)

    def add(self, thing: Any, on: Body | None = None) -> Any:
        """It also takes a link. Past the limit, the oldest link goes."""
        if self.resuming or not isinstance(thing, Link):
            return super().add(thing, on)
        linked = self.join(thing)
        if len(self.links) > MOST_LINKS:
            self.remove(min(self.links.values(), key=lambda one: one.number).link)
            self.events.append(Event("reused", source=linked.link))
        self.start(linked.link, linked.origin)
        return linked.link

    def remove(self, thing: Any) -> None:
        if self.resuming:
            return
        if isinstance(thing, Link) and self.has(thing):
            self.detach(key_of(thing))
        elif isinstance(thing, Body):
            for link in self.links_on(thing):
                self.remove(link)
        super().remove(thing)

    def links_on(self, body: Body) -> list[Link]:
        actor = self.actor_of(body)
        return [self.links[key].link for key in self._keys_on(actor)] if actor else []

    # For the rules

    def tie_of(self, link: Link) -> Tie:
        return self.ties[key_of(link)]

    def actors_of(self, link: Link) -> list[Actor | None]:
        return [self.by_key.get(grip.key) for grip in self.links[key_of(link)].grips]

    def exact_ends(self, link: Link) -> list[End]:
        """Ends that would make a link again just as it is, however its bodies have moved. They have names."""
        is_pivot = isinstance(self.tie_of(link).constraint, Pivot)
        return [
            end_for(actor, grip.piece, grip.point, grip.frame if is_pivot else None)
            for actor, grip in zip(self.actors_of(link), self.links[key_of(link)].grips, strict=True)
        ]

    def linked_to(self, actor: Actor) -> list[Actor]:
        """A body, and all the moving bodies that links lead to from it."""
        ties = group_of(actor.rig, self.world.links.ties)
        rigs = {actor.rig, *(rig for tie in ties for rig in tie.movers)}
        return [other for other in self.actors if other.rig in rigs]

    def set_links(self, links: Sequence[Linked], forces: NDArray[Any]) -> None:
        """Go back to a snapshot's links, once its bodies and its memory are in place."""
        wanted = {one.origin.key: one._replace(link=self.things[one.origin.key]) for one in links}
        for key in [key for key, one in self.links.items() if one != wanted.get(key)]:
            self.detach(key)
        for (key, one), force in zip(wanted.items(), forces, strict=True):
            if key not in self.links:
                self.attach(one)
            self.ties[key].force[:] = force
        self.links = wanted

    def _keys_on(self, actor: Actor) -> list[Key]:
        ties = self.ties.items() if actor.rig.ties else ()
        return [key for key, tie in ties if tie in actor.rig.ties]

    def join(self, link: Link) -> Linked:
        """Like add(), but with no limit and no call of on_start(). Raises ValueError if it cannot be made."""
        is_copy = home_of(link) is not None
        link = link.model_copy() if is_copy else link
        ends = read_ends(link.ends)
        actors = [self._actor_at(end.body) for end in ends]
        attachments = attachments_for(ends, actors)
        check_attachments(attachments, self.arena.corners())
        if "length" in type(link).model_fields and "length" not in link.model_fields_set:
            distance = math.dist(attachments[0].place(), attachments[1].place())
            if distance < SHORTEST:
                raise ValueError('its ends are in the same place: give it a "length", or use a hinge')
            link.length = distance
            link.model_fields_set.add("length")
        constraint = self.constraint_of(link)
        if isinstance(constraint, Pivot):
            attachments = meeting_at_pivot(ends, attachments, constraint.axis)
        link.ends = tuple(end._replace(body=a and a.name) for end, a in zip(ends, actors, strict=True))
        if is_copy:
            freeze(link)  # so that keep() copies its lists too
        return self.put_link(link, tuple(map(grip_for, actors, attachments)))

    def join_all(self, links: Mapping[TableStep, Link]) -> None:
        """Make a scene's links. Raises LevelError, with the link's place in the file."""
        for (name, index), link in links.items():
            with in_table(name, index):
                try:
                    self.join(link)
                except ValueError as error:
                    raise LevelError(str(error), key="ends") from None

    def _actor_at(self, body: Body | str | None) -> Actor | None:
        if isinstance(body, str):
            return actor_named(body, self.actors)
        if body and not self.has(body):
            raise ValueError(f"the {type(body).__name__} at one end is not in the arena: add() it first")
        return self.actor_of(body)

    def rejoin(self, link: Link, grips: Sequence[Any], number: int, key: Key, by_start: bool) -> None:
        """Make a link from before a reload or from an autosave, unless what it joined has gone or changed."""
        grips = tuple(Grip(*grip) for grip in grips)
        rigs = [(self.by_key[grip.key].rig, grip.piece) for grip in grips if grip.key in self.by_key]
        is_whole = len(set(rigs)) == sum(grip.key is not None for grip in grips)
        if is_whole and all(0 <= n < len(rig.ids) for rig, n in rigs) and any(rig.mass for rig, _ in rigs):
            self.made["links"], self.starting = number, by_start
            self.put_link(link, grips, key)
            self.starting = False

    def put_link(self, link: Link, grips: tuple[Grip, ...], key: Key = None) -> Linked:
        linked = Linked(*self.keep(link, key), self.made["links"], grips)
        self.made["links"] += 1
        self.attach(linked)
        return linked

    def attach(self, linked: Linked) -> None:
        """Tell the physics of a link whose memory is in place."""
        actors = [self.by_key.get(grip.key) for grip in linked.grips]
        pairs = zip(actors, linked.grips, strict=True)
        ends = tuple(Attachment(actor.rig if actor else None, *grip[1:]) for actor, grip in pairs)
        tie = Tie(ends, self.constraint_of(linked.link), strength_of(linked.link))
        self.links[linked.origin.key], self.ties[linked.origin.key] = linked, tie
        self.world.links.add(tie)
        self._renew(actors)

    def detach(self, key: Key) -> None:
        self.world.links.remove(self.ties.pop(key))
        self._renew([self.by_key.get(grip.key) for grip in self.links.pop(key).grips])

    def _renew(self, actors: list[Actor | None]) -> None:
        """A body's drag and its sleep depend on whether it is linked."""
        for actor in actors:
            if actor and not actor.rig.fixed:
                self.world.update(actor.rig, actor.body)
                actor.rig.wake()

    def wake_all(self) -> None:
        """Linked bodies sleep only as the whole world does."""
        super().wake_all()
        self.world.activity.all_asleep &= not self.links

    def take_out(self, actor: Actor) -> None:
        for key in self._keys_on(actor):
            self.detach(key)
        super().take_out(actor)

    def constraint_of(self, link: Link) -> Distance | Pivot:
        """What a link's constraint() returns, checked. One bad number would spread to all that is linked."""
        made: Any = link.constraint(self)
        if not isinstance(made, Distance | Pivot):
            message = f"constraint() should return a Distance or a Pivot. It gave {made!r}."
            raise ModError.at(type(link), message, "constraint")
        kind: Any = type(made)
        try:
            checked = checker(kind).validate_python(made._asdict())
        except ValidationError as error:
            fault = error.errors()[0]
            problem = fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
            message = (
                f"the {fault['loc'][0]} of its {type(made).__name__} is {fault['input']!r}, which {problem}"
            )
            raise ModError.at(type(link), message, "constraint") from None
        return checked

    def apply_changes(self) -> None:
        for key in sorted(self.things.dirty & self.links.keys()) if self.links else ():
            link = self.links[key].link
            self.world.links.change(self.ties[key], self.constraint_of(link), strength_of(link))
        super().apply_changes()

    def hold_key(self, key: str) -> bool:
        """Note that a key has gone down or up. Returns whether a link listens to it."""
        if key == "focus lost":
            names, self.held_keys = self.held_keys, frozenset()
        else:
            names = frozenset([key.removesuffix(" up")])
            self.held_keys = self.held_keys - names if key.endswith(" up") else self.held_keys | names
        listeners = {
            one.origin.key for one in self.links.values() if names.intersection(one.link.listens_to())
        }
        if listeners:
            self.things.dirty |= listeners
            self.apply_changes()
        return bool(listeners)

    def key_groups(self) -> list[tuple[str, ...]]:
        """The keys that each link, and each thing with a switch, listens to. No group is given twice."""
        things = (*(one.link for one in self.links.values()), *self.with_hook("on_key"))
        groups = (tuple(thing.listens_to()) for thing in things if hasattr(thing, "listens_to"))
        return list(dict.fromkeys(filter(None, groups)))

    def driven(self) -> Actor | None:
        """The vehicle, if any, that the held keys drive: a linked body that nothing ties to one place."""
        links = (one.link for one in self.links.values() if self.held_keys & {*one.link.listens_to()})
        actor = next((self.actors_of(link)[0] for link in links), None)
        ties = group_of(actor.rig, self.world.links.ties) if actor else []
        return actor if ties and not is_tethered(ties) else None

    def snap(self, tie: Tie) -> None:
        link = next(self.links[key].link for key, other in self.ties.items() if other is tie)
        self.emit("snap", link)
        link.on_snap(self)
        self.remove(link)
        self.apply_changes()


def key_of(link: Link) -> Key:
    return home_of(link).key  # type: ignore[union-attr]


def strength_of(link: Link) -> float:
    return math.inf if link.strength is None else link.strength
