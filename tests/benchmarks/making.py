"""What people make, small and ten times as large; and whether saving it stalls a frame."""

import io
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from PIL import Image

from common.folders import PACK
from common.window.gif import Frame, make_gif
from ramp_rally.levels import course_file
from ramp_rally.levels.generating.supply import HoleSupply
from tests.benchmarks import samples
from tests.benchmarks.editor import drag
from tests.benchmarks.growth import command, compare, cpu_time
from tests.benchmarks.inside import in_game, timed, wait
from tests.benchmarks.report import row
from tests.drop_dummy import machines
from tests.mods import write_mod

HOME = Path(os.environ["TUMBLE_PACK_HOME"])
HITCH = 50  # ms
POST = """from common.kinematics import Circle, Vec
from ramp_rally.rules import Fixture

class Post{number}(Fixture):
    position: Vec

    def shape(self, time):
        return Circle(self.position, 0.5)
"""


def whole_command(*words):
    """The CPU time of a new process and its own, for work that this one would have cached or left out."""
    began = os.times()
    subprocess.run([sys.executable, "-m", *map(str, words)], cwd=PACK, check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(began[2:4])


def with_mod(things):
    files = {f"ramp_rally/entities/post{n}.py": POST.format(number=n) for n in range(things)}
    return whole_command("ramp_rally", "--mod", write_mod(HOME / f"mod-{things}", files), "--frames", 2)


def with_memory(crates):
    text = samples.course(crates).read_text().replace("bumper", "crate").replace("radius = 0.4", "size = 1")
    return command("ramp_rally", samples.saved("crates.toml", text), "--check")


def with_links(count):
    chains = [machines.chain([1] * 5, z=n / 2 - 8, name=f"bead {n}") for n in range(count // 5)]
    return command("drop_dummy", samples.saved("links.toml", "".join(chains)), "--headless", "--seconds", 2)


def endless(holes):
    return cpu_time(
        lambda: list(map(partial(HoleSupply(1, course_file.parse).prove, 977), range(20, 20 + holes))), 1
    )


def workbook(seconds):
    return whole_command(
        "drop_dummy", "dominoes", "--headless", "--seconds", seconds, "--xlsx", HOME / "a.xlsx"
    )


def clip(seconds):
    """A picture that slides, as when the camera follows something."""
    picture, frames = Image.open(PACK / "docs/pictures/golf-aim.webp").convert("RGB"), []
    for number in range(12 * seconds):
        picture.crop((2 * number, number, 640 + 2 * number, 360 + number)).save(jpeg := io.BytesIO(), "JPEG")
        frames.append(Frame(jpeg.getvalue(), 1 / 12))
    return cpu_time(lambda: make_gif(frames, lambda share: None), 1)


def fill_folder(levels):
    shutil.rmtree(HOME / "mazes", ignore_errors=True)
    text = samples.maze(200).read_text()
    return write_mod(HOME / "mazes", {f"class {n // 30}/{n}.txt": text for n in range(levels)})


def open_level_list(p):
    return sum(timed(p, [partial(p.open_page, "Play"), None])) / 1000


def level_list(levels):
    fill_folder(levels)
    return in_game("ragdoll_maze", open_level_list)


def edit_once(p):
    """The seconds for opening the editor, and for the frame that ends a drag."""
    opening = sum(timed(p, [partial(p.app.edit, p.level), None]))
    timed(p, wait(40))
    return opening / 1000, timed(p, drag(p, 10))[-1] / 1000


def ten_times_as_much():
    """each way of making things, at one size and at ten times that"""
    compare("a mod, to the first frame", with_mod, 10, "things")
    compare("things that remember, --check", with_memory, 15, "crates")
    compare("links, 2 s", with_links, 15, "ropes")
    compare("endless golf, proved", endless, 3, "holes")
    compare("--xlsx", workbook, 2, "seconds")
    compare("a clip", clip, 1, "seconds")
    compare("a folder, in the menu", level_list, 30, "levels")
    compare("a folder, --check", lambda n: command("ragdoll_maze", "--check", fill_folder(n)), 30, "levels")
    for game, level, size, counted in (
        ("ramp_rally", samples.course, 18, "bumpers"),
        ("ragdoll_maze", samples.maze, 9000, "cells"),
        ("drop_dummy", samples.scene, 10, "ragdolls"),
    ):
        times = {count: in_game(game, edit_once, level(count)) for count in (size, 10 * size)}
        for part, name in enumerate(("opening the editor", "an edit")):
            compare(f"{game}: {name}", {n: both[part] for n, both in times.items()}.get, size, counted)


def save_everything(p):
    """For each way of saving, how much longer its worst frame is than a usual one."""

    def extra(action):
        usual = sorted(timed(p, wait(15)))[7]
        return max(timed(p, [action, *wait(15)])) - usual

    timed(p, wait(120))
    times = {"no action": extra(None), "a setting or a record": extra(partial(p.set, "volume", 0.5))}
    times["a clip"] = extra(p.app.clips.save)
    p.app.clips.finish()
    times["a picture"] = extra(p.app.take_picture)
    times["Save scene"] = extra(p.game.save)
    p.app.saver.finish()
    p.toggle_lab()
    timed(p, wait(60))
    times["Save data"] = extra(partial(p.lab.save, HOME, "data"))
    p.lab.close()
    p.app.edit(p.level)
    timed(p, wait(40))
    timed(p, drag(p, 10))
    return times | {"the editor's Save": extra(p.session.editing.save)}


def saving():
    """what saving adds to a frame, with 100 ragdolls"""
    for name, time in in_game("drop_dummy", save_everything, samples.scene(100)).items():
        row(name, time, "ms", at_most=HITCH)
