"""The set-up when things go wrong, with toy libraries."""

import ast
import os
import pty
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest

from common.folders import PACK
from common.launch.steps import UNKNOWN_CAUSE, cause
from tests.helpers import GAMES
from tests.launch.packs import PATIENCE, PYTHON, UV, ToyPack, log_of, quick_python, run, user_env

pytestmark = pytest.mark.xdist_group("set up")  # so that only one worker installs pip


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return quick_python(tmp_path_factory.mktemp("python"))


@pytest.fixture
def pack(tmp_path, python):
    return ToyPack(tmp_path, python)


def test_two_games_at_once_after_an_interrupted_set_up(pack):
    with pack.start() as killed:
        assert any("Downloading" in line for line in killed.stderr)
        os.killpg(killed.pid, signal.SIGKILL)
    games = [pack.start("ramp_rally"), pack.start("drop_dummy")]
    outputs, errors = zip(*(game.communicate(timeout=PATIENCE) for game in games), strict=True)
    assert [game.returncode for game in games] == [0, 0], errors
    assert outputs[0] == outputs[1] and outputs[0].startswith(f"1 [] {pack.home}")
    assert "".join(errors).count("Setting up") == 1


def test_without_pybullet_the_others_play_and_drop_dummy_tries_again(pack):
    (pack.wheels / "pybullet-1-py3-none-any.whl").unlink()
    first = pack.play()
    assert first.returncode == 0 and "The other two games play without it" in first.stderr
    assert pack.play().stderr == ""
    dummy = pack.play(game="drop_dummy")
    assert dummy.returncode == 1 and "Drop Dummy needs PyBullet" in dummy.stderr
    assert "pybullet==1" in log_of(dummy)
    pack.wheel("pybullet", "1")
    assert pack.play(game="drop_dummy").returncode == 0


def test_no_network(pack):
    with socket.socket() as closed:  # ours, and refuses everyone
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}"
        result = pack.play(
            PIP_NO_INDEX="0", PIP_FIND_LINKS="", PIP_INDEX_URL=index, PIP_CONFIG_FILE=os.devnull
        )
    assert result.returncode == 1 and "The first start needs the internet" in result.stderr
    assert "toy==1" in log_of(result)


def test_a_wheel_with_the_wrong_hash_is_refused(pack):
    pack.wheel("toy", "1", {"toy.py": "VERSION = 'changed'"})
    result = pack.play()
    assert (result.returncode, result.stdout) == (1, "")
    assert "not the file that the pins name" in result.stderr


def test_a_home_folder_that_cannot_be_written(pack):
    (pack.home / ".cache").touch()
    result = pack.play()
    assert result.returncode == 1 and "may write to" in result.stderr
    assert "NotADirectoryError" in log_of(result)


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        (
            "connection broken by 'SSLError(1, '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed",
            "certificate",
        ),
        ("error: No interpreter found for CPython >=3.11, <3.14", "Install Python 3.12"),
        ("something new", UNKNOWN_CAUSE),
    ],
)
def test_other_causes_are_named(output, words):
    assert words in cause(output)


@pytest.fixture
def too_new(pack, tmp_path):
    """A pack whose Python says that it is 3.14. The pinned uv is a wheel that hands over to the tests' own."""
    script = pack.top / "ramp_rally/play.py"
    pretend = (
        "import sys, collections\nsys.version_info = collections.namedtuple('V', 'major minor')(3, 14)\n"
    )
    script.write_text("import common.launch.environment\n" + pretend + script.read_text())
    uv = {"uv-1.data/scripts/uv": f'#!/bin/sh\nexec "{UV}" "$@"\n'}
    (pack.top / "requirements-uv.txt").write_text(pack.wheel("uv", "1", uv))
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(PYTHON)
    (tmp_path / "uv.toml").write_text(f"no-index = true\nfind-links = ['{pack.wheels}']")
    pack.env |= {"PATH": str(tmp_path / "bin"), "PYTHONPATH": str(pack.top)}
    pack.env |= {"UV_CONFIG_FILE": str(tmp_path / "uv.toml")}
    return pack


