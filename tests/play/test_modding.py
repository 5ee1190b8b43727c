"""Edits a copy of a game under its running window."""

import gc
import json
import os
import pkgutil
import re
import shutil
import sys
from importlib.util import cache_from_source
from pathlib import Path

import pytest
import ursina
from pytest import approx

from common.folders import PACK
from common.mods import reloading, watchdog
from common.mods.copying import copy_game
from tests.helpers import GAMES, command

SMALL = ("--size", "640x360")
MODDING = (PACK / "docs/make/modding.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"Save this as `(.*?)`.*?```\w+\n(.*?)```", MODDING, re.DOTALL))


class Mod:
    def __init__(self, game, folder, play):
        copy_game(pkgutil.resolve_name(f"{game}.__main__:INFO"), folder)
        for source in folder.rglob("*.py"):  # share the compiled files, to save compiling them in each test
            original = PACK / source.relative_to(folder)
            if (compiled := Path(cache_from_source(original))).exists():
                source.with_name("__pycache__").mkdir(exist_ok=True)
                shutil.copy(compiled, cache_from_source(source))
                shutil.copystat(original, source)  # Python checks them by the source's time
        self.game, self.folder, self.play, self.window = game, folder, play, None

    def start(self, *options):
        self.window = self.play(self.game, *SMALL, *options, pack=self.folder)
        self.window.do(lambda p: setattr(reloading, "POLL_INTERVAL", 0.02))  # so that a save is seen sooner
        return self.window

    def save(self, name, text):
        """As many editors do: write another file, then rename it. Returns when the game has answered."""
        if self.window:
            self.window.ask(lambda p: setattr(p, "before", (p.rules, p.fault)))
        draft = self.folder / f"{name}.swp~"
        draft.write_text(text, "utf-8")
        draft.replace(self.folder / name)
        if self.window:
            self.window.wait(lambda p: p.rules is not p.before[0] or p.fault is not p.before[1])
            self.window.frames()

    def edit(self, name, old, new):
        """Returns the number of the line that was changed."""
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        self.save(name, text.replace(old, new, 1))
        return text[: text.index(old)].count("\n") + 1

    def run(self, *options):
        return command(self.game, *options, folder=self.folder)


@pytest.fixture
def mod(play, tmp_path):
    return lambda game: Mod(game, tmp_path / "my mod é", play)


def test_the_five_minute_mod(mod, home):
    maze = mod("ragdoll_maze")
    window = maze.start()
    window.ask(lambda p: (setattr(p.rules.state, "elapsed", 30), p.rules.win(), None))
    window.key("r")
    window.hold("d", lambda p: p.rules.doll.position.x > -7)
    window.wait(lambda p: p.rules.doll.velocity.length < 0.001)
    place = window.ask(lambda p: p.rules.doll.position)
    steps = re.findall(r"Open `(.*?)`[^`]*?Change `(.*?)` to\s+`(.*?)`", MODDING)
    assert len(steps) == 2
    for step in steps:
        maze.edit(*step)
    x, y = window.on_screen((0, 0.95, -7.25))
    red, green, blue = window.picture().getpixel((x / 2, y / 2))
    assert green > 1.5 * red and green > 1.3 * blue
    assert (
        window.ask(lambda p: p.rules.doll.position) == approx(place, abs=0.01)
        and window.ask(lambda p: p.rules.state.elapsed) > 0.5
    )

    maze.edit("ragdoll_maze/mazes/classic.txt", "#S    #", "#S     ")
    assert window.ask(lambda p: (p.rules.maze[6, 1].solid, p.rules.doll.position)) == [
        False,
        approx(place, abs=0.01),
    ]
    window.ask(lambda p: p.rules.win())
    assert "Paused, helped or changed on the way, so it sets no record" in window.labels()
    window.ask(lambda p: (p.rules.restart(), setattr(p.rules.state, "elapsed", 2), p.rules.win()))
    window.frames()
    best = json.loads((home / "saved.json").read_text())["best"]["ragdoll-maze"]
    assert best["classic"] == 30 and sorted(best.values()) == [2, 30]

    maze.edit("common/theme.py", 'GOLD = "#ffcf4d"', 'GOLD = "#00ff00"')
    assert window.ask(lambda p: list(p.hud.dialog.note.letters.getTextColor())) == [0, 1, 0, 1]


def test_mistakes_are_shown_and_the_game_goes_on_when_they_are_mended(mod):
    golf = mod("ramp_rally")
    window = golf.start()
    window.ask(lambda p: (p.rules.tee_off(), p.rules.shoot(-10, 0.1)))
    window.wait(lambda p: p.rules.can_shoot)
    lie, calm_picture = window.ask(lambda p: p.rules.hole.ball.position), window.picture()
    sweeper, course = "ramp_rally/entities/sweeper.py", "ramp_rally/courses/classic.toml"
    for name, old, new, message in [
        (sweeper, "HEIGHT = 1.15", "HEIGHT = 1.15 +", "SyntaxError: invalid syntax"),
        (sweeper, "wave(time, self.period)", "wav(time)", "NameError: name 'wav' is not defined"),
        (sweeper, "bevel=0.16", "bevel=1 / 0", "ZeroDivisionError"),
        (sweeper, "KICK = 1.5", "KICK = float('nan')", "KICK has nan, which should be an ordinary number"),
        (
            "ramp_rally/entities/ball.py",
            "Positive = 26.0",
            "Positive = -26.0",
            "GRAVITY has -26.0, which should be greater",
        ),
        ("common/theme.py", 'NAVY = "#101421"', "NAVY = #101421", "SyntaxError"),
    ]:
        line = golf.edit(name, old, new)
        place, shown, code = window.ask(lambda p: p.fault)
        assert (place, new in code) == (f"{name}, line {line}", True) and shown.startswith(message)
        assert window.picture().getpixel((130, 180)) != calm_picture.getpixel((130, 180))  # the panel
        golf.edit(name, new, old)
        assert window.ask(lambda p: (p.fault, p.rules.total_strokes, p.rules.hole.ball.position)) == [
            None,
            1,
            lie,
        ]

    line = golf.edit(course, "position = [-2, -7]", "postion = [-2, -7]")
    assert window.ask(lambda p: p.fault)[:2] == [
        "classic.toml",
        f'hole 2, ramp 1: unknown key "postion" (did you mean "position"?) (line {line})',
    ]
    golf.edit(course, "postion", "position")

    line = golf.edit(sweeper, "        hole.say(MESSAGE)", "        while True: pass")
    window.do(lambda p: setattr(watchdog, "TIMEOUT", 1.5))
    window.ask(
        lambda p: (
            setattr(p.rules.hole.ball, "position", type(p.rules.hole.layout.tee)(3, -6)),
            p.rules.shoot(0, 1),
        )
    )
    window.wait(lambda p: p.fault or (not p.rules.hole.state.rolling and p.rules.shoot(180, 1)))
    assert (
        window.ask(lambda p: p.fault)[0] == f"{sweeper}, line {line}"
        and "never ends" in window.ask(lambda p: p.fault)[1]
    )
    golf.edit(sweeper, "while True: pass", "pass")
    window.wait(lambda p: p.rules.can_shoot)


def test_a_file_that_is_broken_at_the_start(mod, tmp_path):
    dummy = mod("drop_dummy")
    cube = "drop_dummy/entities/cube.py"
    line = dummy.edit(cube, "mass: Positive = 14", "mass: Positive = -14")
    message = f"{cube}, line {line}: mass has -14, which should be greater than or equal to 0.01"
    assert message in dummy.run("--headless", "--seconds", 1).stderr
    assert dummy.run("--check").stdout.startswith(f"classic.toml: {message}")
    (tmp_path / "bad.toml").write_text("[[bal]]")
    window = dummy.start(tmp_path / "bad.toml")
    assert window.ask(lambda p: str(p.fault)).startswith(message)
    dummy.edit(cube, "-14", "14")
    assert window.ask(lambda p: p.fault[0]) == "bad.toml"
    window.key("Return")  # start afresh, with the built-in scene
    assert "Ragdolls: 2 · Props: 2 · Time: 1.0x" in window.labels()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("ragdoll.py", "0.27, 2.3,", "0.27, -2.3,", "MIDDLE has -2.3"),
        ("ragdoll.py", "friction = 0.6", "friction = float('inf')", "friction has inf"),
        ("ball.py", "bounce = 0.78", "bounce = -1", "bounce has -1"),
        ("ball.py", "(1.5, 3.0)", "(-1.5, 3.0)", "MASSES has -1.5"),
        ("ball.py", "self.radius), self.mass", "self.radius), -self.mass", "mass of part 1 is -2"),
        ("ball.py", 'key = "c"', 'key = "b"', 'ball.py uses the key "b" too'),
    ],
)
def test_senseless_tunables_are_named(mod, name, old, new, message):
    dummy = mod("drop_dummy")
    dummy.edit(f"drop_dummy/entities/{name}", old, new)
    result = dummy.run("--headless", "--seconds", 1)
    assert result.returncode == 1 and message in result.stderr and ".py, line " in result.stderr


