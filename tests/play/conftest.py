from functools import partial

import pytest

from common.folders import PACK
from tests.play.editing import EditorWindow
from tests.play.window import Window

DRAW_EVERY = 60  # frames; in software, drawing them all would take most of the tests' time


@pytest.fixture
def play(display):
    """Opens a game in a real window, and closes it after the test."""
    windows = []

    def start(game, *options, draw_every=DRAW_EVERY, kind=Window, **how):
        windows.append(kind(display, game, "--seed", 1, *options, draw_every=draw_every, **how))
        return windows[-1]

    yield start
    for window in windows:
        errors = window.log.read_text()
        window.close()
        assert "Traceback" not in errors if window.pack != PACK else not errors, (
            errors
        )  # a mod may have faults


@pytest.fixture
def edit(play):
    """Like play, but the window has ways to work the editor. Give it --edit to begin there."""
    return partial(play, kind=EditorWindow)