def test_uv_finds_a_python_that_fits_and_changed_pins_are_picked_up(too_new):
    first = too_new.play()
    assert "Fetching uv" in first.stderr and first.stdout.startswith("1 "), first.stderr
    assert too_new.play().stderr == ""
    too_new.pin(too_new.wheel("toy", "2"), too_new.wheel("pybullet", "1"))
    changed = too_new.play()
    assert "Fetching uv" not in changed.stderr and changed.stdout.startswith("2 "), changed.stderr


def test_the_launcher_is_python_3_7():
    files = [*PACK.glob("common/launch/*.py"), *PACK.glob("*/play.py"), PACK / "common/__init__.py"]
    for file in files:
        assert ast.parse(file.read_text("utf-8"), feature_version=(3, 7)).body


def test_a_failure_waits_to_be_read_only_after_a_double_click(pack):
    def at_a_console(*options, answer):
        keyboard, console = pty.openpty()
        streams = {"stdin": console, "stdout": console, "stderr": console}
        with subprocess.Popen([*pack.command(), *options], env=pack.env, **streams) as game:
            screen = b""
            while answer and b"Press Enter" not in screen:
                screen += os.read(keyboard, 4096)
            if answer:
                assert game.poll() is None
                os.write(keyboard, b"\n")
            status = game.wait(PATIENCE)
        os.close(keyboard)
        os.close(console)
        return status, screen.decode()

    status, screen = at_a_console("fail", answer=True)
    assert status == 1 and "no such level" in screen
    status, screen = at_a_console("crash", answer=True)
    assert status == 1 and "The game crashed" in screen and "The details are in" in screen
    assert at_a_console(answer=False)[0] == 0
    (pack.top / "ramp_rally/__main__.py").write_text("raise SystemExit(3)")
    assert at_a_console("--check", answer=False)[0] == 3


@pytest.mark.parametrize("script", ["play.py", "Play on Mac.command"])
def test_a_script_started_from_inside_the_zip(script, tmp_path):
    (tmp_path / "game").mkdir()
    result = run(shutil.copy(PACK / "ramp_rally" / script, tmp_path / "game"), env=user_env(tmp_path))
    assert result.returncode == 1 and "Unzip the whole zip file" in result.stdout
    assert "common/launch" in log_of(result)


def test_a_game_started_from_the_menu_can_print_after_the_terminal_has_closed(tmp_path):
    (tmp_path / "other.py").write_text("print(open('signal').read(), flush=True); open('done', 'w').close()")
    os.mkfifo(tmp_path / "signal")
    first = "from common.launch import start; start.PACK = '.'; start.start_apart('other', [])"
    keyboard, terminal = pty.openpty()
    streams = {"stdin": terminal, "stdout": terminal, "env": {"PYTHONPATH": str(PACK)}}
    with subprocess.Popen(
        [sys.executable, "-c", first], cwd=tmp_path, stderr=subprocess.PIPE, **streams
    ) as game:
        game.wait(PATIENCE)
        os.close(keyboard)
        os.close(terminal)
        (tmp_path / "signal").write_text("hello")
        deadline = time.monotonic() + PATIENCE
        while not (tmp_path / "done").exists():
            assert time.monotonic() < deadline, game.stderr.read()
            time.sleep(0.02)


def test_no_python_at_all(tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    result = run(PACK / "ramp_rally/Play on Mac.command", env=user_env(tmp_path, PATH=str(tmp_path)))
    assert result.returncode == 1 and "Install Python 3.13" in result.stderr
    assert "Tried: nothing" in log_of(result)


def test_the_games_have_the_same_scripts():
    for script in ("Play on Windows.bat", "Play on Mac.command"):
        assert len({(PACK / game / script).read_bytes() for game in GAMES}) == 1


def test_windows_scripts_are_ascii_with_windows_line_ends():
    for script in (PACK / "ramp_rally/Play on Windows.bat", PACK / "common/launch/find_python.bat"):
        text = script.read_bytes()
        assert text.isascii() and text.count(b"\r\n") == text.count(b"\n") > 0
