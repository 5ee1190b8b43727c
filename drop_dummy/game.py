"""Joins the sandbox to the stage, the HUD and the controls."""

import math

from common.controls import Controls
from common.game import Game
from common.simulation import Event, Point
from common.stage import Lights, Stage
from common.view import Pixel
from drop_dummy.body import Body
from drop_dummy.cast import Cast, Marker
from drop_dummy.entities import arena
from drop_dummy.hud import SandboxHud
from drop_dummy.orbit import Orbit
from drop_dummy.physics.world import Hit
from drop_dummy.rules import Sandbox

CLICK_SLOP = 6  # pixels that the pointer may move during a click
ORBIT_DRAG = 0.35  # degrees for each pixel
ORBIT_KEYS = 90.0  # degrees a second
ZOOM_WHEEL = 1.12  # for each notch
ZOOM_KEYS = 2.4  # a second
LIFT_WHEEL = 0.45  # units for each notch
LIFT_KEYS = 5.0  # units a second
LIGHTS = Lights(
    background="#cfe4f7",
    sky=("#e2eeff", 0.66),
    ground=("#b4c0d4", 0.8),
    sun=("#fff4e0", 0.66),
    sun_from=(-7, 20, -11),
    fog_density=0.013,
)


class SandboxGame(Game[Sandbox]):
    hud: SandboxHud

    def __init__(self, rules: Sandbox, controls: Controls) -> None:
        super().__init__(rules, controls)
        self.stage = Stage(LIGHTS)
        edge = arena.SIZE / 2 + arena.WALL_THICKNESS
        self.stage.shadows.cover((-edge, 0, -edge), (edge, arena.WALL_HEIGHT, edge))
        self.hud = SandboxHud()
        self.arena, self.cast, self.marker = arena.ArenaLook(), Cast(), Marker()
        self.orbit, self.shown_orbit = Orbit(), Orbit()
        self.view = self.orbit.view(self.stage.view_width)
        self.arena.follow(self.view.eye, math.inf)
        self.click: Pixel | None = None  # where the ground was pressed, until the pointer strays
        self.grab_height = 0.0  # the pointer moves the hand over level ground at this height
        self.last_pointer = controls.pointer

    @property
    def speed(self) -> float:
        return self.rules.speed

    def pointed_at(self, fixed_only: bool = False) -> Hit | None:
        return self.rules.world.ray(self.view.eye, self.view.ray(self.controls.pointer), fixed_only)

    def ground(self) -> Point:
        """The place on the floor or the scenery that is under the pointer. It may be outside the arena."""
        if not self.controls.has_pointer:
            return 0, 0, 0
        hit = self.pointed_at(fixed_only=True)
        return hit.point if hit else self.view.ground_under(self.controls.pointer).at_height(0)

    def input(self, key: str) -> None:
        if key == "left mouse down":
            self.press()
        elif key in ("left mouse up", "focus lost"):
            x, y, z = self.ground()
            if key == "left mouse up" and self.is_click() and max(abs(x), abs(z)) <= arena.SIZE / 2:
                self.rules.drop("click", (x, y, z))
            self.click = None
            self.rules.let_go()
        elif key == "right mouse down":
            self.last_pointer = self.controls.pointer
        elif key in ("scroll up", "scroll down"):
            notch = 1 if key == "scroll up" else -1
            if self.rules.hand:
                self.rules.lift(notch * LIFT_WHEEL)
            else:
                self.orbit.zoom(ZOOM_WHEEL**notch)
        elif key == "f":
            self.rules.toggle_slow_motion()
        elif key == "r":
            self.rules.restart()
        else:
            self.rules.drop(key, self.ground())

    def press(self) -> None:
        hit = self.pointed_at()
        if hit and self.rules.actor_at(hit):
            self.rules.grab(hit)
            self.grab_height = hit.point[1]
        else:
            self.click = self.controls.pointer

    def is_click(self) -> bool:
        return self.click is not None and math.dist(self.click, self.controls.pointer) <= CLICK_SLOP

    def steer(self, seconds: float) -> None:
        controls, pointer = self.controls, self.controls.pointer
        if not self.is_click():
            self.click = None
        if self.rules.hand:  # the camera stays still meanwhile
            self.rules.move_hand(self.view.ground_under(pointer, self.grab_height))
            self.rules.lift(controls.axis("e", "q") * LIFT_KEYS * seconds)
        else:
            if "right mouse" in controls.held:
                moved_x, moved_y = pointer.x - self.last_pointer.x, pointer.y - self.last_pointer.y
                self.orbit.turn(moved_x * ORBIT_DRAG, moved_y * ORBIT_DRAG)
            turn = ORBIT_KEYS * seconds
            self.orbit.turn(controls.axis("a", "d") * turn, controls.axis("w", "s") * turn)
            self.orbit.zoom(ZOOM_KEYS ** (controls.axis("e", "q") * seconds))
        self.last_pointer = pointer

    def react(self, event: Event) -> None:
        if event.name == "reused" and isinstance(event.source, Body):
            self.hud.say_reused(event.source.group)

    def draw(self, seconds: float) -> None:
        self.shown_orbit.glide_to(self.orbit, seconds)
        self.view, set_back = self.shown_orbit.framed(self.stage.view_width)
        self.stage.show_view(self.view, set_back)
        self.arena.follow(self.view.eye, seconds)
        self.cast.follow(self.rules, self.shown_time(self.rules.time))
        self.marker.follow(self.rules)
        self.hud.follow(self.rules, seconds)