def test_two_tiles_with_one_character(mod):
    maze = mod("ragdoll_maze")
    maze.save("ragdoll_maze/entities/mud.py", EXAMPLES["ragdoll_maze/entities/mud.py"].replace('"M"', '"g"'))
    assert 'mud.py, line 14: gate.py uses the character "G" too' in maze.run("--check").stdout


def add_examples(mod):
    window = mod.start()
    for name, text in EXAMPLES.items():
        if name.startswith(mod.game):
            mod.save(name, text) if name.endswith(".py") else (mod.folder / name).write_text(text)
            level = name
    window.ask(lambda p: p.open(p.info.find_level(level.split("/")[-1])))
    assert window.ask(lambda p: p.fault) is None
    return window


def test_the_manuals_prop_and_tail(mod):
    dummy = mod("drop_dummy")
    window = add_examples(dummy)
    window.key("k")
    window.click_on("Things")
    window.click_on("Plank")
    window.click(*window.on_screen((-5, 0, -5)))
    assert "Ragdolls: 1 · Props: 3 · Time: 1.0x" in window.labels()
    window.wait(lambda p: not p.rules.actors[0].rig.velocities().round(1).any() and p.rules.time > 2)
    plank = window.ask(lambda p: p.rules.actors[0].rig.poses()[0, :3])
    tail = re.search(r' +Limb\("tail".*\n', MODDING)[0]
    dummy.edit("drop_dummy/entities/ragdoll.py", "]\nSIDE", tail + "]\nSIDE")
    assert window.ask(lambda p: [len(actor.rig.ids) for actor in p.rules.actors]) == [1, 11, 1, 1]
    assert window.ask(lambda p: p.rules.actors[0].rig.poses()[0, :3]) == approx(plank, abs=0.2)


