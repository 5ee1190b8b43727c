"""Captures what libraries print as they start, so that the player does not see it."""

import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

STDERR = 2  # its file descriptor. C libraries write there directly, not through sys.stderr.


@contextmanager
def capture_output(output: io.StringIO) -> Iterator[None]:
    """Whatever is printed inside the `with` is in `output` afterwards."""
    with tempfile.TemporaryFile() as file, redirect_stdout(output):
        screen = os.dup(STDERR)
        os.dup2(file.fileno(), STDERR)
        try:
            yield
        finally:
            sys.stderr.flush()
            os.dup2(screen, STDERR)
            os.close(screen)
            file.seek(0)
            output.write(file.read().decode(errors="replace"))
