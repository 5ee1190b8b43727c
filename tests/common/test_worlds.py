"""World files, and the landscapes that are made from them."""

import re

import numpy as np
import pytest

from common.folders import PACK
from common.kinematics import Outline, Vec
from common.levels.errors import LevelError
from common.mods.library import EXAMPLES
from common.stage import Model
from common.worlds import props, scatter
from common.worlds.site import Site
from common.worlds.terrain import Terrain
from common.worlds.world import load_world, world_files
from ramp_rally.levels.course_file import parse
from ramp_rally.rules.round import Round
from ramp_rally.view.camera import framed
from ramp_rally.view.groundwork import GROUND_LEVEL, VERGE, world_of
from ramp_rally.view.props import PROPS
from tests.helpers import GAMES, command
from tests.mods import load, using, write_mod

HOLE = "[[hole]]\npar = 2\ntee = [0, 0]\ncup = [0, 4]\n"
PAGE = (PACK / "docs/make/worlds.md").read_text("utf-8")


def landscape(world, site):
    terrain = Terrain(world.ground, world.water, site)
    return terrain.model(), Model.joined(scatter.Scatter(world, site, terrain).models)


def test_the_manual_names_every_world_and_prop_and_shows_the_example():
    names = {*props.PROPS, *PROPS, *(name for game in GAMES for name in world_files(game))}
    assert names <= set(re.findall(r"`(\w+)`", PAGE))
    assert (EXAMPLES / "candy/ramp_rally/worlds/candy.toml").read_text("utf-8") in PAGE
    assert command("ramp_rally", "--check", "sweet-shop", "--mod", "candy").returncode == 0


def test_a_mod_adds_a_world_or_replaces_one_and_keeps_what_it_leaves_out(tmp_path):
    meadow = load_world("ramp_rally", "meadow")
    text = '\ufeffLike = "Meadow"\r\nwater = false\r\n[Light]\r\nsun = "red"\r\n[sky]\r\ncolors = "lime"\r\n'
    with using("candy", write_mod(tmp_path, {"ramp_rally/worlds/Meadow.toml.txt": text})):
        replaced, candy = load_world("ramp_rally", "meadow"), load_world("ramp_rally", "Candy")
    assert (replaced.water, replaced.light.sun[0], replaced.sky.colors) == (None, "#ff0000", ("#00ff00",))
    assert (replaced.prop, replaced.light.sky, replaced.music) == (meadow.prop, meadow.light.sky, "meadow")
    assert [prop.name for prop in candy.prop] == ["mushroom", "tree"] and candy.sky == replaced.sky


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('like = "mine"', 'there is no world "mine" (the worlds are autumn, bay, beach,'),
        ('[light]\nsun = ["yelow", 1]', 'write a name like "yellow"'),
        ("[light]\nfog_range = [9, 3]", "needs the smaller number first"),
        ('[materials]\nfairwy = "red"', "the materials are base, fairway,"),
        ('[materials]\nrail = "rd"', '"rail" is not a colour'),
        ('style = "hedge"', 'there is no style "hedge"'),
        ("[ground]\ncolors = []", "from 1 to 8 colours"),
        ('[[prop]]\nname = "os.system"', "the props are agave, barn,"),
        ('[[prop]]\nname = "broken"', "broken.glb cannot be read"),
        ('[[prop]]\nname = "tree"\ncount = 501', "less than or equal to 500"),
        ('[[drift]]\nname = "cats"', "'fireflies'"),
    ],
)
def test_a_mistake_names_the_worlds_file_and_line(text, message, tmp_path):
    mod = write_mod(tmp_path, {"ramp_rally/worlds/mine.toml": text, "assets/broken.glb": "no model"})
    (tmp_path / "course.toml").write_text(f'{HOLE}world = "mine"')
    with using(mod), pytest.raises(LevelError, match=re.escape(message)) as caught:
        load("ramp_rally", tmp_path / "course.toml")
    assert caught.value.place[:2] == ("worlds/mine.toml", text.count("\n") + 1)


def test_check_names_the_choices_and_the_file_at_fault(tmp_path):
    courses = {f"{name}.toml": f'world = "{name}"\n{HOLE}' for name in ("moon", "many", "candy")}
    write_mod(tmp_path, {"ramp_rally/worlds/many.toml": '[[drift]]\nname = "snow"\n' * 5, **courses})
    result = command("ramp_rally", "--mod", tmp_path, "--check", *courses, folder=tmp_path)
    moon, many, candy = result.stdout.splitlines()
    assert (
        moon.startswith('moon.toml: there is no world "moon" (the worlds are autumn,') and "(line 1)" in moon
    )
    assert many.startswith("many.toml: worlds/many.toml: there are 5 [[drift]] tables, and the limit is 4")
    assert 'it needs the mod "candy"' in candy and result.returncode == 1


