import os
import shutil
import sys

import pytest

from common.window.engine import start_engine
from tests.play.desktop import own_display

start_engine(sound=False)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has a user folder of its own, and a sound device that plays nothing."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TUMBLE_PACK_HOME", str(folder))
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")
    monkeypatch.setenv("LP_NUM_THREADS", "0")  # Mesa draws in one thread, as other tests have the other cores
    return folder


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux":
        pytest.skip("window tests need Linux, with Xvfb and xdotool")
    missing = [program.lower() for program in ("Xvfb", "xdotool") if not shutil.which(program)]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"install the package {' and '.join(missing)}")
    with own_display() as name:
        yield name
