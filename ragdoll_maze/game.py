"""Joins the maze's rules to the stage, the HUD and the controls."""

from typing import Any

from common import theme
from common.app import App
from common.controls import ARROWS, WASD
from common.game import Game
from common.kinematics import ZERO, Vec
from common.simulation import Event
from common.stage import Lights
from ragdoll_maze.camera import TALLEST, Camera
from ragdoll_maze.entities.ragdoll import HIPS, RagdollLook
from ragdoll_maze.hud import MazeHud
from ragdoll_maze.rules import Run
from ragdoll_maze.scenery import Scenery

LAMP_HEIGHT, LAMP_AHEAD = 2.1, -0.9  # units from the ragdoll's feet
STARS = (theme.GOLD, theme.WHITE)
DUST = "#8f8ca8"
MOST_GOALS = 50  # that the compass chooses between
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
        self.camera = Camera(rules.maze, rules.doll.position)
        self.scenery = Scenery(rules.maze, self.camera.whole)
        self.doll = RagdollLook()
        self.goals = [rules.maze.middle(cell) for cell, tile in rules.maze.tiles() if tile.goal][:MOST_GOALS]
        self.aim_camera(0)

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
        self.stage.move_lamp(Vec(self.doll.x, self.doll.z + LAMP_AHEAD).at_height(LAMP_HEIGHT))
        self.aim_camera(self.eased(seconds))
        self.scenery.follow(time)
        to_goal = min((goal - self.rules.doll.position for goal in self.goals), key=lambda way: way.length)
        self.hud.follow(self.rules.state, None if self.camera.whole else to_goal)

    def aim_camera(self, seconds: float) -> None:
        self.view, set_back = self.camera.follow(
            Vec(self.doll.x, self.doll.z), self.stage.view_width, seconds, self.calm
        )
        self.stage.show_view(self.view, set_back)
        ground = self.camera.ground_in(self.view)
        self.scenery.cover(ground)
        high, _, low, _ = ground.corners()
        self.stage.shadows.cover(low.at_height(0), high.at_height(TALLEST))
