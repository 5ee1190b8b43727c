import os
import subprocess
import sys

import pytest
from PIL import Image

from common import VERSION
from common.folders import PACK
from tests.fork_server import COLD
from tests.helpers import GAMES, command

OPENINGS = {
    "ramp_rally": "Hole 1/3 · Strokes 0 · Par 3",
    "ragdoll_maze": "classic: the ragdoll is at column 1, row 1, with 0.0s on the clock",
    "drop_dummy": "Ragdolls: 2 · Props: 2 · Time: 1.0x",
}


@pytest.mark.parametrize("game", GAMES)
def test_version(game):
    assert command(game, "--version").stdout == f"{game.replace('_', ' ').title()} (Tumble Pack) {VERSION}\n"


@pytest.mark.parametrize("game", GAMES)
def test_headless_needs_no_display(game, tmp_path):
    result = command(game, "--headless", "--seconds", 2, folder=tmp_path)
    assert (result.returncode, result.stdout) == (0, OPENINGS[game] + "\n")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--size big", "like 1280x720"),
        ("--size 10x10", "from 200 to 8192"),
        ("--headless", "go together"),
        ("--headless --seconds nan", "0 or more"),
        ("--frames 0", "1 or more"),
        ("--screenshot a.png", "needs --frames"),
        ("--frames 1 --screenshot a.doc", ".png or .jpg"),
        ("--frames 1 --screenshot nowhere/a.png", "no folder nowhere"),
        ("missing", "missing: no such file or level (built in: classic"),
    ],
)
def test_bad_options_are_explained(options, message):
    result = command("ragdoll_maze", *options.split())
    assert result.returncode != 0
    assert message in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("game", GAMES)
def test_frames_give_the_same_picture_each_time(game, display, tmp_path):
    for name, env in (("é 1.png", {}), ("2.png", COLD)):
        options = ("--size", "640x400", "--seed", 3, "--frames", 20, "--screenshot", name)
        assert command(game, *options, display=display, folder=tmp_path, env=env).returncode == 0
    with Image.open(tmp_path / "é 1.png") as first, Image.open(tmp_path / "2.png") as second:
        assert first.size == (640, 400)
        assert len(first.getcolors(1 << 20)) > 500
        assert first.tobytes() == second.tobytes()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_lacks_a_letter_shows_a_question_mark(encoding, tmp_path):
    (tmp_path / "迷路.txt").write_text("#S.G#", "utf-8")
    (tmp_path / "odd.txt").write_text("#S★G#", "utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "ragdoll_maze", "--check", tmp_path],
        env={**os.environ, "PYTHONIOENCODING": encoding, "PYTHONUTF8": "1", "PYTHONPATH": str(PACK)},
        capture_output=True,
        encoding=encoding,
    )
    assert "??.txt: ok" in result.stdout and "unknown character '?'" in result.stdout and not result.stderr
