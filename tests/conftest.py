import os
import shutil
import subprocess
import sys

import pytest

from common.engine import configure_engine

configure_engine()


@pytest.fixture(scope="session")
def display():
    """An X server of our own, so that the tests never touch the real keyboard or pointer."""
    if sys.platform != "linux":
        pytest.skip("window tests need Linux, with Xvfb and xdotool")
    missing = [program.lower() for program in ("Xvfb", "xdotool") if not shutil.which(program)]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"install the package {' and '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2600x1200x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()
