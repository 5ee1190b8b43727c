"""Turns the player's pointer and keys into commands for the sandbox and turns of the camera."""

import math
from collections.abc import Callable
from functools import partial

from common.input.actions import Action, Handlers
from common.input.controls import CLICK_SLOP, Controls
from common.kinematics import Vec
from common.simulation import Point
from common.view import Pixel, View
from drop_dummy import actions
from drop_dummy.body import Body
from drop_dummy.fitting import Fitting
from drop_dummy.link import Link
from drop_dummy.physics.world import Hit
from drop_dummy.rules import Sandbox, tools
from drop_dummy.rules.links.carrying import carry
from drop_dummy.ui.camera_controls import CameraControls
from drop_dummy.ui.cursor import Cursor
from drop_dummy.ui.link_tool import LinkTool
from drop_dummy.view.camera import OrbitCamera
from drop_dummy.view.lab_camera import side_place
from drop_dummy.view.links.link_looks import LinkLooks

ZOOM_WHEEL = 1.12  # for each notch
LIFT_WHEEL = 0.45  # units for each notch
LIFT_KEYS = 5.0  # units a second
LIFT_BUTTON = 1.4  # units for each step of the Lift button: a little more than the largest cube
MOST_LIFTS = 4
AIM_TIME = 1.2  # seconds after the pointer last moved for which the camera does not move by itself


def action_for(kind: type[Body] | type[Fitting] | type[Link]) -> Action:
    """A prop, a fitting or a link names its own key, in its entity file."""
    name = kind.label or kind.__name__
    return Action(name, (kind.key,), name, of_thing=True)


