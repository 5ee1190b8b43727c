"""The numbers of a scene that a workbook lists, besides the masses and the sliders."""

from collections.abc import Iterator, Mapping

from common.scripting.game_object import Key
from common.simulation import Setting
from drop_dummy.link import Distance
from drop_dummy.physics.links.tie import Tie
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.links.linking import Linked


def settings_of(
    air: float, actors: list[Actor], links: Mapping[Key, Linked], ties: Mapping[Key, Tie]
) -> Iterator[Setting]:
    yield Setting("", "Density of the air", air, "kg/m³")
    for actor in actors:
        for key in ("friction", "bounce"):
            if key in actor.origin.keys:  # only one that the scene gives is the true coefficient
                yield Setting(actor.name, key.title(), getattr(actor.body, key), "")
    for key, (link, _, number, _) in links.items():
        if isinstance(constraint := ties[key].constraint, Distance):
            name = link.name or f"{type(link).__name__.lower()} {number + 1}"
            yield Setting(name, "Length", constraint.longest, "m")
            if constraint.stiffness:
                yield Setting(name, "Stiffness", constraint.stiffness, "N/m")
                yield Setting(name, "Damping", constraint.damping, "N·s/m")
