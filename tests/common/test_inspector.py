"""What the inspector makes of a thing's keys."""

from typing import Annotated, Literal

import pytest
from pydantic import Field

from common.inspector.keys import keys_of, tidy
from common.inspector.prompts import as_text, numbers_in
from common.kinematics import Vec
from common.levels.toml.text import parse_toml
from common.mods.kinds import find_kinds
from common.scripting.game_object import GameObject
from common.things import Color, Positive


class Gadget(GameObject):
    position: Vec
    speed: Annotated[float, Field(gt=0, le=30)] = 5  # units/s along the belt
    pull = 2.5  # N/m
    blades: Annotated[int, Field(ge=2, le=8)] = 4
    heading: float | None = None
    offset = (0, 1, 0)
    size: tuple[Positive, Positive] = (1, 2)
    paint: Color = "#ff0000"
    side: bool | Literal["left"] = False
    lit = True
    motto: Annotated[str, Field(max_length=9)] = ""
    route: tuple[Vec, ...] = ()


class Gizmo(Gadget):
    speed = 7  # faster


def test_each_key_gets_its_form_its_unit_and_its_limits():
    keys = keys_of(Gadget)
    assert {name: (key.form, key.unit) for name, key in keys.items()} == {
        "position": ("numbers", "units"),
        "speed": ("number", "units/s"),
        "pull": ("number", "N/m"),
        "blades": ("whole", ""),
        "heading": ("number", "°"),
        "offset": ("numbers", ""),
        "size": ("numbers", "units"),
        "paint": ("color", ""),
        "side": ("choice", ""),
        "lit": ("switch", ""),
        "motto": ("text", ""),
        "route": ("other", ""),
    }
    assert (keys["speed"].limits, keys["speed"].about) == (((0.001, 30),), "units/s along the belt")
    assert (keys["position"].parts, keys["position"].is_needed) == (("x", "z"), True)
    assert (keys["size"].limits, keys["side"].choices) == (((0.01, 1000),) * 2, (False, True, "left"))
    assert keys["motto"].limits == ((0, 9),) and "should be less than or equal to 8" in keys[
        "blades"
    ].problem(9)
    again = keys_of(Gizmo)["speed"]
    assert (again.default, again.unit, again.limits, again.about) == (7, "units/s", ((0.001, 30),), "faster")


@pytest.mark.parametrize("game", ["ramp_rally", "drop_dummy"])
def test_stepping_any_built_in_key_stays_within_what_it_allows(game):
    for kind in find_kinds(f"{game}.entities", GameObject).values():
        for key in keys_of(kind).values():
            for way in (-1, 1) if key.form in ("number", "whole") else ():
                start = number = numbers_in(key, key.default)[0]
                for _ in range(40):
                    number = key.stepped(number, way)
                assert not key.problem(number), (kind, key.name, number)
                assert (number - start) * way > 0 or start == key.limits[0][way > 0], (kind, key.name)


@pytest.mark.parametrize(
    "value", [[[1, 2.5], [3, 4]] * 20, ["a  b", "[ c, ]"], {"body": "x", "at": [0, 1, 0]}, True]
)
def test_a_value_as_text_reads_back_the_same(value):
    assert "\n" not in as_text(value) and tidy(parse_toml(f"value = {as_text(value)}")["value"]) == value
