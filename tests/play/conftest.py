import pytest

from tests.play.window import Window


@pytest.fixture
def play(display):
    """Opens a game in a real window, and closes it after the test."""
    windows = []

    def start(game, *options, **how):
        windows.append(Window(display, game, "--seed", 1, *options, **how))
        return windows[-1]

    yield start
    for window in windows:
        errors = window.log.read_text()
        window.close()
        assert "Traceback" not in errors and "(error)" not in errors, errors