def test_a_hole_takes_its_courses_world_and_no_world_changes_its_identity():
    plain = parse(HOLE * 2, "a")
    dressed = parse(f'world = "snow"\n{HOLE * 2}world = "autumn"\nlandscape = 7\nleaves = "blue"', "a")
    assert [world_of(hole).name for hole, _ in plain.holes + dressed.holes] == ["meadow"] * 2 + [
        "snow",
        "autumn",
    ]
    assert Round(plain, 0).identity() == Round(dressed, 0).identity()
    colors = {prop.name: prop.colors for prop in world_of(dressed.holes[1][0]).prop}
    assert colors["tree"][0][:7] == "#0000ff" != colors["rock"][0]


@pytest.mark.parametrize("course", ["garden", "wilds"])
def test_no_landscape_hides_its_fairway_and_each_fills_the_window(course):
    for seed, (layout, _) in enumerate(
        parse((PACK / f"ramp_rally/courses/{course}.toml").read_text(), "").holes
    ):
        site = Site(layout.outlines, GROUND_LEVEL, VERGE, headings=(0, 90, -90), seed=seed)
        ground, things = landscape(world_of(layout), site)
        points = np.add((ground + things).points, (0, GROUND_LEVEL, 0))
        for width in (400, 1280, 2600):
            view, _ = framed(layout, width)
            high = points[(points[:, 1] > 0.3) & (points[:, 1] < view.eye[1])]
            behind = view.eye + (high - view.eye) * (view.eye[1] / (view.eye[1] - high[:, 1:2]))
            assert site.distance(behind[:, ::2]).min() > -VERGE - 0.3, (layout.name, width)
            pixels, _ = view.all_to_screen(ground.points[view.all_to_screen(ground.points)[1] > 1])
            assert (pixels.min(0) < 0).all() and (pixels.max(0) > (width, 720)).all()


@pytest.mark.parametrize("name", ["meadow", "canyon", "neon"])
def test_the_ground_has_no_gap_or_overlap_and_none_is_drawn_under_the_site(name):
    world = load_world("ramp_rally", name)
    u_shape = [(0, 0), (0, 30), (16, 30), (16, 12), (18, 12), (18, 30), (31, 30), (31, 0)]
    site = Site([Outline([Vec(*corner) for corner in u_shape])], seed=4)
    ground = Terrain(world.ground, world.water, site).model()
    places = np.random.default_rng(1).uniform(-6, 37, (400, 2))
    places[:40, 0] = 17  # in the narrow gap between the arms
    corners = ground.points[ground.triangles][..., ::2]
    corners = corners[(abs(corners[:, 0] - 15) < 30).all(1)]
    sides, offsets = np.roll(corners, -1, 1) - corners, places[:, None, None] - corners
    covers = (sides[..., 0] * offsets[..., 1] > sides[..., 1] * offsets[..., 0]).all(2).sum(1)
    distances = site.distance(places)
    assert set(covers[distances > -site.margin]) == {1} and set(covers[distances < -6]) == {0}


def test_water_with_a_depth_comes_up_to_the_levels_foot():
    world, site = load_world("ramp_rally", "bay"), Site([Outline([Vec(0, 0), Vec(0, 30), Vec(30, 0)])])
    terrain = Terrain(world.ground, world.water, site)
    beside = terrain.field[abs(terrain.distances) < 1]
    assert (beside < world.water.level).mean() > 0.8 and terrain.height_of(beside).min() == 0


def test_an_edited_world_is_read_again(tmp_path):
    mod = write_mod(tmp_path, {"ramp_rally/worlds/a.toml": 'like = "b"', "ramp_rally/worlds/b.toml": ""})
    with using(mod):
        assert load_world("ramp_rally", "a") is load_world("ramp_rally", "a")
        (mod / "ramp_rally/worlds/b.toml").write_text('music = "snow"')
        assert load_world("ramp_rally", "a").music == "snow"


def test_a_landscape_goes_by_its_seed_and_a_huge_one_is_bounded(tmp_path):
    def square(side, seed=0):
        return Site([Outline([Vec(0, 0), Vec(0, side), Vec(side, side), Vec(side, 0)])], seed=seed)

    world = load_world("ramp_rally", "meadow")
    first, again, other = (landscape(world, square(30, seed))[1].points for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)

    text = 'like = "meadow"\n' + '[[prop]]\nname = "orange_tree"\ncount = 500\n' * 24
    with using("reskin", write_mod(tmp_path, {"ramp_rally/worlds/orchard.toml": text})):
        ground, things = landscape(load_world("ramp_rally", "orchard"), square(700))
    assert len(ground.triangles) < 25_000 and 10_000 < len(things.triangles) <= scatter.MOST_TRIANGLES
    assert (things.colors[:, 1] > things.colors[:, 0] + 0.1).any(), "the model's leaves are green"