def census(p):
    base = p.base
    return {
        "3D nodes": base.render.countNumDescendants(),
        "2D nodes": ursina.camera.ui.countNumDescendants(),
        "entities": len(ursina.scene.entities),
        "lights": str(base.render.getState()),
        "buffers": base.graphicsEngine.getNumWindows(),
        "tasks": len(base.taskMgr.getAllTasks()),
        "listeners": sum(len(base.messenger.whoAccepts(event)) for event in base.messenger.getEvents()),
        "sequences": len(ursina.application.sequences),
        "open files": len(list(Path("/proc/self/fd").iterdir())),
    }


def count_textures(window):
    window.ask(lambda p: gc.collect())
    window.picture()
    window.frames(10)
    return window.ask(lambda p: p.base.win.getGsg().getPreparedObjects().getNumPreparedTextures())


@pytest.mark.parametrize(("game", "reloads"), [("ragdoll_maze", 30), ("drop_dummy", 12), ("ramp_rally", 12)])
def test_reloads_leave_nothing_behind(mod, game, reloads):
    modded = mod(game)
    messy = "from ursina import *\nEntity(update=lambda: None); PointLight(); Text('hi'); invoke(print, delay=99)\n"
    modded.save(f"{game}/entities/messy.py", messy)
    modded.save(f"{game}/entities/tidy.py", "")
    window = modded.start("--size", "200x200")
    window.ask(lambda p: setattr(reloading, "POLL_INTERVAL", 0))
    if game == "drop_dummy":  # a face is made when a dummy first needs it, so keep their moods as they are
        window.do(lambda p: setattr(p, "paused", True))
    for number in range(reloads):
        modded.save(f"{game}/entities/tidy.py", f"NUMBER = {number}")
        if number == 1:
            first = window.ask(census)
        if number == 5:
            textures = count_textures(window)
    assert not window.ask(lambda p: p.fault) and window.ask(census) == first
    # Caches hold on to the last generation or two, so these have a ceiling and not an exact count.
    assert count_textures(window) <= textures + 1
    assert window.ask(lambda p: sum(type(o).__name__ in ("World", "Stage") for o in gc.get_objects())) <= 6
    assert window.ask(lambda p: sys.modules[f"{game}.entities.tidy"].NUMBER) == reloads - 1


