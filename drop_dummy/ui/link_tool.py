"""Makes a link from a drag or from two clicks, and shows it meanwhile."""

import math
from collections.abc import Callable

import numpy as np

from common.faults import ModError
from common.input.controls import CLICK_SLOP
from common.rotations import Array, unit
from common.view import Pixel, View
from common.words import capitalised
from drop_dummy.link import Distance, Link
from drop_dummy.physics.links.tie import Tie
from drop_dummy.rules import Sandbox
from drop_dummy.rules.links.making import has_axis, make_link
from drop_dummy.rules.links.mounting import Spot, plan_hinge
from drop_dummy.view.links.link_looks import Shown

ONWARD = "Now point at another thing, at the floor, or up in the air"
MADE = "To change a link, press Done and click it"


class LinkTool:
    def __init__(self, sandbox: Sandbox, notify: Callable[[str], None]) -> None:
        self.sandbox, self.notify = sandbox, notify
        self.first: Spot | None = None  # where the link starts, until it has its second end
        self.pressed_at: Pixel | None = None  # while that first press lasts
        self.preview: list[Shown] = []
        self.advice = ""
        self.has_made_one = False

    def cancel(self) -> None:
        self.first = self.pressed_at = None

    def spot_at(self, view: View, pixel: Pixel) -> Spot:
        """A pixel of floor or of sky has no one depth. The point is put level with the first end, as seen
        from the camera, unless the floor is nearer. So a drag upward goes into the air.
        """
        ray = view.ray(pixel)
        hit = self.sandbox.world.ray(view.eye, ray)
        if hit and (actor := self.sandbox.owner_of(hit)):
            return Spot.on(actor, actor.rig.ids.index(hit.part_id), np.array(hit.point))
        least, most = self.sandbox.arena.corners()
        floor = np.array(view.ground_under(pixel).at_height(0))
        place, away = floor, -facing(view)
        if self.first or (floor != floor.clip(least, most)).any():
            depth = ((self.first.place if self.first else np.zeros(3)) - view.eye) @ away
            air = view.eye + ray * depth / max(float(ray @ away), 1e-6)
            place = air if air[1] > 0 else floor
        return Spot.on(None, 0, place.clip(least, most))

    def press(self, kind: type[Link], view: View, pixel: Pixel) -> None:
        if self.first:
            self.finish(kind, view, pixel)
        else:
            self.first, self.pressed_at = self.spot_at(view, pixel), pixel

    def release(self, kind: type[Link], view: View, pixel: Pixel) -> None:
        """After a click that has not moved, it waits for a second one."""
        if self.pressed_at and math.dist(self.pressed_at, pixel) > CLICK_SLOP:
            self.finish(kind, view, pixel)
        self.pressed_at = None

    def has_started(self) -> bool:
        """The thing at the first end may have been deleted, or undone."""
        if self.first and self.first.actor and self.first.actor not in self.sandbox.actors:
            self.cancel()
        return self.first is not None

    def finish(self, kind: type[Link], view: View, pixel: Pixel) -> None:
        if self.has_started() and self.first:
            try:
                make_link(self.sandbox, kind, self.first, self.spot_at(view, pixel), facing(view))
            except ModError:
                raise
            except ValueError as error:
                self.notify(capitalised(str(error)))
            else:
                if not self.has_made_one:
                    self.notify(MADE)
                self.has_made_one = True
        self.cancel()

    def refresh(self, kind: type[Link] | None, view: View, pixel: Pixel) -> None:
        """Work out the preview and the advice."""
        self.preview, self.advice = [], kind.hint if kind else ""
        if not (kind and self.has_started() and self.first):
            return
        first, second = self.first, self.spot_at(view, pixel)
        verb = "Let go" if self.pressed_at else "Click"
        self.advice = f"{verb} to join {name_at(first)} to {name_at(second)}"
        if not (first.at.mover or second.at.mover):
            self.advice = "Now point at a thing that can move"
        elif first.actor is second.actor and first.at.piece == second.at.piece:
            self.advice = ONWARD
            if has_axis(kind) and first.is_rigid:
                self.advice += f". Or {verb.lower()} here, and it turns on the spot"
        elif has_axis(kind):
            try:
                plan = plan_hinge(first, second, facing(view))
                first, second = plan.guest, Spot.on(plan.host.actor, plan.host.at.piece, plan.pivot)
            except ValueError as error:
                self.advice = capitalised(str(error))
        length = math.dist(first.place, second.place)
        tie = Tie((first.at, second.at), Distance(length, length), math.inf)
        self.preview = [(kind.joining(first.end(), second.end()), tie, kind.colors[0])]


def facing(view: View) -> Array:
    """The level direction towards the camera."""
    return unit(view.axes[2] * (-1, 0, -1))


def name_at(spot: Spot) -> str:
    if spot.actor:
        return spot.actor.name
    return "a point in the air" if spot.place[1] > 0 else "the floor"
