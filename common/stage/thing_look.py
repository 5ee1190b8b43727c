"""The picture of one thing in play: made when the thing appears, and removed when it goes."""

from typing import Any

from ursina import Entity

from common.kinematics import ease
from common.scripting.game_object import GameObject, ask_for_look, home_of
from common.simulation import Point
from common.stage.looks import as_look, flash
from common.stage.solid import Solid

FLASH_FADE = 7.0  # per second


def is_plain(look: Entity | None) -> bool:
    """Whether a look is a Solid that has not been moved or turned, and that does not move itself."""
    if not isinstance(look, Solid) or hasattr(look, "update"):
        return False
    return not any(look.position) and not any(look.rotation)


class ThingLook(Solid):
    """The game moves this, and the thing's own look is its child, so that animate() can move that freely."""

    def __init__(self, thing: GameObject, parent: Entity) -> None:
        super().__init__(parent=parent)
        self.thing: Any = thing
        self.home, self.whiteness = home_of(thing), 0.0
        self.look = as_look(ask_for_look(thing), thing)
        if self.look is not None:
            self.look.parent = self
        self.is_plain = is_plain(self.look)

    @property
    def is_there(self) -> bool:
        """False if the thing has no look, or has destroyed it."""
        return self.look is not None and not self.look.isEmpty()

    def takes(self, thing: GameObject) -> bool:
        """Show this thing from now on, if the look fits. A restart's copy does, unless it has changed."""
        if thing is not self.thing:
            homes = self.home, home_of(thing)
            if thing != self.thing or any(
                home is None or home.has_changed or home.look_attributes for home in homes
            ):
                return False
            self.thing, self.home = thing, homes[1]
        return True

    def put(self, place: Point, heading: float) -> None:
        """A plain Solid is itself put there, so that animate() can work from its position."""
        moved = self.look if self.is_plain else self
        if moved is not None and not moved.isEmpty():
            moved.position, moved.rotation_y = place, heading

    def refresh(self, time: float, seconds: float) -> None:
        if self.whiteness:
            self.whiteness = ease(self.whiteness, 0, FLASH_FADE, seconds) if self.whiteness > 0.03 else 0
            flash(self, self.whiteness)
        if self.is_there:
            self.thing.animate(self.look, time)


def flash_look_of(thing: object, looks: dict[Any, ThingLook]) -> None:
    """Turn a thing's look white for a moment, if it has one among these."""
    for look in looks.values():
        if look.thing == thing:
            look.whiteness = 1.0


def match_looks(looks: dict[Any, ThingLook], things: dict[Any, Any], parent: Entity) -> None:
    """Make and remove looks, so that each of the things has one under its key, and nothing else has."""
    for key in [key for key, look in looks.items() if key not in things or not look.takes(things[key])]:
        looks.pop(key).remove()
    looks.update({key: ThingLook(thing, parent) for key, thing in things.items() if key not in looks})
