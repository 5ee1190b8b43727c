"""An X server of our own, so that the tests never touch the real keyboard or pointer."""

import subprocess
from contextlib import contextmanager


@contextmanager
def own_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2600x1200x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()
