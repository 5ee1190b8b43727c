"""After a reload: makes each body anew from the new code, and puts it where the old one lay."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from common.things import Kind
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.drop_spot import find_room

if TYPE_CHECKING:
    from drop_dummy.rules.sandbox import Sandbox


def in_new_class(old: Any, kinds: Mapping[str, type[Kind]]) -> Kind | None:
    """The same thing in its new class, unless its file has gone."""
    for kind in kinds.values():
        if (kind.__module__, kind.__name__) == (type(old).__module__, type(old).__name__):
            given = old.model_dump(exclude_unset=True, exclude={"pose", "motion"})
            return kind(**{key: value for key, value in given.items() if key in kind.model_fields})
    return None


def carry_over(was: Any, sandbox: "Sandbox") -> None:
    body = in_new_class(was.body, sandbox.kinds)
    if body is None:
        return
    sandbox.made[type(body).__name__] = was.number  # so that it keeps its turn at the colours
    poses, velocities = was.rig.poses(), was.rig.true_velocities()
    sound = np.isfinite([poses.sum(), velocities.sum()]).all()
    # The shapes' classes are new too, so the pieces are compared as text.
    if sound and not was.rig.fixed and repr(body.assembly().pieces) == repr(was.rig.parts):
        actor = sandbox.add(body, poses, fittings=())
        actor.rig.launch(velocities)
        carry_fittings(was, actor, sandbox)
    elif not sound or was.rig.fixed or (body.comes_with() and was.fitted and not was.body.pose):
        actor = sandbox.add(body)
    else:  # it has another shape now, so drop it in again from above where it was
        position = find_room(sandbox.world, body.bounds() - body.position, (poses[0, 0], 0, poses[0, 2]))
        actor = sandbox.add(body.model_copy(update={"position": position or body.position}))
        carry_fittings(was, actor, sandbox)
    actor.name = was.name


def carry_fittings(was: Any, actor: Actor, sandbox: "Sandbox") -> None:
    for one in was.fitted:
        fitting = in_new_class(one.fitting, sandbox.fitting_kinds)
        if fitting and one.part < len(actor.rig.ids) and not actor.rig.fixed:
            sandbox.fit(actor, fitting, one.part, one.grip, one.number)