def test_the_menu_lists_the_players_levels_and_makes_copies(play, home, tmp_path):
    opened = tmp_path / "opened.txt"
    (tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> {opened}')
    (tmp_path / "xdg-open").chmod(0o755)
    opened.touch()
    window = play("ragdoll_maze", *SMALL, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    window.go("Make", "Mod this game")
    window.choose("Copy the game")
    window.choose("Copy the game")
    window.key("Escape")
    window.frames()  # the game acts on input in the frame after it arrives
    assert sorted(path.name for path in (home / "copies").iterdir()) == ["Ragdoll Maze", "Ragdoll Maze 2"]
    window.choose("Open my levels folder")
    window.wait(lambda p: opened.read_text().count(str(home)) == 3)
    assert str(home / "mazes") in opened.read_text()

    (home / "mazes" / "<b>{mine}.TXT").write_text("s..g")
    window.go("Play")
    window.key("End")
    window.frames(30)
    window.click_on("<b>{mine}")
    assert window.ask(lambda p: p.rules.maze.columns) == 4
    assert command("ragdoll_maze", "--check", "<B>{MINE}").stdout.startswith("<b>{mine}.TXT: ok")


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_is_whole_and_never_overwrites(game, tmp_path):
    assert command(game, "--copy", tmp_path).returncode == 0
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {game, "common", "assets", "docs"}
    assert os.access(tmp_path / game / "play.py", os.X_OK) and (tmp_path / "requirements.txt").exists()
    (tmp_path / game / "rules.py").write_text("mine")
    for target in (tmp_path, tmp_path / "LICENSE", PACK / game / "inside"):
        result = command(game, "--copy", target)
        assert result.returncode == 1 and "cannot copy the game there" in result.stderr
    assert (tmp_path / game / "rules.py").read_text() == "mine"


def test_the_camera_follows_in_a_large_maze(play, tmp_path):
    rows = ["".join("#" if x % 2 == y % 2 == 0 else " " for x in range(301)) for y in range(301)]
    rows[151], rows[299] = rows[151][:151] + "S" + rows[151][152:], rows[299][:299] + "G "
    (tmp_path / "huge.txt").write_text("\n".join(row.replace(" ", ".") for row in rows))
    window = play("ragdoll_maze", tmp_path / "huge.txt", *SMALL)
    assert "It lies this way: ↘" in window.labels()
    nodes = window.ask(lambda p: p.game.stage.countNumDescendants())
    window.hold("d", lambda p: p.rules.doll.position.x > 12)
    assert window.on_screen(lambda p: p.rules.doll.position.at_height(0)) == approx((640, 360), abs=90)
    assert window.ask(lambda p: p.game.stage.countNumDescendants()) < 1.5 * nodes < 400
    assert (
        window.ask(lambda p: p.game.stage.shadows.sun.node().getLens().getFilmSize()[0]) < 45
    )  # so shadows stay sharp
    picture = window.picture()
    assert any(
        picture.getpixel((x, y))[2] > 90 for x in range(600, 640, 4) for y in range(100, 260, 4)
    )  # walls