class Player:
    def __init__(
        self,
        sandbox: Sandbox,
        controls: Controls,
        camera: OrbitCamera,
        link_looks: LinkLooks,
        notify: Callable[[str], None],
    ) -> None:
        self.sandbox, self.controls, self.camera, self.notify = sandbox, controls, camera, notify
        self.tool = ""  # what a click uses: "blast", "delete", "follow", a fitting or a link, or the hand
        self.usual_kind = next((kind for kind in sandbox.kinds.values() if kind.key == "click"), None)
        self.kind = self.usual_kind  # what the hand drops
        self.cursor = Cursor(controls, self.view.width)
        self.click: Pixel | None = None  # where the press was, until the pointer moves away
        self.clicked: Body | Fitting | None = None  # the thing that was pressed, if it has an on_click()
        self.grab_height = 0.0  # the pointer moves the hand over level ground at this height
        self.lifts = 0  # how high a thing rises as it is grabbed, for those with no wheel and no keys
        self.camera_controls = CameraControls(controls, camera, notify)
        self.last_aim = self.cursor.place
        self.link_looks = link_looks
        self.link_tool = LinkTool(sandbox, notify)
        self.clicked_link: Link | None = None  # the link that was pressed...
        self.edit_link: Callable[[Link], None] = lambda link: None  # ...and what a click on it does
        self.aiming_for = 0.0  # seconds more for which the camera waits
        kinds = sorted(set(sandbox.kinds.values()), key=lambda kind: kind.key)
        self.props = [action_for(kind) for kind in kinds if len(kind.key) == 1]
        self.fittings = {action_for(kind): name for name, kind in sandbox.fitting_kinds.items() if kind.key}
        self.links = {action_for(kind): name for name, kind in sandbox.link_kinds.items() if kind.key}
        self.handlers: Handlers = {
            actions.PRESS: self.press_or_release,
            actions.FRAME: camera.frame_everything,
            actions.PAN: self.camera_controls.toggle_pan,
            actions.FOLLOW: self.follow,
            actions.SLOW_MOTION: sandbox.toggle_slow_motion,
            actions.UNDO: lambda: notify("Undone" if sandbox.undo() else "Nothing to undo"),
            actions.BLAST: partial(self.use, "blast"),
            actions.DELETE: partial(self.use, "delete"),
            **{action: partial(self.use, name) for action, name in self.fittings.items()},
            **{action: partial(self.choose, name) for action, name in self.links.items()},
            **{action: partial(self.drop_at_pointer, action.keys[0]) for action in self.props},
        }

    @property
    def view(self) -> View:
        return self.camera.view

    @property
    def link_kind(self) -> type[Link] | None:
        return self.sandbox.link_kinds.get(self.tool)

    def pointed_at(self, fixed_only: bool = False) -> Hit | None:
        return self.sandbox.world.ray(self.view.eye, self.view.ray(self.cursor.place), fixed_only)

    def ground(self) -> Point:
        """The place on the floor or the scenery that is under the pointer. It may be outside the arena."""
        hit = self.pointed_at(fixed_only=True)
        if not hit and self.camera.is_flat:
            return side_place(self.view, self.cursor.place)[0], 0, 0
        return hit.point if hit else self.view.ground_under(self.cursor.place).at_height(0)

    def target(self) -> tools.Target | None:
        """What a tool would act on. A body that moves can be reached through scenery that is not solid."""
        ray = self.sandbox, self.view.eye, self.view.ray(self.cursor.place)
        target = tools.target_of(*ray)
        return target if target and not target.actor.rig.fixed else tools.target_of(*ray, sensors=True)

    def pointed_link(self) -> Link | None:
        if not self.sandbox.links:
            return None
        hit = self.pointed_at()
        surface = hit.point if hit and self.sandbox.owner_of(hit) else None
        link = self.link_looks.link_at(self.view, self.cursor.place, surface)
        return link if link and self.sandbox.has(link) else None  # it may have gone since it was drawn

    def listener(self) -> Body | Fitting | None:
        """The thing under the pointer, if it has an on_click()."""
        listeners = () if self.tool else self.sandbox.with_hook("on_click")
        target = self.target() if listeners else None
        return target.thing if target and target.thing in listeners else None

    def input(self, key: str) -> None:
        if key in actions.CLICK.keys:
            self.cursor.follow_mouse()
            self.aiming_for = AIM_TIME
            self.press()
        elif key == "left mouse up":
            self.release()
        elif key == "focus lost":
            self.click = None
            self.link_tool.cancel()
            self.sandbox.let_go()
        elif key in (*actions.ORBIT.keys, "middle mouse down"):
            self.camera_controls.last_pointer = self.controls.pointer
        elif key in actions.WHEEL.keys:
            notch = 1 if key == "scroll up" else -1
            if self.sandbox.hand:
                self.sandbox.lift(notch * LIFT_WHEEL)
            else:
                self.camera.zoom(ZOOM_WHEEL**notch)

    def press_or_release(self) -> None:
        """The keyboard's click: once to take hold and once to let go, so no keys need be held together."""
        if not self.sandbox.hand:
            self.press()
            if self.sandbox.hand and not self.clicked_link:
                return
        self.release()

    def cycle_lift(self) -> None:
        self.lifts = (self.lifts + 1) % (MOST_LIFTS + 1)

    def follow(self) -> None:
        """Follow what is held or under the pointer. If there is nothing, stop following."""
        actor = self.sandbox.held or self.sandbox.actor_at(self.pointed_at())
        self.notify(f"Following {actor.name}" if actor else "Point at a thing to follow it")
        self.camera.follow(actor)
        if self.tool == "follow":
            self.choose()

    def choose(self, choice: type[Body] | str = "") -> None:
        """Choose a kind of thing to drop, or a tool by its name. With neither, a click drops a ragdoll."""
        self.tool, self.kind = (choice, self.usual_kind) if isinstance(choice, str) else ("", choice)
        self.link_tool.cancel()

    @property
    def has_chosen(self) -> bool:
        return bool(self.tool) or self.kind is not self.usual_kind

    def drop_at_pointer(self, key: str) -> None:
        self.drop(key, self.ground())

    def drop(self, what: str | type[Body], spot: Point) -> None:
        before = self.sandbox.snapshot()
        if self.sandbox.drop(what, spot):
            self.sandbox.remember(before)
        else:
            self.notify("There is no room for it there")

    def use(self, tool: str) -> None:
        """Use a tool on what is held, or else on what is under the pointer."""
        sandbox, hit = self.sandbox, self.pointed_at()
        if tool == "blast":
            x, y, z = hit.point if hit else self.ground()
            sandbox.remember()
            tools.set_off_blast(sandbox, sandbox.arena.nearest_inside(Vec(x, z)).at_height(y))
        elif tool == "delete" and not sandbox.hand and (link := self.pointed_link()):
            tools.cut(sandbox, link)
        elif tool == "delete" and (target := tools.Target(sandbox.held) if sandbox.held else self.target()):
            sandbox.remember()
            tools.delete(sandbox, target)
        elif tool != "delete" and (sandbox.hand or sandbox.actor_at(hit)):
            sandbox.remember()
            tools.fix_on(sandbox, sandbox.fitting_kinds[tool], hit)
        else:
            self.notify("Point at a thing first")

    def press(self) -> None:
        hit, self.clicked = self.pointed_at(), self.listener()
        self.clicked_link = None if self.has_chosen else self.pointed_link()
        self.click = self.cursor.place if self.clicked or self.clicked_link else None
        if self.link_kind:
            self.link_tool.press(self.link_kind, self.view, self.cursor.place)
        elif self.tool in ("blast", "delete"):
            self.use(self.tool)
        elif self.tool == "follow":
            self.follow()
        elif hit and self.sandbox.actor_at(hit):
            self.sandbox.remember()
            self.sandbox.grab(hit)
            self.sandbox.lift(self.lifts * LIFT_BUTTON)
            self.grab_height = hit.point[1]
        elif not self.tool:
            self.click = self.cursor.place

    def release(self) -> None:
        x, _, z = spot = self.ground()
        if self.link_kind:
            self.link_tool.release(self.link_kind, self.view, self.cursor.place)
        elif self.is_click() and self.clicked_link:
            if self.sandbox.has(self.clicked_link):
                self.edit_link(self.clicked_link)
        elif self.is_click() and self.clicked:
            if self.sandbox.has(self.clicked):
                self.sandbox.click(self.clicked)
        elif self.is_click() and max(abs(x), abs(z)) <= self.sandbox.arena.SIZE / 2:
            self.drop(self.kind or "click", spot)
        if kind := self.sandbox.fitting_kinds.get(self.tool):
            tools.fix_on(self.sandbox, kind)
        self.click = self.clicked_link = None
        self.sandbox.let_go()

    def is_click(self) -> bool:
        return self.click is not None and math.dist(self.click, self.cursor.place) <= CLICK_SLOP

    def steer(self, seconds: float, paused: bool, has_arrows: bool) -> None:
        zoom = self.controls.axis(actions.ZOOM_OUT, actions.ZOOM_IN) * seconds
        if has_arrows:
            self.cursor.steer(seconds, self.view.width)
        if not self.is_click():
            self.click = None
        if hand := self.sandbox.hand:  # the camera stays still meanwhile
            if self.camera.is_flat:
                z = float(hand.target[2])
                x, y = side_place(self.view, self.cursor.place, z)
                self.sandbox.move_hand(Vec(x, z))
                self.sandbox.lift(y - float(hand.target[1]))
            else:
                self.sandbox.move_hand(self.view.ground_under(self.cursor.place, self.grab_height))
                self.sandbox.lift(zoom * LIFT_KEYS)
            if paused:
                carry(self.sandbox)
        else:
            self.camera_controls.steer(seconds, zoom)
        self.camera_controls.last_pointer = self.controls.pointer
        is_aiming = (
            self.sandbox.hand or self.click or self.link_tool.first or self.cursor.place != self.last_aim
        )
        self.aiming_for = AIM_TIME if is_aiming else self.aiming_for - seconds
        self.last_aim = self.cursor.place
