"""The pack as a package: a wheel, and a git URL, installed outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from common.folders import PACK
from tests.helpers import GAMES
from tests.launch.packs import PYTHON, UV, run

pytestmark = pytest.mark.xdist_group("package")  # so that only one worker builds the wheel

ENV = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
ENV["UV_PYTHON_DOWNLOADS"] = "never"


def succeed(*command, folder=None, **env):
    result = run(*command, env=ENV | env, folder=folder)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the pack as it is now, committed or not."""
    top = tmp_path_factory.mktemp("git") / "pack"
    shutil.copytree(PACK, top, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "dist"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], ["commit", "-m", "The pack"]):
        succeed(*git, *words, folder=top)
    return top


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    succeed(UV, "build", "--python", PYTHON, "--out-dir", folder, repository)  # by way of the sdist
    return next(folder.glob("*.whl"))


def check_commands(commands, folder, display):
    (folder / "common.py").write_text("raise SystemExit('the wrong common')")
    for game in GAMES:
        options = ("--frames", 1, "--size", "320x200", "--screenshot", f"{game}.png")
        result = succeed(commands / game.replace("_", "-"), *options, folder=folder, DISPLAY=display)
        assert result.stdout + result.stderr == ""
        assert (folder / f"{game}.png").stat().st_size > 2000


def test_the_wheel_holds_every_file_of_the_games_and_the_pins(repository, wheel):
    tracked = subprocess.check_output(
        ["git", "ls-files", "assets", "common", "docs/examples", *GAMES],
        cwd=repository,
        text=True,
    )
    pins = {"common/launch/requirements.txt", "common/launch/requirements-uv.txt"}
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == set(tracked.splitlines()) | pins


def test_the_wheel_with_pip(wheel, tmp_path, display):
    # pip takes long over the libraries, which test_first_start.py covers. Let it find them in place.
    succeed(UV, "venv", "--seed", "--python", PYTHON, tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    succeed(UV, "pip", "install", "--python", python, "--only-binary=:all:", "-r", PACK / "requirements.txt")
    succeed(python, "-m", "pip", "install", "--no-index", wheel)
    check_commands(python.parent, tmp_path, display)
    pins = succeed(python, "-I", "-c", "from common.launch.pins import PINS; print(PINS)").stdout.strip()
    assert Path(pins, "requirements.txt").read_bytes() == (PACK / "requirements.txt").read_bytes()
    shutil.rmtree(tmp_path / "venv")


def test_the_git_url_with_uv_tool(repository, tmp_path, display):
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    no_compiler = ("--no-build-package", "pybullet", "--no-build-package", "pybullet-arm64")
    succeed(
        UV,
        "tool",
        "install",
        "--python",
        sys.executable,
        *no_compiler,
        f"git+{repository.as_uri()}",
        **places,
    )
    check_commands(tmp_path / "bin", tmp_path, display)
    shutil.rmtree(tmp_path / "tools")
