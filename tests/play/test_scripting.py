"""Things with memory and hooks, played with real keys and clicks."""

import ursina

from tests.mods import write_mod

MAZE_THINGS = """
from ursina import Entity, Text
from ragdoll_maze.entities.wall import Wall
from ragdoll_maze.maze import Tile

class Lever(Tile):
    characters = "1"
    pulls = 0
    def on_start(self, run):
        self.sign = Text("Pulls: 0")
    def on_click(self, run):
        self.pulls += 1
        self.sign.text = f"Pulls: {self.pulls}"
        self.knob.y += 0.2
        run.remove(run.at((4, 1)))
        run.say("<b>Open</b>")
    def on_key(self, run, key):
        if key == "b":
            run.add(Wall(cell=(6, 2)))
    def look(self):
        self.knob = Entity(model="cube", color="red", scale=0.8, y=0.4)
        return self.knob
"""
GOLF_THINGS = """
from ursina import Entity, Text
from common.kinematics import Circle, Vec
from ramp_rally.rules import Fixture

class Bell(Fixture):
    position: Vec
    rings = 0
    def shape(self, time):
        return Circle(self.position, 1.5)
    def on_start(self, hole):
        self.sign = Text("Rings: 0")
    def touch(self, ball, contact, hole):
        ball.bounce(contact, 0.2)
        self.rings += 1
        self.sign.text = f"Rings: {self.rings}"
        self.body.animate_y(3, duration=0.1)
    def on_click(self, hole):
        hole.remove(self)
        hole.add(Bell(position=self.position + Vec(5, 0)))
    def on_key(self, hole, key):
        if key == "j":
            hole.counter("Jumps", 1)
    def look(self):
        self.body = Entity(model="sphere", color="red", scale=3, y=1)
        return self.body
"""


def make_mod(folder, game, things, level_name, level):
    write_mod(folder, {f"{game}/entities/things.py": things, level_name: level})
    return game, folder / level_name, "--mod", folder, "--size", "640x360"


def signs(p):
    return [
        entity.text for entity in ursina.scene.entities if isinstance(entity, ursina.Text) and entity.enabled
    ]


def color_at(window, point):
    x, y = window.on_screen(point)
    return window.picture().getpixel((x / 2, y / 2))[:3]


def test_a_maze_that_changes(play, tmp_path):
    hall = "#########\n#S1.#..G#\n#...#...#\n#########"
    window = play(*make_mod(tmp_path, "ragdoll_maze", MAZE_THINGS, "hall.txt", hall))
    window.do(lambda p: p.set("reduced_motion", True))  # so that the camera and the flames keep still

    def brightness(cell):
        return sum(color_at(window, lambda p: p.rules.maze.middle(cell).at_height(0.9)))

    wall, floor = brightness((4, 1)), brightness((6, 2))
    window.click(*window.on_screen(lambda p: p.rules.maze.middle((2, 1)).at_height(0.5)))
    window.key("b")
    assert window.ask(signs) == ["Pulls: 1"] and "<b>Open</b>" in window.labels()
    assert brightness((4, 1)) < wall * 0.8 and brightness((6, 2)) > floor * 1.3
    window.hold("d", lambda p: p.rules.state.won)
    window.key("r")
    window.frames(40)  # for the dialog to fade
    assert window.ask(signs) == ["Pulls: 0"] and abs(brightness((4, 1)) - wall) < 10
    assert abs(brightness((6, 2)) - floor) < 10


def test_a_hole_that_changes(play, tmp_path):
    course = "[[hole]]\npar = 3\ntee = [0, -16]\ncup = [0, 8]\nbell = [{ position = [0, -8] }]"
    window = play(*make_mod(tmp_path, "ramp_rally", GOLF_THINGS, "bells.toml", course))
    window.do(lambda p: p.rules.practise(1))
    ball = window.on_screen(lambda p: p.rules.hole.ball.centre())
    window.move(*ball)
    window.press()
    window.move(ball[0], ball[1] + 70)
    window.wait(lambda p: p.game.preview.path)
    window.frames(10)
    assert window.ask(lambda p: (signs(p), p.rules.hole.find("bell")[0].body.y)) == [["Rings: 0"], 1]
    window.release()
    window.wait(lambda p: p.rules.can_shoot)
    assert window.ask(lambda p: (signs(p), p.rules.hole.find("bell")[0].body.y)) == [["Rings: 1"], 3]

    window.do(lambda p: (p.rules.set_players(2), p.rules.tee_off()))
    window.frames()
    window.click(*window.on_screen((0, 1, -8)))
    window.key("j")
    assert "Jumps" in window.labels()
    (red, green, _), (red_before, green_before, _) = (
        color_at(window, (5, 2, -8)),
        color_at(window, (0, 2, -8)),
    )
    assert red > green and red_before < green_before
    window.do(lambda p: p.rules.shoot(0, 0.05))
    window.wait(lambda p: p.rules.player == 1)
    window.frames()
    red, green, _ = color_at(window, (0, 2, -8))
    assert red > green and window.ask(signs) == ["Rings: 0"] and "Jumps" not in window.labels()
