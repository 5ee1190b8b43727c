"""After a reload: makes each body anew from the new code, and puts it where the old one lay."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from common.scripting.packing import name_of
from common.things import Kind
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.drop_spot import find_room

if TYPE_CHECKING:
    from drop_dummy.rules.sandbox import Sandbox


def in_new_class(origin: Any, kinds: Mapping[str, type[Kind]]) -> Kind | None:
    """The same thing in its new class, unless that has gone."""
    for kind in kinds.values():
        if name_of(kind) == name_of(origin.kind):
            given = origin.keys.keys() & kind.model_fields.keys() - {"pose", "motion"}
            return kind(**{key: origin.keys[key] for key in given})
    return None


def carry_over(was: Any, sandbox: "Sandbox") -> None:
    body = in_new_class(was.origin, sandbox.kinds)
    if body is None:
        return
    sandbox.made[type(body).__name__] = was.number  # so that it keeps its turn at the colours
    sandbox.starting, key = was.origin.by_start, was.origin.key
    poses, velocities = was.rig.poses(), was.rig.true_velocities()
    sound = np.isfinite([poses.sum(), velocities.sum()]).all()
    # The shapes' classes are new too, so the pieces are compared as text.
    if sound and not was.rig.fixed and repr(body.assembly().pieces) == repr(was.rig.parts):
        actor = sandbox.put_in(body, poses, (), key)
        actor.rig.launch(velocities)
        carry_fittings(was, actor, sandbox)
    elif not sound or was.rig.fixed or (body.comes_with() and was.fitted and not was.body.pose):
        actor = sandbox.put_in(body, key=key)
    else:  # it has another shape now, so drop it in again from above where it was
        position = find_room(sandbox, body.bounds() - body.position, (poses[0, 0], 0, poses[0, 2]))
        body.position = position or body.position
        actor = sandbox.put_in(body, key=key)
        carry_fittings(was, actor, sandbox)
    actor.name, sandbox.starting = was.name, False


def carry_fittings(was: Any, actor: Actor, sandbox: "Sandbox") -> None:
    for one in was.fitted:
        fitting = in_new_class(one.origin, sandbox.fitting_kinds)
        if fitting and one.part < len(actor.rig.ids) and not actor.rig.fixed:
            sandbox.made["fittings"], sandbox.starting = one.number, one.origin.by_start
            sandbox.fit(actor, fitting, one.part, one.grip, one.origin.key)


def carry_links(old: Any, sandbox: "Sandbox") -> None:
    for one in old.links.values():
        if link := in_new_class(one.origin, sandbox.link_kinds):
            sandbox.rejoin(link, one.grips, one.number, one.origin.key, one.origin.by_start)


def added_at_start(state: Any) -> list[object]:
    """What the things' on_start() added to a scene."""
    return [(name_of(origin.kind), origin.keys) for origin in state.origins() if origin.by_start]
