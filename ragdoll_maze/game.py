"""Joins the maze's rules to the stage, the HUD and the controls."""

from dataclasses import replace

from common.controls import ARROWS, WASD, Controls
from common.game import Game
from common.kinematics import ZERO, Vec, ease
from common.stage import Lights, Stage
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
LIGHTS = Lights(
    background="#080d1f",
    sky=("#7f9dff", 0.36),
    ground=("#1a2240", 0.5),
    sun=("#ffe0b5", 0.95),
    sun_from=(-9, 10, -4),
    lamp=("#ff9a48", 15),
    fog_range=(17, 38),
)


class MazeGame(Game[Run]):
    hud: MazeHud

    def __init__(self, rules: Run, controls: Controls) -> None:
        super().__init__(rules, controls)
        self.stage = Stage(LIGHTS)
        self.hud = MazeHud(play_again=rules.restart)
        self.scenery = Scenery(rules.maze)
        self.doll = RagdollLook()
        self.drift = rules.doll.position * FOLLOW  # how far the camera has followed
        self.view = CAMERA
        x, z = rules.maze.size * 0.5
        self.stage.shadows.cover((-x - 1, 0, -z - 1), (x + 1, TALLEST, z + 1))
        x, z = x * (1 + FOLLOW), z * (1 + FOLLOW)
        self.corners = [(side * x, y, end * z) for side in (-1, 1) for end in (-1, 1) for y in (0, TALLEST)]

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

    def draw(self, seconds: float) -> None:
        time = self.shown_time(self.rules.state.time)
        self.doll.follow(self.rules.doll, self.clock.blend, time)
        self.scenery.follow(time)
        self.stage.move_lamp(Vec(self.doll.x, self.doll.z + LAMP_AHEAD).at_height(LAMP_HEIGHT))
        self.hud.follow(self.rules.state)

        self.drift = self.drift.blended(self.rules.doll.position * FOLLOW, ease(0, 1, FOLLOW_RATE, seconds))
        view = replace(CAMERA, width=self.stage.view_width)
        set_back = view.shortfall(self.corners)
        x, y, z = view.backed_off(set_back).eye
        self.view = replace(view, eye=(x + self.drift.x, y, z + self.drift.z))
        self.stage.show_view(self.view, set_back)
