"""Joins the maze's rules to the stage, the HUD and the controls."""

from dataclasses import replace
from typing import Any

from common import theme
from common.app import App
from common.controls import ARROWS, WASD
from common.game import Game
from common.kinematics import ZERO, Vec, ease
from common.simulation import Event
from common.stage import Lights
from common.view import View
from ragdoll_maze.entities.ragdoll import HIPS, RagdollLook
from ragdoll_maze.hud import MazeHud
from ragdoll_maze.rules import Run
from ragdoll_maze.scenery import Scenery

CAMERA = View(eye=(0, 15, -13), pitch=54.5, fov=53)
FOLLOW = 0.055  # the share of the ragdoll's movement that the camera copies
FOLLOW_RATE = 3.0  # per second
TALLEST = 2.4  # units; the camera and the shadows make room for things this high
LAMP_HEIGHT, LAMP_AHEAD = 2.1, -0.9  # units from the ragdoll's feet
STARS = (theme.GOLD, theme.WHITE)
DUST = "#8f8ca8"
HOVER_FLASH = 0.12
LIGHTS = Lights(
    background="#080d1f",
    sky=("#7f9dff", 0.36),
    ground=("#1a2240", 0.5),
    sun=("#ffe0b5", 0.95),
    sun_from=(-9, 10, -4),
    lamp=("#ff9a48", 15),
    fog_range=(17, 38),
)


class MazeGame(Game[Run, MazeHud]):
    keys = (
        ("{w} {a} {s} {d}, arrows", "Move"),
        ("Drag", "Pull the ragdoll along"),
        ("▲ ◀ ▼ ▶", "Hold a button to move"),
        ("R", "Start again"),
    )

    def __init__(self, app: App, rules: Run) -> None:
        super().__init__(app, rules, MazeHud(rules.restart, lambda: app.menu.open("levels")), LIGHTS)
        self.scenery = Scenery(rules.maze)
        self.doll = RagdollLook()
        self.drift = rules.doll.position * FOLLOW  # how far the camera has followed
        self.view = CAMERA
        x, z = rules.maze.size * 0.5
        self.stage.shadows.cover((-x - 1, 0, -z - 1), (x + 1, TALLEST, z + 1))
        x, z = x * (1 + FOLLOW), z * (1 + FOLLOW)
        self.corners = [(side * x, y, end * z) for side in (-1, 1) for end in (-1, 1) for y in (0, TALLEST)]

    def take_over(self, old: Any) -> None:
        self.hud.dialog.set_note(old.hud.dialog.note.text)
        self.rules.let_go()

    def result_text(self, result: float) -> str:
        return f"{result:.1f}s"

    def pointed_at(self) -> Vec:
        return self.view.ground_under(self.controls.pointer, HIPS)

    def input(self, key: str) -> None:
        if key == "left mouse down":
            self.rules.grab(self.pointed_at())
        elif key in ("left mouse up", "focus lost"):
            self.rules.let_go()
        elif key == "r":
            self.rules.restart()

    def steer(self, seconds: float) -> None:
        ways = {way for key, way in (ARROWS | WASD).items() if key in self.controls.held}
        for key, button in self.hud.arrows.items():
            button.lit = ARROWS[key] in ways
            if button.pressed:
                ways.add(ARROWS[key])
        self.rules.tilt(sum(ways, ZERO))
        self.rules.drag_to(self.pointed_at())

    def react(self, event: Event) -> None:
        x, _, z = event.place
        if event.name == "bump":
            self.sparks.burst((x, 1.4, z), STARS, round(9 * event.strength), 3.5, 3, 0.07, gravity=5, glow=1)
        elif event.name == "shuffle":
            self.sparks.burst((x, 0.08, z), [DUST], 2, speed=0.7, rise=0.6, size=0.1, glow=0)
        elif event.name == "fanfare":
            self.sparks.confetti((x, 1.2, z), 0.6)
            self.hud.dialog.set_note(self.app.record(round(self.rules.state.elapsed, 3)))

    def draw(self, seconds: float) -> None:
        time = self.shown_time(self.rules.state.time)
        self.doll.follow(self.rules.doll, self.clock.blend, time)
        self.doll.flash(HOVER_FLASH if self.rules.can_grab(self.pointed_at()) else 0)
        self.scenery.follow(time)
        self.stage.move_lamp(Vec(self.doll.x, self.doll.z + LAMP_AHEAD).at_height(LAMP_HEIGHT))
        self.hud.follow(self.rules.state)

        wanted = ZERO if self.calm else self.rules.doll.position * FOLLOW
        self.drift = self.drift.blended(wanted, ease(0, 1, FOLLOW_RATE, self.eased(seconds)))
        view = replace(CAMERA, width=self.stage.view_width)
        set_back = view.shortfall(self.corners)
        x, y, z = view.backed_off(set_back).eye
        self.view = replace(view, eye=(x + self.drift.x, y, z + self.drift.z))
        self.stage.show_view(self.view, set_back)
