import pytest

from common.folders import PACK
from tests.play.window import Window


@pytest.fixture
def play(display, monkeypatch, request):
    """Opens a game in a real window, and closes it after the test."""
    if request.path.name != "test_stage.py":  # in software, drawing would take most of the tests' time
        monkeypatch.setenv("DRAW_EVERY", "5")
    windows = []

    def start(game, *options, **how):
        windows.append(Window(display, game, "--seed", 1, *options, **how))
        return windows[-1]

    yield start
    for window in windows:
        errors = window.log.read_text()
        window.close()
        assert "Traceback" not in errors if window.pack != PACK else not errors, (
            errors
        )  # a mod may have faults
