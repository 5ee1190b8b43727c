"""Turns the player's pointer and keys into commands for the sandbox and turns of the camera."""

import math
from collections.abc import Callable

from common.input.controls import Controls
from common.kinematics import Vec
from common.simulation import Point
from common.view import Pixel, View
from drop_dummy.entities import arena
from drop_dummy.physics.world import Hit
from drop_dummy.rules import Sandbox, tools
from drop_dummy.ui.cursor import Cursor
from drop_dummy.view.camera import Orbit

CLICK_SLOP = 6  # pixels that the pointer may move during a click
ORBIT_DRAG = 0.35  # degrees for each pixel
ORBIT_KEYS = 90.0  # degrees a second
ZOOM_WHEEL = 1.12  # for each notch
ZOOM_KEYS = 2.4  # a second
LIFT_WHEEL = 0.45  # units for each notch
LIFT_KEYS = 5.0  # units a second
LIFT_BUTTON = 1.4  # units for each step of the Lift button: a little more than the largest cube
MOST_LIFTS = 4
SHORTCUTS = {"x": "blast", "delete": "delete", "backspace": "delete"}  # fittings name their own keys


class Player:
    def __init__(
        self, sandbox: Sandbox, controls: Controls, view: View, notify: Callable[[str], None]
    ) -> None:
        self.sandbox, self.controls, self.view = sandbox, controls, view
        self.notify = notify
        self.orbit = Orbit(**sandbox.scene.camera.model_dump())
        self.tool = ""  # what a click uses: "blast", "delete", the name of a fitting, or just the hand
        self.shortcuts = SHORTCUTS | {kind.key: name for name, kind in sandbox.fitting_kinds.items()}
        self.cursor = Cursor(controls, view.width)
        self.click: Pixel | None = None  # where the ground was pressed, until the pointer strays
        self.grab_height = 0.0  # the pointer moves the hand over level ground at this height
        self.lifts = 0  # how high a thing rises as it is grabbed, for those with no wheel and no keys
        self.last_spot: Point = (0, 0, 0)  # where the strip's buttons drop things
        self.last_pointer = controls.pointer

    def pointed_at(self, fixed_only: bool = False) -> Hit | None:
        return self.sandbox.world.ray(self.view.eye, self.view.ray(self.cursor.place), fixed_only)

    def ground(self) -> Point:
        """The place on the floor or the scenery that is under the pointer. It may be outside the arena."""
        hit = self.pointed_at(fixed_only=True)
        return hit.point if hit else self.view.ground_under(self.cursor.place).at_height(0)

    def target(self) -> tools.Target | None:
        return tools.target_of(self.sandbox, self.view.eye, self.view.ray(self.cursor.place))

    def input(self, key: str) -> None:
        if key == "left mouse down":
            self.cursor.follow_mouse()
            self.press()
        elif key in ("space", "enter"):
            # Once to take hold and once to let go, so that no keys need be held together.
            if not self.sandbox.hand:
                self.press()
                if self.sandbox.hand:
                    return
            self.release()
        elif key == "left mouse up":
            self.release()
        elif key == "focus lost":
            self.click = None
            self.sandbox.let_go()
        elif key == "right mouse down":
            self.last_pointer = self.controls.pointer
        elif key in ("scroll up", "scroll down"):
            notch = 1 if key == "scroll up" else -1
            if self.sandbox.hand:
                self.sandbox.lift(notch * LIFT_WHEEL)
            else:
                self.orbit.zoom(ZOOM_WHEEL**notch)
        elif key in self.shortcuts:
            self.use(self.shortcuts[key])
        elif len(key) == 1:
            self.command(key, self.ground())

    def command(self, key: str, spot: Point | None = None) -> None:
        """A letter, or a button in the strip."""
        if key == "f":
            self.sandbox.toggle_slow_motion()
        elif key == "lift":
            self.lifts = (self.lifts + 1) % (MOST_LIFTS + 1)
        elif key == "u":
            self.notify("Undone" if self.sandbox.undo() else "Nothing to undo")
        else:
            self.drop(key, spot or self.last_spot)

    def drop(self, key: str, spot: Point) -> None:
        before = self.sandbox.snapshot()
        if self.sandbox.drop(key, spot):
            self.sandbox.remember(before)

    def use(self, tool: str) -> None:
        """Use a tool on what is held, or else on what is under the pointer."""
        sandbox, hit = self.sandbox, self.pointed_at()
        if tool == "blast":
            x, y, z = hit.point if hit else self.ground()
            sandbox.remember()
            tools.set_off_blast(sandbox, arena.nearest_inside(Vec(x, z)).at_height(y))
        elif tool == "delete" and (target := tools.Target(sandbox.held) if sandbox.held else self.target()):
            sandbox.remember()
            tools.delete(sandbox, target)
        elif tool != "delete" and (sandbox.hand or sandbox.actor_at(hit)):
            sandbox.remember()
            tools.fix_on(sandbox, sandbox.fitting_kinds[tool], hit)
        else:
            self.notify("Point at a thing first")

    def press(self) -> None:
        hit = self.pointed_at()
        if self.tool in SHORTCUTS.values():
            self.use(self.tool)
        elif hit and self.sandbox.actor_at(hit):
            self.sandbox.remember()
            self.sandbox.grab(hit)
            self.sandbox.lift(self.lifts * LIFT_BUTTON)
            self.grab_height = hit.point[1]
        elif not self.tool:
            self.click = self.cursor.place

    def release(self) -> None:
        x, _, z = spot = self.ground()
        if self.is_click() and max(abs(x), abs(z)) <= arena.SIZE / 2:
            self.drop("click", spot)
            self.last_spot = spot
        if kind := self.sandbox.fitting_kinds.get(self.tool):
            tools.fix_on(self.sandbox, kind)
        self.click = None
        self.sandbox.let_go()

    def is_click(self) -> bool:
        return self.click is not None and math.dist(self.click, self.cursor.place) <= CLICK_SLOP

    def steer(self, seconds: float, buttons: set[str], paused: bool) -> None:
        """`buttons` are the strip's camera buttons that are held, by the keys that they stand for."""

        def held(plus: str, minus: str) -> float:
            keys = self.controls.held | buttons
            return ((plus in keys) - (minus in keys)) * seconds

        self.cursor.steer(seconds, self.view.width)
        pointer = self.controls.pointer
        if not self.is_click():
            self.click = None
        if self.sandbox.hand:  # the camera stays still meanwhile
            self.sandbox.move_hand(self.view.ground_under(self.cursor.place, self.grab_height))
            self.sandbox.lift(held("e", "q") * LIFT_KEYS)
            if paused:
                tools.carry(self.sandbox)
        else:
            if "right mouse" in self.controls.held:
                moved_x, moved_y = pointer.x - self.last_pointer.x, pointer.y - self.last_pointer.y
                self.orbit.turn(moved_x * ORBIT_DRAG, moved_y * ORBIT_DRAG)
            self.orbit.turn(held("a", "d") * ORBIT_KEYS, held("w", "s") * ORBIT_KEYS)
            self.orbit.zoom(ZOOM_KEYS ** held("e", "q"))
        self.last_pointer = pointer
