"""Entities as looks, clicks and keys in Drop Dummy, with real input."""

import pytest

from common.faults import describe
from drop_dummy.entities.cube import Cube
from drop_dummy.view.body_look import BodyLook
from tests.drop_dummy.measure import sandbox_of
from tests.mods import write_mod

TOYS = """
from ursina import Entity, Text, color
from drop_dummy.body import Body, Cuboid, Cylinder, Part
from drop_dummy.fitting import Fitting

class Table(Body):
    colors = ("#0000ff",)
    def parts(self):
        return [Part(Cuboid(3, 0.3, 2), 5), *(Part(Cylinder(0.3, 1.5), 1, (x, -0.9, 0)) for x in (-1.2, 1.2))]

class Lamp(Body):
    is_on = False
    def parts(self):
        return [Part(Cuboid(2, 1, 2), 50), Part(Cuboid(1, 3, 1), 1, (0, 1, 0), (0, 0, 90))]
    def look(self):
        return [None, Entity(model="cube", scale=(1, 3, 1))]
    def on_start(self, level):
        self.sign = Text("off")
    def on_click(self, level):
        self.is_on = not self.is_on
    def animate(self, look, time):
        look[1].color = color.green if self.is_on else color.red
        self.sign.text = "on" if self.is_on else "off"

class Flag(Fitting):
    def look(self):
        return Entity(model="sphere", color=color.magenta, y=1)

class Mist(Body):
    group, solid = "", False
    def parts(self):
        return Part(Cuboid(5, 5, 5), 0)
    def look(self):
        return []
"""
SCENE = """
table = [{position = [-4, 1.66, 5]}, {position = [4, 1.66, 5], flag = [{at = [0, 0.2, 0]}]}]
lamp = [{position = [4, 0.5, -4]}]
mist = [{position = [4, 2, -4]}]
siege_cannon = [{position = [-6, 1.3, -2]}]
"""


def lamp(p):
    return p.rules.find("lamp")[0]


def signs(p):
    from ursina import Text, scene

    return [one.text for one in scene.entities if isinstance(one, Text) and one.text in ("on", "off")]


def test_entities_are_drawn_clicked_dragged_and_undone(play, tmp_path):
    write_mod(tmp_path, {"drop_dummy/entities/toys.py": TOYS, "drop_dummy/scenes/toys.toml": SCENE})
    window = play("drop_dummy", "toys", "--mod", tmp_path, "--mod", "cannon")

    def strongest(*places):
        picture = window.picture()
        pixels = [picture.getpixel(tuple(window.on_screen(place))) for place in places]
        return [
            "".join(name for name, part in zip("rgb", one, strict=False) if part > min(one[:3]) + 80)
            for one in pixels
        ]

    arm = (2.8, 1.5, -4)  # the end of the lamp's second part, which is turned
    assert strongest(arm, (-4, 1.8, 5), (4, 2.9, 5)) == ["r", "b", "rb"]
    assert sorted(
        window.ask(lambda p: [one.getInstanceCount() for one in p.game.body_looks.instances.values()])
    ) == [1, 2, 2]  # the barrel, the wheels and the tables

    window.click(*window.on_screen(arm))  # through the mist
    window.move(3, 360)
    assert strongest(arm) == ["g"] and window.ask(lambda p: len(p.rules.find("ragdoll"))) == 0
    window.key("r")
    assert window.ask(signs) == ["off"]
    window.key("u")
    assert window.ask(signs) == ["on"]

    window.move(*window.on_screen(arm))
    window.press()
    window.move(*window.on_screen((0, 1.5, -4)))
    window.wait(lambda p: lamp(p).position.x < 2)
    window.release()
    assert window.ask(lambda p: lamp(p).is_on)  # a drag is not a click

    window.click(*window.on_screen((-6, 1.8, -2)))
    window.key("t")
    window.key("t")
    window.key("u")
    assert window.ask(lambda p: len(p.rules.find("ball"))) == 2 and {"Shots", "2"} <= window.labels().keys()

    window.do(lambda p: p.rules.remove(lamp(p)))
    assert window.ask(lambda p: len(p.game.body_looks.with_entities)) == 0
    wires = window.ask(
        lambda p: [len(row) for rows in p.game.lab_view().colliders("table 1").values() for row in rows]
    )
    assert len(wires) > 4 and all(wires)


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (None, "is `return` missing?"),
        ([None, None], "It gave 2 for 1."),
        ("cube", "It gave 'cube'"),
        (Cube, "an Entity"),
    ],
)
def test_a_wrong_look_is_blamed_on_the_line_of_look(made, words):
    class Odd(Cube):
        def look(self):
            return made

    with pytest.raises(Exception) as raised:
        BodyLook(sandbox_of(Odd(position=(0, 1, 0))).actors[0])
    fault = describe(raised.value)
    assert fault.code == "def look(self):" and words in fault.message
