"""A real first start, in a clean home folder, and what comes after it."""

import os
import shutil
import subprocess
import time
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.helpers import GAMES
from tests.launch.packs import PATIENCE, PYTHON, copy_pack, log_of, run, user_env

pytestmark = pytest.mark.xdist_group("first start")  # so that only one worker sets up

HEADLESS = ("--headless", "--seconds", 0.1)


def files_in(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    top = copy_pack(folder / "Jeux d'été: Ж", *GAMES)
    subprocess.run(["chmod", "-R", "a-w", top], check=True)
    before = files_in(top)
    work = folder / "work"
    work.mkdir()
    (work / "common.py").write_text("raise SystemExit('the wrong common')")
    env = user_env(folder / "Zoë's home")
    env["PATH"] = f"{PYTHON.parent}{os.pathsep}{env['PATH']}"
    first = run(top / "ramp_rally/play.py", *HEADLESS, env=env, folder=work)
    offline = env | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "UV_OFFLINE": "1", "PYTHONPATH": str(work)}

    def play(script, *options, **changes):
        return run(top / script, *options, env=offline | changes, folder=work)

    yield SimpleNamespace(top=top, before=before, work=work, env=offline, first=first, play=play)
    subprocess.run(["chmod", "-R", "u+w", top], check=True)
    shutil.rmtree(folder)  # pytest would keep its 500 MB


def test_the_first_start_shows_its_progress_and_plays(user):
    assert user.first.returncode == 0, user.first.stderr
    assert "Setting up" in user.first.stderr and "panda3d" in user.first.stderr
    assert user.first.stdout == user.play("ramp_rally/play.py", *HEADLESS).stdout != ""
    assert files_in(user.top) == user.before  # root can write even to a read-only folder


@pytest.mark.parametrize("game", GAMES)
def test_later_starts_draw_offline_and_print_nothing(user, display, game):
    options = ("--frames", 2, "--size", "320x200", "--screenshot", f"{game}.png")
    result = user.play(f"{game}/Play on Mac.command", *options, DISPLAY=display)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    with Image.open(user.work / f"{game}.png") as picture:
        assert len(picture.getcolors(1 << 24)) > 100


def test_options_and_relative_paths_reach_the_game(user):
    shutil.copy(user.top / "ragdoll_maze/mazes/classic.txt", user.work / "my mäze.txt")
    assert user.play("ragdoll_maze/play.py", "my mäze.txt", *HEADLESS).returncode == 0
    missing = user.play("ragdoll_maze/play.py", "other.txt", *HEADLESS)
    assert missing.returncode == 1 and missing.stderr.startswith("other.txt")
    wrong = user.play("ragdoll_maze/play.py", "--nonsense")
    assert wrong.returncode == 2 and "--nonsense" in wrong.stderr


def test_a_copy_of_one_game_shares_the_environment(user, tmp_path):
    result = run(copy_pack(tmp_path, "drop_dummy") / "drop_dummy/play.py", *HEADLESS, env=user.env)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_window_has_its_title_and_icon(user, display):
    env = user.env | {"DISPLAY": display}
    with subprocess.Popen([user.top / "ramp_rally/play.py", "--size", "320x200"], env=env) as game:
        try:
            deadline, icon = time.monotonic() + PATIENCE, ""
            while "=" not in icon:
                assert game.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
                icon = run("xprop", "-name", "Ramp Rally", "32c", "_NET_WM_ICON", env=env).stdout
        finally:
            game.terminate()
    width, height, *pixels = map(int, icon.split("=")[1].split(","))
    with Image.open(user.top / "assets/icons/ramp_rally.ico") as picture:
        red, green, blue, opacity = picture.resize((width, height)).getpixel((10, 10))
    assert pixels[10 * width + 10] == opacity << 24 | red << 16 | green << 8 | blue


@pytest.mark.parametrize(("name", "detail"), [("", "DISPLAY is not set"), ("nonsense", "not open display")])
def test_no_display(user, name, detail):
    result = user.play("ramp_rally/play.py", DISPLAY=name)
    assert result.returncode == 1 and result.stderr.startswith("There is no display")
    assert detail in log_of(result)


def test_an_old_opengl(user, display):
    result = user.play("ramp_rally/play.py", "--frames", 1, DISPLAY=display, MESA_GL_VERSION_OVERRIDE="1.4")
    assert result.returncode == 1 and result.stderr.startswith("The game needs OpenGL 2.1")
    assert "(1, 4)" in log_of(result)


@pytest.mark.parametrize(("setting", "detail"), [("", "libGL"), ("aux-display p3tinydisplay", "TinyPanda")])
def test_no_opengl(user, display, tmp_path, setting, detail):
    (tmp_path / "settings.prc").write_text(f"load-display pandagl\nnotify-level warning\n{setting}")
    (tmp_path / "libGL.so.1").write_text("broken")
    env = {"DISPLAY": display, "LD_LIBRARY_PATH": str(tmp_path), "PANDA_PRC_DIR": str(tmp_path)}
    result = user.play("ramp_rally/play.py", "--frames", 1, **env)
    assert result.returncode == 1 and result.stderr.startswith("The game needs OpenGL 2.1")
    assert detail in log_of(result)


def test_a_pybullet_that_will_not_load_stops_only_drop_dummy(user, tmp_path):
    top = copy_pack(tmp_path, "drop_dummy", "ramp_rally")
    (top / "pybullet.py").write_text("raise ImportError('DLL load failed')")
    result = run(top / "drop_dummy/play.py", *HEADLESS, env=user.env)
    assert result.returncode == 1 and result.stderr.startswith("Drop Dummy needs PyBullet")
    assert "DLL load failed" in log_of(result)
    assert run(top / "ramp_rally/play.py", *HEADLESS, env=user.env).returncode == 0
