"""What things that can be switched on and off share: a click, a key, a touch or a timer switches them."""

import random
import re
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator

from common.scripting.game_object import GameObject
from common.simulation import STEP, Point
from common.things import NotNegative
from drop_dummy.body import Body

RESTING = 0.15  # units; a thing that starts this near to a switch does not count as touching it
APPROACH = 1.0  # units; nothing goes further than this in a step


def one_key(key: str) -> str:
    if not re.fullmatch("[a-z0-9]?", key):
        raise ValueError('should be one small letter or one digit, such as "t"')
    if key == "m":
        raise ValueError('cannot be "m", which always mutes the sound')
    return key


class Switched(GameObject):
    """The switch of a Machine, or of a Fitting such as the thruster."""

    on: bool | None = None  # at the start. By default it is off if it waits for one of the next three.
    touch: bool | str = False  # the first touch switches it. With a name, a touch on that body does.
    delay: NotNegative = 0.0  # seconds until it switches: from that touch, or else from the start
    hotkey: Annotated[str, AfterValidator(one_key)] = ""  # it is on while this key is held
    seconds: NotNegative = 0.0  # seconds for which it stays on each time; with 0 there is no limit

    start_sound: ClassVar[str] = "whirr"

    def starts_on(self) -> bool:
        """Whether it is on at the start, if the scene does not say."""
        return True

    def listens_to(self) -> tuple[str, ...]:
        return (self.hotkey,) if self.hotkey else ()

    def run(self, level: Any) -> None:
        """Called in each step while it is on."""

    def switch(self, level: Any, on: bool) -> None:
        if on != self.on:
            self.on = on
            self.switch_time: float | None = level.time + self.seconds if on and self.seconds else None
            level.emit(self.start_sound if on else "click", self, 0.6)
            level.wake_all()  # what it was holding may fall, and what lay still may move

    def on_start(self, level: Any) -> None:
        if self.on is None:
            self.on = self.starts_on() and not (self.touch or self.delay or self.hotkey)
        wait = (0 if self.touch else self.delay) or (self.seconds if self.on else 0)
        self.switch_time = level.time + wait if wait else None
        self.is_keyed = False  # whether its key has switched it on
        sensor = self.sensor(level) if self.touch else None
        self.resting = tuple(level.near(sensor, RESTING, exact=True)) if sensor else ()
        level.wake_all()

    def on_click(self, level: Any) -> None:
        self.switch(level, not self.on)

    def on_key(self, level: Any, key: str) -> None:
        if key == self.hotkey:
            self.switch(level, True)
            self.is_keyed = True

    def on_step(self, level: Any) -> None:
        if self.is_keyed and self.hotkey not in level.held_keys:  # an undo may go back to when it was held
            self.is_keyed = False
            self.switch(level, False)
        if self.touch and self.is_touched(level):
            self.touch, self.resting, self.switch_time = False, (), level.time + self.delay
        if self.switch_time is not None and level.time > self.switch_time - STEP / 2:
            self.switch(level, not self.on)
        if self.on:
            self.run(level)

    # The rest is for the pack.

    def sensor(self, level: Any) -> Body | None:
        """The body that has to be touched. None if it has been deleted."""
        if isinstance(self.touch, str):
            return next((actor.body for actor in level.actors if actor.name == self.touch), None)
        return self if isinstance(self, Body) else level.body_of(self)

    def is_touched(self, level: Any) -> bool:
        """Asking what touches a body is slow, so it first looks for anything that moves near it."""
        sensor = self.sensor(level)
        coming = [thing for thing in level.near(sensor, APPROACH) if thing not in self.resting]
        return bool(coming) and any(thing in coming for thing in level.touching(sensor))

    def keys_now(self, level: Any) -> dict[str, Any]:
        """The keys that make a saved scene go on from this moment."""
        if self.touch and self.sensor(level):
            return {"on": self.on}
        wait = max(0, (self.switch_time or 0) - level.time)
        return {"on": self.on, "touch": False, "delay": round(wait, 4)}


class Machine(Switched, Body):
    """A body with a switch. Unturned, it works along x."""

    fixed: bool = True  # whether it stays where it is put, like scenery
    faces_middle = True
    sound = "clack"

    @property
    def moving_mass(self) -> float:
        """The mass to share among its parts."""
        return 0 if self.fixed else self.mass

    @classmethod
    def dropped(cls, position: Point, chance: random.Random) -> Self:
        """One from the drawer can be dragged about."""
        return cls(position=position, fixed=False)
